import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from statewalk.search.options import ALGORITHM_NAMES
from tests.tools.driver import wait, wait_until


def test_the_transport(app):
    mode, transport = app.open("wolf-goat-cabbage", "solution", algorithm="bfs"), app.workspace.transport
    app.click(transport.forward)
    assert app.caption == "The farmer took the goat across."
    assert mode.view.is_animating
    app.press("Right", "PgDown", "Left")
    assert transport.counter.text() == "2 / 7"
    app.click(transport.last)
    assert app.session.puzzle.is_goal(mode.view.frame.after)
    app.click(transport.back)
    assert mode.position == 6
    app.click_row(mode.steps, 3)
    assert (mode.position, transport.slider.value()) == (3, 3)
    app.press("Home", "Space")
    assert mode.is_playing
    app.click(transport.play)
    assert not mode.is_playing
    app.choose(transport.speed, 32.0)
    app.press("Space")
    wait_until(lambda: not mode.is_playing)
    assert mode.position == 7


def test_a_solution_of_over_a_hundred_thousand_moves(app):
    mode, slider = app.open("eight-puzzle", "solution", algorithm="dfs"), app.workspace.transport.slider
    assert (slider.maximum(), mode.steps.model().rowCount()) == (112_107, 112_108)
    QTest.keyClick(slider, Qt.Key.Key_End)
    app.click_row(mode.steps, 100_000)
    assert mode.view.frame.after == mode.path.states[100_000]
    app.click(mode.take_over_button)
    assert (app.game.length, app.game.state) == (100_000, mode.path.states[100_000])


def test_solve_from_here_and_take_over(app):
    app.open("jugs-8-5")
    app.play_by_keys(["fill 1", "pour 1 2"])
    app.press("Ctrl+2", "Ctrl+2")
    app.settle()
    solution = app.mode
    assert solution.path.states[0] == (3, 5)
    app.press("Right", "Right")
    app.click(solution.take_over_button)
    assert app.game.played().moves == ("fill 1", "pour 1 2", *solution.path.moves[:2])
    assert app.game.watched and app.mode.board.hasFocus()
    app.press("Ctrl+2", "Ctrl+2")
    assert solution.position == 2


def test_taking_over_another_line_can_be_undone(app):
    app.open("jugs-8-5")
    app.play_by_keys(["fill 1", "fill 2"])
    app.press("Ctrl+2", "Ctrl+2")
    app.settle()
    assert app.mode.path.states[0] == (8, 5)
    app.choose(app.mode.solver_controls.root, (0, 0))
    app.settle()
    app.press("Right")
    app.click_button("Take over")
    assert app.game.state == (0, 5)
    app.click_button("Resume")
    assert app.game.state == (8, 5)


def test_every_algorithm_gives_a_solution(app):
    mode = app.open("missionaries", "solution", depth=11)
    for name in ALGORITHM_NAMES:
        app.choose(mode.solver_controls.algorithm, name)
        app.settle()
        assert (mode.result.algorithm, mode.last) == (name, 11)


def test_the_picker_reaches_any_of_many_solutions(app):
    mode = app.open("five-couples", "solution")
    first = mode.path
    mode.picker.setValue(711_480)
    assert mode.picker.text() == "Solution 711480 of 711,480"
    assert mode.path != first
    assert app.session.puzzle.is_goal(app.session.puzzle.replay(mode.path.moves).end)


def test_changing_puzzle_in_mid_search_shows_no_stale_result(app):
    mode = app.open("hardest-eight", "solution", algorithm="dfs", settle=False)
    library = app.workspace.library
    app.click_row(library, library.row_of("jugs-8-5"))
    app.press("Ctrl+2", "Ctrl+2")
    app.settle()
    wait(100)
    assert (mode.last, mode.path.states[0]) == (12, (0, 0))


def test_cancel_and_the_limit(app):
    mode = app.open("fifteen-puzzle", "solution", algorithm="bfs", limit=5_000_000, settle=False)
    wait_until(app.workspace.busy.isVisible)
    app.click(app.workspace.busy.cancel_button)
    assert not mode.runner.is_busy and app.caption.startswith("Cancelled")
    app.session.setup.change_options(limit=1000)
    app.settle()
    assert app.caption == "The search stopped at its limit of 1,000 states."


def test_the_proof_shows_its_bound_and_its_count_as_they_rise(app):
    reversed_board = "tiles:" + ",".join(map(str, range(24, -1, -1)))
    mode, busy = app.open(reversed_board, "solution", settle=False), app.workspace.busy
    seen = set()

    def has_moved_on():
        if busy.isVisible() and (
            found := re.fullmatch(r"Searching at bound (\d+)… ([\d,]+)", busy.status.text())
        ):
            seen.add(found.groups())
        return len(seen) > 1 and mode.proof.isVisible()

    wait_until(has_moved_on)
    assert all(112 <= int(bound) <= mode.path.length for bound, _count in seen)
    assert re.search(r"no solution is shorter than 1\d\d moves", mode.proof.text())
    app.press("Esc")
    assert mode.path and not mode.proof.isVisible()


def test_a_long_move_wraps_instead_of_being_cut_short(app):
    steps = app.open("four-couples", "solution").steps
    app.come_to_rest()
    rows = range(steps.source.count)
    assert all(steps.rowHeight(row) >= steps.sizeHintForRow(row) for row in rows)
    assert steps.rowHeight(max(rows, key=lambda row: len(steps.text(row, 1)))) > steps.rowHeight(0)
