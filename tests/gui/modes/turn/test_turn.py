from random import Random

import pytest

from statewalk.classroom.exercise.exercise import Action
from statewalk.classroom.exercise.score import score
from statewalk.classroom.lessons import read_lesson
from statewalk.puzzles.files import identity
from tests.tools.exercises import click_out, do_exercise


def your_turn(app, name, algorithm, **options):
    app.open(name, "search", algorithm=algorithm, **options)
    app.click_button("Your turn")
    app.come_to_rest()
    return app.mode


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("wolf-goat-cabbage", "bfs"),
        ("jugs-3-5", "dfs"),
        ("eight-puzzle", "iddfs"),
        ("romania", "astar"),
        ("swamp", "ucs"),
    ],
)
def test_every_family_by_mouse(app, name, algorithm):
    mode = your_turn(app, name, algorithm)
    do_exercise(app)
    assert mode.card.isVisible() and mode.card.stars.earned == 3
    assert all(mode.stage.dots.ticks) and len(mode.stage.dots.ticks) == mode.attempt.tree.search.expanded


def test_a_slip_is_answered_at_once_and_costs_a_star(app):
    mode = your_turn(app, "jugs:3,5:goal=1", "bfs")
    do_exercise(app, until=lambda attempt: len(attempt.tree.waiting) == 2)
    click_out(app, Action("take", 2))
    assert app.caption == "You took the newest node. A queue takes the oldest."
    do_exercise(app, ["kept-duplicate", "dropped-new", "wrong-parent"])
    assert (len(mode.attempt.slips), mode.card.stars.earned) == (4, 2)


def test_a_move_that_breaks_a_rule_is_acted_out_and_is_no_slip(app):
    mode = your_turn(app, "wolf-goat-cabbage", "bfs")
    click_out(app, Action("take", 0))
    app.click_move(mode.stage.board, app.session.puzzle.start, "farmer+wolf")
    assert mode.stage.board.frame.refused and "cabbage" in app.caption
    assert not (mode.attempt.slips or mode.attempt.made)


@pytest.mark.slow
def test_by_keyboard_alone(app):
    mode = your_turn(app, "romania", "astar")
    attempt, stage = mode.attempt, mode.stage
    while not attempt.is_finished:
        (kind, value), before = attempt.right_action(), len(attempt.actions)
        if kind == "take":
            app.press(*["Right"] * (stage.frontier.nodes.index(value) + 1), "Return")
        elif kind == "move":
            app.press(str(list(attempt.possible).index(value) + 1))
        elif kind == "cross":
            app.press(str([card.move for card in stage.tray.cards].index(value) + 1))
        elif kind == "number":
            app.press("9", "Backspace", *value, "Return")
        elif kind == "parent":
            for _node in attempt.tree.nodes:
                if stage.tree.selected.node != value:
                    app.press("Up")
            app.press("Return")
        else:
            app.press("Return")
        assert attempt.actions[before:] == [(kind, value)]
    assert score(attempt).share == 1


def test_at_the_first_level_an_expansion_is_one_click(app):
    mode = your_turn(app, "eight-puzzle", "astar")
    app.choose(mode.level, ("take",))
    assert do_exercise(app) == mode.attempt.tree.search.steps


def test_show_me_does_one_step_and_says_why(app):
    mode = your_turn(app, "jugs-3-5", "bfs")
    app.click_button("Show me")
    assert app.caption.startswith("(0,0) is next. A queue takes the oldest.")
    assert (mode.attempt.phase, mode.attempt.made) == ("children", [])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wolf-goat-cabbage", "jugs-3-5", "eight-puzzle", "romania", "swamp"])
def test_another_is_a_fresh_puzzle_of_the_same_size(app, name, monkeypatch):
    monkeypatch.setattr("statewalk.gui.modes.turn.mode.Random", lambda: Random(1))
    mode = your_turn(app, name, "bfs")
    first = mode.attempt.exercise
    app.click_button("Another")
    app.settle()
    second = app.mode.attempt.exercise
    assert identity(second.puzzle) != identity(first.puzzle) and second.options.algorithm == "bfs"
    assert abs(second.usual_expansions - first.usual_expansions) <= 2


def test_a_lessons_scene_holds_an_exercise_and_tells_when_it_is_finished(app, tmp_path):
    path = tmp_path / "lesson.toml"
    scene = '[[scenes]]\npuzzle = "romania"\nmode = "turn"\nyours = ["take"]\nexpansions = {}\n'
    path.write_text('kind = "lesson"\n' + scene.format(3) + scene.format(2))
    app.window.lessons.start(read_lesson(path))
    finishes = []
    app.mode.finished.connect(lambda: finishes.append(app.window.lessons.index))
    assert do_exercise(app) == 3 and app.mode.is_finished
    app.press("PgDown")
    assert not app.mode.is_finished and do_exercise(app) == 2
    assert finishes == [0, 1]
    app.window.lessons.close()
    assert your_turn(app, "romania", "bfs").attempt.exercise.parts == app.mode.level.value


def test_practice_is_short_and_an_easier_level_goes_further(app):
    mode = your_turn(app, "jugs-3-5", "bfs")
    assert mode.attempt.exercise.expansions == 5
    app.choose(mode.level, ("take",))
    assert mode.attempt.exercise.expansions is None


def test_a_graphs_h_is_given_when_it_is_asked_for(app):
    mode = your_turn(app, "romania", "astar")
    while not (mode.attempt.phase == "numbers" and mode.attempt.asked_number == "h"):
        mode.act(mode.attempt.right_action())
    assert app.caption.endswith("h(Sibiu) = 253 · h(Timisoara) = 329 · h(Zerind) = 374")
    mode.act(Action("number", "5"))
    assert "not this child’s h" in app.caption and "h(Sibiu) = 253" in app.caption
