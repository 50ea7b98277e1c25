import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from statewalk.classroom.lessons import SlideSpec, read_lesson
from statewalk.gui.view.layout import Pick
from statewalk.search.options import Options
from statewalk.search.trace import Fate
from tests.tools.driver import wait_until
from tests.tools.lessons import add_scene
from tests.tools.views import check_whole_tree, expanded_states


def values(mode):
    return [[reading.value for reading in search] for search in mode.side_by_side.readings]


def test_it_opens_on_bfs_and_dfs_and_one_waits_for_the_other(app):
    mode = app.open("eight-puzzle", "compare", limit=10_000)
    assert [search.options.algorithm for search in mode.lockstep.searches] == ["bfs", "dfs"]
    app.press("Right", "Right", "Right", "Left")
    assert [search[0] for search in values(mode)] == ["2", "2"]
    app.workspace.transport.slider.setValue(4_000)
    assert [(search[0], search[-1]) for search in values(mode)] == [("3,476", "15"), ("4,000", "…")]
    assert app.caption == "BFS takes 15 moves: the best possible."
    for view, search in zip(mode.side_by_side.views, mode.lockstep.searches, strict=True):
        trace = search.replay.trace
        taken = [node for node, fate in zip(trace.taken, trace.fates, strict=True) if fate == Fate.EXPANDED]
        assert expanded_states(view) == {trace.states[node] for node in taken[:4_000]}
    app.press("End")
    assert values(mode)[1][-1] == "stopped"


@pytest.mark.parametrize(
    ("source", "opponent"), [("jugs-3-5", "dfs"), ("wolf-goat-cabbage", "iddfs"), ("romania", "ucs")]
)
def test_it_opens_on_a_pair_that_differ(app, source, opponent):
    one, other = app.open(source, "compare").lockstep.searches
    assert (one.options.algorithm, other.options.algorithm) == ("bfs", opponent)
    assert one.result.cost != other.result.cost or other.expanded > 2 * one.expanded


def test_searches_that_the_user_chose_stay_for_the_next_puzzle(app):
    app.choose(app.open("jugs-3-5", "compare").lineup.cards[1].algorithm, "greedy")
    assert [search.options.algorithm for search in app.open("romania", "compare").lockstep.searches] == [
        "bfs",
        "greedy",
    ]


def test_two_trees_show_which_is_bfs_and_a_lesson_keeps_them(app):
    mode = app.open("jugs-3-5", "compare")
    app.click_button("Tree")
    mode.seek(8)
    heights = []
    for view in mode.side_by_side.views:
        check_whole_tree(view)
        heights.append(max(placed.drawn.box.bottom() for placed in view.state_layout.figure.nodes.values()))
    assert heights[0] < 0.7 * heights[1]
    assert [view.state_layout.frontier.words.name for view in mode.side_by_side.views] == ["Queue", "Stack"]
    assert mode.view_keys()["view"] == "tree"
    app.click_button("State space")
    assert len(expanded_states(mode.side_by_side.views[0])) == 8 and "view" not in mode.view_keys()


def test_one_algorithm_twice_with_other_heuristics(app):
    mode = app.open("eight-puzzle", "compare", limit=2_000)
    app.press("End")
    for card in mode.lineup.cards[:2]:
        app.choose(card.algorithm, "astar")
    mode.lineup.cards[0].fold.set_open(True)
    app.choose(mode.lineup.cards[0].switches["heuristic"], "misplaced")
    app.settle()
    weak, strong = mode.lockstep.searches
    assert weak.expanded > strong.expanded and mode.is_at_end
    assert "First to an answer: A* (Manhattan" in app.caption
    assert app.session.setup.options == Options(limit=2_000)
    assert app.open("jugs-8-5", "compare").lockstep.searches[0].result.path and mode.position == 0


def test_the_wheel_zooms_every_map(app):
    one, other = app.open("eight-puzzle", "compare", limit=50).side_by_side.views
    fitted = one.camera.zoom
    QTest.wheelEvent(app.window.windowHandle(), one.mapTo(app.window, one.rect().center()), QPoint(0, 240))
    assert one.camera.zoom == other.camera.zoom > fitted


def test_the_goal_shows_the_cost_that_the_counter_does(app):
    mode = app.open("bridge-and-torch", "compare")
    app.click_button("State space")
    app.choose(mode.lineup.cards[1].algorithm, "ucs")
    app.settle()
    app.press("End")
    diagram = mode.side_by_side.views[1].state_layout.diagram
    assert (values(mode)[1][-1], diagram.nodes[diagram.focus].note) == ("17", "g = 17")


def test_two_to_four_compared_searches(app):
    mode = app.open("missionaries", "compare")
    assert not mode.lineup.remove_buttons[0].isVisible()
    app.click_button("Add a search")
    app.click_button("Add a search")
    app.settle()
    assert not mode.lineup.add_button.isVisible()
    assert len({view.size().toTuple() for view in mode.side_by_side.views if view.isVisible()}) == 1
    app.click(mode.lineup.remove_buttons[0])
    assert [search.options.algorithm for search in mode.lockstep.searches] == ["iddfs", "astar", "greedy"]


def test_a_search_that_cannot_run_says_why_and_stops_no_other(app):
    mode = app.open("jugs-8-5", "compare")
    app.choose(mode.lineup.cards[1].algorithm, "bidirectional")
    app.settle()
    app.press("End")
    assert mode.side_by_side.views[1].message.text() == mode.lockstep.searches[1].obstacle
    assert app.caption.startswith("BFS takes")


def test_playing_gathers_speed_and_the_table_keeps_the_place(app):
    mode = app.open("eight-puzzle", "compare", limit=4_000)
    app.session.set_speed(32.0)
    app.click(app.workspace.transport.play)
    wait_until(lambda: not mode.is_playing)
    assert mode.is_at_end
    mode.seek(50)
    app.press("V")
    assert mode.shows_table
    app.press("V")
    app.settle()
    assert mode.position == 50


def test_a_position_tells_its_ways_and_can_be_played_from(app):
    mode = app.open("jugs-8-5", "compare")
    mode.seek(1)
    mode.side_by_side.views[0].picked.emit(Pick((8, 0)))
    assert app.caption.endswith("BFS: 1 move · DFS: 1 move")
    mode.side_by_side.views[1].activated.emit(Pick((8, 0)))
    assert (app.workspace.mode_name, app.game.state) == ("play", (8, 0))


def test_a_lesson_records_the_compared_searches_and_a_clicker_doubles(app, tmp_path):
    mode, path = app.open("eight-puzzle", "compare", limit=500), tmp_path / "lesson.toml"
    searches = (Options("astar", "misplaced", limit=500), Options("astar", limit=500))
    mode.lineup.set_searches(searches, Options(limit=500))
    app.choose(mode.stride, "layer")
    add_scene(path, SlideSpec("eight-puzzle", "compare", limit=500, **mode.view_keys()))
    add_scene(path, SlideSpec("jugs-8-5", "compare", compare=("bfs", "ucs")))
    mode.lineup.set_searches([Options("bfs"), Options("dfs")], Options())
    app.window.lessons.start(read_lesson(path))
    app.settle()
    assert mode.searches_shown() == searches
    app.press(*["PgDown"] * 8)
    assert mode.position == 87
    app.press("PgUp")
    assert mode.position == 64
    app.press("N")
    assert mode.shows_table and mode.table.chosen() == ("bfs", "ucs")
