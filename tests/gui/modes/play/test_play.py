import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from statewalk import load, solve
from statewalk.gui.base.jobs import running_jobs
from tests.tools.driver import wait, wait_until

FIRST_FIVE = ["wolf-goat-cabbage", "missionaries", "missionaries-4", "jugs-8-5", "eight-puzzle"]


def best(source):
    return solve(load(source)).moves


def finish(app, source, moves=None):
    app.open(source)
    app.play_by_keys(moves or best(source))
    app.see_the_card()
    app.settle()
    return app.mode.card


def test_it_opens_on_a_puzzle_that_has_the_keyboard(app):
    assert app.window.windowTitle() == "Wolf, goat and cabbage – Statewalk"
    assert app.mode.board.hasFocus()
    assert "Only the farmer can row." in app.mode.panel.rules.text()
    app.settle()
    assert app.mode.panel.par.value.text() == "7"


@pytest.mark.parametrize("hand", ["play_by_mouse", "play_by_keys"])
@pytest.mark.parametrize("name", FIRST_FIVE)
def test_each_can_be_won(app, name, hand):
    app.open(name)
    getattr(app, hand)(best(name))
    assert app.game.is_solved
    assert [(game.puzzle, game.stars) for game in app.session.storage.records.games()] == [(name, 3)]
    app.see_the_card()
    assert app.caption.startswith("Solved!")
    assert app.workspace.library.contents.stars == {app.session.storage.records.games()[0].identity: 3}


def test_an_illegal_move_says_why_and_changes_nothing(app):
    app.play_by_mouse(["farmer+wolf"])
    assert app.caption == "The goat would eat the cabbage."
    assert app.mode.board.frame.refused
    assert (app.game.length, app.game.clock.is_running) == (0, False)


def test_undo_redo_and_restart(app):
    app.open("jugs-8-5")
    app.play_by_keys(["fill 1", "pour 1 2"])
    assert app.game.clock.is_running
    app.press("Ctrl+Z")
    assert app.game.state == (8, 0)
    assert app.caption.startswith("Undone")
    app.press("Ctrl+Shift+Z")
    assert app.game.state == (3, 5)
    app.press("PgUp", "PgUp", "PgUp", "PgDown")
    assert app.game.state == (8, 0)
    app.play_by_keys(["fill 2"])
    assert not app.mode.redo_button.isEnabled()
    app.click_row(app.mode.panel.history, 1)
    assert app.game.state == (8, 0)
    app.press("Ctrl+R")
    assert (app.game.state, app.game.line.length, app.game.clock.seconds) == ((0, 0), 0, 0)


def test_a_run_of_tiles_counts_as_single_moves(app):
    app.open("eight-puzzle")
    app.play_by_mouse(["4"])
    assert app.game.played().moves == ("1", "4")
    assert app.mode.panel.spent.value.text() == "2"


def test_watching_the_solution_spoils_one_game_even_across_a_restart(app):
    app.open("jugs-8-5", "solution")
    app.press("Ctrl+1", "Ctrl+R")
    app.play_by_keys(best("jugs-8-5"))
    app.settle()
    assert "You had help" in app.mode.card.details.text()
    app.press("Ctrl+R")
    app.play_by_keys(best("jugs-8-5"))
    assert [game.stars for game in app.session.storage.records.games()] == [1, 3]


def test_redoing_the_last_move_records_nothing_new(app):
    finish(app, "five-puzzle")
    app.press("Ctrl+Z", "Ctrl+Shift+Z", "Left", "Ctrl+Z")
    app.play_by_keys(best("five-puzzle")[-1:])
    assert app.game.is_solved
    assert len(app.session.storage.records.games()) == 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("tiles:213/456/780", "wrong parity"),
        ("jugs:2,6:goal=5", "multiple of"),
        ("missionaries:4,4", "all 11 reachable positions were tried"),
        ("tiles:12/30", "already the goal"),
    ],
)
def test_nothing_to_solve_gets_a_plain_sentence(app, source, words):
    for mode in ("play", "solution"):
        app.open(source, mode)
        assert words in app.caption


def test_the_offer_to_swap_two_tiles(app):
    app.open("fourteen-fifteen")
    assert "parity" not in app.caption
    app.click_button("Why not?")
    assert "parity" in app.caption
    app.click_button("Swap tiles 14 and 15")
    assert app.session.puzzle.why_unsolvable() is None


def test_hints_come_in_steps_and_are_recorded(app):
    app.open("five-puzzle")
    said = []
    for _ in range(4):
        app.press("H")
        app.settle()
        said.append((app.caption, app.mode.board.scene.hinted_move, app.mode.board.scene.hint_shows_move))
    assert said[0][0] == f"Hint: {app.session.puzzle.insight}" and said[0][1] is None
    assert said[1] == ("Hint: Look at tile 5.", "5", False)
    assert said[2] == said[3] == ("Hint: Slide 5 right.", "5", True)
    app.play_by_keys(best("five-puzzle"))
    assert app.mode.board.scene.hinted_move is None
    record = app.session.storage.records.games()[0]
    assert (record.hints, record.stars) == (3, 2)


def test_an_unproven_board_has_a_bound_two_stars_and_no_review(app):
    board = "tiles:" + "/".join(
        ",".join(str((7 * cell + 3) % 36) for cell in range(row, row + 6)) for row in range(0, 36, 6)
    )
    puzzle = load(board)
    app.open((puzzle.repaired() or (None, puzzle))[1].code(), settle=False)
    wait_until(lambda: app.session.scorebook.par)
    wait_until(app.workspace.busy.isVisible)
    app.press("Esc")
    assert app.mode.panel.par.name.text() == "Par at most"
    app.press("H")
    app.settle()
    assert "best known" in app.caption
    while not app.game.is_solved:
        app.mode.propose((app.session.advisor.known(app.game.state).move,))
    assert app.mode.record.stars == 2
    assert app.mode.review_button.isHidden()


def test_the_hidden_list_of_moves_keeps_to_its_own_puzzle(app):
    history = app.open("wolf-goat-cabbage").panel.history
    app.click_button("Coach (counts as help)")
    app.play_by_mouse(["farmer+goat"])
    app.settle()
    app.open("five-puzzle", "map")
    history.measure()
    assert history.text(1, 2) == "▼ closer"


def test_the_coach_marks_possible_and_made_moves(app):
    app.open("jugs-3-5")
    app.click_button("Coach (counts as help)")
    app.settle()
    choices = app.mode.panel.choices
    assert [choices.text(row, 1) for row in range(2)] == ["▲ further", "▼ closer"]
    app.click_row(choices, 1)
    app.settle()
    assert app.game.state == (0, 5)
    assert app.caption.endswith("closer")
    assert app.mode.panel.history.text(1, 2) == "▼ closer"
    assert app.game.was_helped


def test_review_marks_the_slip_and_shows_the_better_move(app):
    moves = best("five-puzzle")
    finish(app, "five-puzzle", [*moves[:1], moves[0], *moves])
    app.click(app.mode.review_button)
    app.settle()
    review = app.mode
    assert review.review.distances == [5, 4, 5, 4, 3, 2, 1, 0]
    app.click(review.chart, review.chart.slip_point(1))
    assert app.caption == "Move 2 wasted 2 moves. Better: Slide 4 down."
    assert review.yours.scene.hinted_move == "4"
    app.press("End")
    assert review.yours.frame.after == review.best.frame.after == app.session.puzzle.goal_state
    app.click_button("Back to the game")
    assert app.game.is_solved


def test_a_game_played_on_from_a_review_gets_a_review_of_its_own(app):
    moves = best("five-puzzle")
    finish(app, "five-puzzle", [*moves[:1], moves[0], *moves])
    app.click(app.mode.review_button)
    app.settle()
    app.press("Right", "Right")
    app.click_button("Play from here")
    app.play_by_keys(moves)
    app.see_the_card()
    app.settle()
    app.click_button("Dismiss", app.mode.card)
    app.click_button("Review")
    app.settle()
    assert app.mode.review.distances == [5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(("name", "moves"), [("eight-puzzle", 23), ("jugs-8-5", 7), ("jugs-8-5", 12)])
def test_shuffle_gives_the_chosen_distance(app, name, moves):
    app.open(name)
    app.choose(app.mode.panel.shuffle_box.level, "exact")
    app.mode.panel.shuffle_box.moves.setValue(moves)
    app.click_button("Shuffle")
    app.settle()
    assert app.session.puzzle.name is None
    assert solve(app.session.puzzle, "bfs").length == app.session.scorebook.par.distance.cost == moves


def test_the_clock_stops_while_paused_minimised_or_elsewhere(app):
    app.open("eight-puzzle")
    app.press("Left", "Space")
    stopped_at = app.game.clock.seconds
    app.press("Right", "Ctrl+Z")
    wait(20)
    assert (app.game.length, app.game.clock.seconds) == (1, stopped_at)
    assert app.mode.pause_screen.isVisible()
    app.press("Space")
    for away, back in [
        (app.window.showMinimized, app.window.showNormal),
        (lambda: app.workspace.show_mode("compare"), lambda: app.workspace.show_mode("play")),
    ]:
        assert app.game.clock.is_running
        away()
        assert not app.game.clock.is_running
        back()
    assert app.game.clock.is_running


def test_closing_in_mid_search_leaves_no_thread(app):
    app.open("fifteen-puzzle", "solution", algorithm="bfs", settle=False)
    wait_until(lambda: app.mode.runner.progress)
    assert running_jobs()
    app.window.close()
    assert not app.mode.runner.is_busy
    wait_until(lambda: not running_jobs())
    assert app.mode.result is None


def test_a_finish_before_par_is_known_gets_its_stars_afterwards(app):
    app.open("five-puzzle", settle=False)
    app.window.adapter.stop_par()
    app.play_by_keys(best("five-puzzle"))
    wait_until(lambda: app.mode.record.stars == 3)
    assert [(game.par, game.stars) for game in app.session.storage.records.games()] == [(5, 3)]


def test_keys_pressed_past_the_win_do_not_spoil_the_finish(app):
    app.open("jugs-3-5")
    app.play_by_keys([*best("jugs-3-5"), "fill 1"])
    wait_until(app.mode.card.isVisible)
    assert app.caption.startswith("Solved!")


def test_shuffle_knows_what_was_opened_and_says_how_to_begin(app):
    app.open("jugs-3-5")
    app.click_button("Shuffle")
    app.settle()
    assert app.caption == "A new puzzle. Click a jug, then the tap, the drain or another jug."
    is_known = app.session.scorebook.known_puzzle_test()
    assert is_known(app.session.puzzle) and is_known(load("jugs-3-5")) and not is_known(load("spiral"))


def test_a_click_that_ends_after_another_puzzle_has_opened_makes_no_move(app):
    board = app.open("eight-puzzle").board
    tile = board.scene.cell_point(board.area, app.game.state.index(8)).toPoint()
    QTest.mousePress(board, Qt.MouseButton.LeftButton, pos=tile)
    app.open("tiles:123/456/708", "map")
    QTest.mouseRelease(board, Qt.MouseButton.LeftButton, pos=tile)
    assert app.game.length == 0
