import re

import pytest

from statewalk import solve
from statewalk.classroom.lessons import BUILT_IN, read_lesson
from statewalk.gui.view.looks import Look
from statewalk.puzzles.jugs.model import LITRES
from statewalk.search.frontier_kinds import QUEUE, STACK
from tests.tools.driver import wait_until
from tests.tools.lessons import present
from tests.tools.points import node_point
from tests.tools.views import looks_in


def place(app):
    question = app.mode.quiz.question if app.mode.tab == "search" else None
    asked = question and ("told" if question.is_revealed else "asked")
    return app.window.lessons.index, getattr(app.mode, "moment", app.mode.position), asked


def walk(app, key):
    places = [place(app)]
    while True:
        app.press(key)
        app.settle()
        if place(app) == places[-1]:
            return places
        places.append(place(app))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_lesson_is_given_to_its_end_and_back_with_only_a_clicker(app, name):
    present(app, name, (1024, 768))
    forward = walk(app, "PgDown")
    slides = app.window.lessons.lesson.slides
    assert {index for index, *_ in forward} == set(range(len(slides)))
    for number, slide in enumerate(slides):
        asked = [asked for index, _, asked in forward if index == number and asked]
        assert asked == ["asked", "told"] * (len(asked) // 2) and bool(asked) == slide.spec.quiz
    assert app.caption == "That is the end of the lesson."
    assert walk(app, "PgUp") == forward[::-1]


def found(mode):
    return mode.replay.search.result


def taken(mode):
    trace = mode.replay.trace
    return [trace.states[node] for node in trace.taken]


def first_children(mode):
    return [bool(child.attempt.objection) for child in mode.replay.children(0)]


def cargo(mode):
    return [move.partition("+")[2] for move in mode.path.moves]


def counted(app):
    result = solve(app.session.puzzle, all_solutions=True)
    return [len(app.mode.view.state_layout.diagram.nodes), result.solution_count, result.length]


def loops(mode):
    trace = mode.replay.trace
    return found(mode).outcome == "limit" and {trace.moves[node] for node in trace.taken[2:]} == {"farmer"}


def results(mode):
    return [search.result for search in mode.lockstep.searches]


def first_moves(search):
    """Which way from the start each of its fifth to eighth expansions lies."""
    trace = search.replay.trace
    return [trace.path_to(node).moves[0] for node in trace.taken[4:8]]


def waiting_after(mode, expansions):
    replays = [search.replay for search in mode.lockstep.searches]
    return [replay.counts(replay.end_of(expansions - 1)).frontier for replay in replays]


def forks(mode):
    return sum(len(mode.map.best_moves(state)) > 1 for state in mode.map.states())


# For each scene: the numbers that its caption must hold, in order, read off the window; and its other claims.
CLAIMS = {
    "states-and-moves": [
        lambda app, mode: ([], app.game.state == app.session.puzzle.start),
        lambda app, mode: ([], sorted(first_children(mode)) == [False, True, True, True]),
        lambda app, mode: (counted(app)[:1], forks(mode) == 1),
        lambda app, mode: ([mode.last], cargo(mode)[2:5] == ["wolf", "goat", "cabbage"]),
        lambda app, mode: ([mode.last], cargo(mode)[2:5] == ["cabbage", "goat", "wolf"]),
        lambda app, mode: (counted(app), Look.GOAL in looks_in(mode.view)),
        lambda app, mode: ([], mode.views.name == "map" and found(mode).optimal),
    ],
    "lettered-tree": [
        lambda app, mode: ([], app.session.puzzle.start == "A" and app.session.puzzle.is_goal("L")),
        lambda app, mode: ([], "".join(taken(mode)) == "ABCDEFGHIJKL"),
        lambda app, mode: ([], "".join(taken(mode)) == "ABDHIEJKCFL"),
        lambda app, mode: ([mode.position, *waiting_after(mode, 7)], not mode.shows_table),
        lambda app, mode: ([], [each.bound for each in mode.replay.trace.iterations] == [0, 1, 2, 3]),
        lambda app, mode: ([], app.window.lessons.slide.is_text),
    ],
    "bfs-on-missionaries": [
        lambda app, mode: ([], mode.tab == "play"),
        lambda app, mode: (
            [3, 3, len(first_children(mode)), first_children(mode).count(False)],
            mode.here.title.text() == "3 3 L",
        ),
        lambda app, mode: ([found(mode).length], found(mode).expanded < 16),
        lambda app, mode: ([mode.last], mode.result.optimal),
        lambda app, mode: ([len(list(mode.map.states()))], mode.tab == "map"),
    ],
    "uninformed-search": [
        lambda app, mode: ([app.session.puzzle.goal.amount], mode.tab == "play"),
        lambda app, mode: ([found(mode).length], found(mode).optimal),
        lambda app, mode: ([found(mode).length], mode.replay.search.method.frontier is STACK),
        lambda app, mode: ([], mode.replay.search.method.frontier is QUEUE),
        lambda app, mode: (
            [],
            [first_moves(search) for search in mode.lockstep.searches]
            == [["fill 1", "fill 2"] * 2, ["fill 1"] * 4],
        ),
        lambda app, mode: ([], loops(mode)),
        lambda app, mode: ([each.length for each in results(mode)], not mode.shows_table),
        lambda app, mode: (
            [*(each.bound for each in mode.replay.trace.iterations[:3]), found(mode).length],
            found(mode).optimal
            and found(mode).peak_frontier < solve(app.session.puzzle, "bfs").peak_frontier,
        ),
        lambda app, mode: ([mode.last, mode.path.cost], mode.result.algorithm == "bfs"),
        lambda app, mode: ([], found(mode).optimal and app.session.puzzle.cost_unit is LITRES),
        lambda app, mode: ([mode.last, mode.path.cost], mode.result.algorithm == "ucs"),
    ],
    "informed-search": [
        lambda app, mode: (
            [app.session.puzzle.heuristics()["manhattan"](app.game.state)],
            mode.tab == "play",
        ),
        lambda app, mode: ([found(mode).length], found(mode).expanded < 1000),
        lambda app, mode: ([found(mode).length], found(mode).optimal),
        lambda app, mode: ([], app.session.setup.options.algorithm == "astar"),
        lambda app, mode: ([], [each.expanded // 10_000 for each in results(mode)] == [15, 0, 0]),
        lambda app, mode: ([each.expanded for each in results(mode)], results(mode)[1].length == 26),
        lambda app, mode: ([found(mode).expanded], found(mode).outcome == "unsolvable"),
        lambda app, mode: ([], "parity" in app.caption),
        lambda app, mode: (
            [len(app.game.state) - 1, app.session.setup.options.limit],
            mode.table.entries[2].result.outcome == "limit",
        ),
        lambda app, mode: ([mode.last], mode.result.optimal),
    ],
    "routes-and-heuristics": [
        lambda app, mode: ([], app.game.state == "Arad" and app.session.puzzle.is_goal("Bucharest")),
        lambda app, mode: (
            [found(mode).expanded, found(mode).cost],
            {"Zerind", "Timisoara"} < {*taken(mode)},
        ),
        lambda app, mode: (
            [found(mode).expanded, found(mode).cost],
            taken(mode)[1:3] == ["Sibiu", "Fagaras"],
        ),
        lambda app, mode: ([], taken(mode)[-3:] == ["Fagaras", "Pitesti", "Bucharest"]),
        lambda app, mode: (
            [*{each.cost for each in results(mode)}, *(each.expanded for each in results(mode))],
            results(mode)[1].optimal,
        ),
        lambda app, mode: ([each.length for each in results(mode)], results(mode)[1].optimal),
        lambda app, mode: (
            [app.session.puzzle.estimates["A"], app.session.puzzle.to_goal["A"], found(mode).cost],
            "A" not in taken(mode) and not found(mode).optimal,
        ),
        lambda app, mode: ([each.cost for each in results(mode)], results(mode)[0].optimal),
        lambda app, mode: ([each.length for each in results(mode)], not results(mode)[1].optimal),
        lambda app, mode: ([], app.window.lessons.slide.is_text),
    ],
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_scene_shows_what_its_caption_claims(app, name):
    present(app, name)
    for scene, claim in zip(app.window.lessons.lesson.slides, CLAIMS[name], strict=True):
        app.settle()
        numbers, holds = claim(app, app.mode)
        assert (app.mode.stage.heading if scene.is_text else app.workspace.header.aim.text()) == scene.caption
        assert [
            int(text.replace(",", "")) for text in re.findall(r"\d+(?:,\d{3})*", scene.caption)
        ] == numbers
        assert holds, scene.caption
        app.press("N")


def test_arrows_drive_a_lesson_unless_tiles_are_being_played(app):
    present(app, "states-and-moves")
    app.press("Right")
    assert app.window.lessons.index == 1
    present(app, "informed-search")
    app.press("Right")
    assert (app.window.lessons.index, app.game.length) == (0, 1)
    app.press("PgDown")
    assert app.window.lessons.index == 1


def test_watching_a_star_use_a_students_heuristic(app, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "def h(state, goal):\n    return 0 if state == goal else float('inf') if state[0] == 5 else 0.5\n"
    )
    app.open("five-puzzle")
    app.menu("Check a heuristic…")
    app.pick_file(file)
    app.click_button("Run it", app.dialog())
    dialog = app.dialog()
    wait_until(dialog.watch_button.isEnabled)
    app.answer(dialog.watch_button.accessibleName())
    app.settle()
    app.press("End")
    assert app.mode.replay.h(0) == 0.5
    assert found(app.mode).length == 5 and not found(app.mode).optimal


def test_a_lesson_says_what_it_had_to_guess_about_a_graph(app, tmp_path):
    (tmp_path / "roads.txt").write_text("start: S\ngoal: G\nS,A,1\nA,G,2\n")
    path = tmp_path / "lesson.toml"
    path.write_text('kind = "lesson"\n[[scenes]]\npuzzle = "roads.txt"\n')
    app.window.lessons.start(read_lesson(path))
    assert any("taken to be two-way" in notice for notice in app.notices)


def start(app, tmp_path, *scenes):
    path = tmp_path / "lesson.toml"
    path.write_text('kind = "lesson"\n' + "".join(f"[[scenes]]\n{scene}\n" for scene in scenes))
    app.window.lessons.start(read_lesson(path))
    app.settle()


def test_the_mouse_alone_goes_through_a_lesson_and_back(app, tmp_path):
    start(
        app,
        tmp_path,
        'text = "Hello"',
        'puzzle = "jugs-3-5"\nmode = "search"\nsteps = 1',
        'puzzle = "spiral"',
    )
    buttons = app.workspace.lesson_buttons

    def walk_with(button):
        places = [(app.window.lessons.index, app.mode.position)]
        while button.isEnabled():
            app.click(button)
            app.settle()
            places.append((app.window.lessons.index, app.mode.position))
        return places

    forward = walk_with(buttons.next)
    assert [index for index, _position in forward] == [0, 1, 1, 1, 2]
    assert walk_with(buttons.back) == forward[::-1]
    app.click_button("Close the lesson")
    assert app.window.lessons.lesson is None and not buttons.isVisible()


@pytest.mark.parametrize(("node", "tone", "position"), [(1, "good", 2), (2, "bad", 1)])
def test_the_first_click_on_a_node_in_a_quiz_scene_is_an_answer(app, tmp_path, node, tone, position):
    start(app, tmp_path, 'puzzle = "jugs-3-5"\nmode = "search"\nview = "tree"\nquiz = true\nat = 1')
    app.come_to_rest()
    tree = app.mode.views.tree
    app.click(tree, node_point(tree, node))
    assert (app.mode.caption[1], app.mode.position) == (tone, position)


def test_par_is_hidden_unless_the_scene_asks_and_returns_with_the_lessons_end(app, tmp_path):
    start(app, tmp_path, 'puzzle = "jugs-3-5"', 'puzzle = "jugs-3-5"\nshow_par = true')
    shown = []
    for button in ("Next", "Back", "Close the lesson"):
        shown.append(app.mode.panel.par.value.text())
        app.click_button(button)
        app.settle()
    assert [*shown, app.mode.panel.par.value.text()] == ["hidden", "6", "hidden", "6"]


def test_a_scene_can_stop_short_of_its_end(app, tmp_path):
    search = 'puzzle = "jugs-3-5"\nmode = "search"\nat = 1\nsteps = 2\nto_end = false'
    start(app, tmp_path, search, 'text = "And then?"')
    forward = walk(app, "PgDown")
    assert [index for index, *_rest in forward] == [0, 0, 0, 1]
    assert walk(app, "PgUp") == forward[::-1]


def test_a_scenes_stride_ends_with_its_lesson(app, tmp_path):
    start(app, tmp_path, 'puzzle = "jugs-3-5"\nmode = "search"\nstride = "child"')
    assert app.mode.stride.value == "child"
    assert app.open("spiral", "search").stride.value == "expansion"
