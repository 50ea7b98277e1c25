"""What a lesson does between two clicks: quizzes, volunteers, pages of text and long searches."""

import pytest
import tomlkit

from statewalk.classroom.lessons import built_in_lesson, read_lesson
from statewalk.gui.shell import lesson_player
from statewalk.gui.shell.window import MainWindow
from tests.tools.driver import wait_until
from tests.tools.legibility import faults, text_drawn

LONG = {"puzzle": "fifteen-puzzle", "algorithm": "iddfs", "limit": 50_000_000}


@pytest.fixture
def give(app, tmp_path):
    def give(*scenes, settle=True):
        file = tmp_path / "lesson.toml"
        file.write_text(tomlkit.dumps({"format": 1, "kind": "lesson", "scenes": list(scenes)}))
        app.window.lessons.start(read_lesson(file))
        app.press("F5")
        app.window.resize(1024, 768)
        if settle:
            app.settle()
        return app.window.lessons

    return give


def click(app, *keys):
    for key in keys:
        app.press(key)
        app.settle()


def test_one_click_asks_and_the_next_tells_why(app, give):
    lessons = give({"puzzle": "romania", "mode": "search", "algorithm": "astar", "quiz": True, "steps": 2})
    heard = []
    lessons.answer_changed.connect(lambda: heard.append(lessons.answer))
    assert not lessons.answer
    for town, working in (("Sibiu", "140 + 253 = 393"), ("Rimnicu Vilcea", "220 + 193 = 413")):
        click(app, "PgDown")
        answer = lessons.answer
        assert app.caption == "Which node leaves the frontier next?" and heard[-1] == answer
        assert answer[1:] == f": {town} is next.\nIts f is the least: {working}."
        layout = app.mode.views.map.state_layout
        assert layout.letters[layout.number_of(town)] == answer[0]
        click(app, "PgDown")
        assert app.caption == answer and not lessons.answer
    click(app, "PgDown")
    assert app.mode.is_at_end
    app.open("spiral", "search")
    assert not app.mode.quiz.is_on


def test_a_quiz_that_opens_midway_gives_nothing_away_before_it_asks(app, give):
    give({"puzzle": "romania", "mode": "search", "algorithm": "astar", "quiz": True, "at": 2})
    opening = [app.mode.replay.trace.states[node] for node in app.mode.views.frontier.nodes]
    assert opening == ["Timisoara", "Zerind", "Fagaras", "Oradea", "Rimnicu Vilcea"]  # by age, not by f
    click(app, "PgDown")
    assert app.mode.position == 2 and "Rimnicu" in app.mode.answer
    click(app, "PgUp", "PgUp")
    assert app.mode.position == 2 and not app.mode.answer


@pytest.mark.parametrize("mode", ["solution", "search", "compare"])
def test_a_scene_opens_at_its_step_and_goes_back_from_there(app, give, mode):
    searches = {"compare": [{"algorithm": "bfs"}, {"algorithm": "dfs"}]} if mode == "compare" else {}
    lessons = give({"text": "Hello"}, {"puzzle": "jugs-8-5", "mode": mode, "at": 3, **searches})
    click(app, "PgDown")
    assert app.mode.position == 3
    click(app, "PgDown", "PgUp")
    assert (lessons.index, app.mode.position) == (1, 3)
    click(app, "PgUp")
    assert lessons.index == 0


def test_a_lesson_may_be_the_first_thing_that_a_window_shows(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.lessons.start(read_lesson(built_in_lesson("routes-and-heuristics")))
    assert window.session.game.state == "Arad"


def test_a_search_opens_between_two_children(app, give):
    give({"puzzle": "romania", "mode": "search", "stride": "child", "at": 2, "at_child": 1})
    assert app.mode.moment == (1, 1) and app.mode.view_keys()["at_child"] == 1


def test_a_volunteers_game_is_carried_on_and_back(app, give):
    jugs = {"puzzle": "jugs-8-5"}
    lessons = give(jugs, {"puzzle": "romania"}, {**jugs, "mode": "map"}, {**jugs, "mode": "search"}, jugs)
    moves = ("fill 1", "pour 1 2")
    app.play_by_keys(moves)
    click(app, "PgDown")
    assert app.game.length == 0
    click(app, "PgDown")
    diagram = app.mode.view.state_layout.diagram
    assert diagram.nodes[3, 5].is_player_here and sum(edge.is_walked for edge in diagram.edges) == 2
    click(app, "PgDown")
    assert app.mode.replay.trace.states[0] == (0, 0)  # or the caption's figures would be wrong
    click(app, "N")
    assert app.game.played().moves == moves
    app.play_by_keys(["empty 2"])
    click(app, *"PPPP")
    assert (lessons.index, app.game.played().moves) == (0, (*moves, "empty 2"))
    app.session.restart()
    click(app, "N", "N")
    assert app.game.length == 0 and app.session.storage.unfinished_game(app.session.puzzle) is None


def test_a_scene_with_its_own_moves_keeps_them_and_the_volunteers_game(app, give):
    give({"puzzle": "jugs-8-5"}, {"puzzle": "jugs-8-5", "moves": ["fill 2"]})
    app.play_by_keys(["fill 1"])
    click(app, "PgDown")
    assert app.game.state == (0, 5)
    app.play_by_keys(["pour 2 1"])
    click(app, "PgUp")
    assert app.game.state == (8, 0)
    click(app, "PgDown")
    assert app.game.state == (5, 0)


@pytest.mark.parametrize("mode", ["search", "solution", "compare"])
@pytest.mark.parametrize("key", ["PgDown", "PgUp"])
def test_a_long_search_is_cancelled_from_the_clicker(app, give, monkeypatch, mode, key):
    searches = {"compare": ["iddfs"]} if mode == "compare" else {}
    lessons = give({**LONG, "mode": mode, **searches}, {"text": "After"}, settle=False)
    app.press("PgDown", "PgDown")
    assert app.mode.is_working  # a hurried second click is no cancel
    monkeypatch.setattr(lesson_player, "_LONG_SECONDS", 0.05)
    wait_until(lambda: app.caption == "Still searching. Click again to stop it.")
    app.press(key)
    assert not app.mode.is_working and app.caption.startswith("Cancelled") and lessons.index == 0
    app.press("PgDown")
    assert lessons.index == 1 and app.workspace.is_presenting


def test_back_cancels_a_long_search_outside_a_lesson(app):
    app.press("F5")
    app.open("fifteen-puzzle", "solution", settle=False, algorithm="iddfs", limit=LONG["limit"])
    app.press("PgUp")
    assert not app.mode.is_working and app.caption.startswith("Cancelled")


def test_a_scene_of_text_is_shown_as_text_and_leaves_with_the_lesson(app, give):
    lessons = give({"caption": "<b>Today</b>", "text": "- one & two\n\nthree", "notes": "secret"})
    with text_drawn() as drawn:
        app.window.grab()
    words = [text for text, _size in drawn]
    assert {"<b>Today</b>", "one & two", "three"} <= set(words) and "secret" not in words
    assert not list(faults(app))
    app.press("Home", "End", "Space", "V", "C", "Q", "Esc")
    assert not app.workspace.side.isVisible()
    lessons.close()
    assert app.mode.tab == "play" and app.workspace.side.isVisible()
