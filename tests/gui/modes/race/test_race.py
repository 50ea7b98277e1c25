from random import Random

import pytest

from statewalk import load, solve
from statewalk.gui.view.overlay import UNREACHED
from statewalk.puzzles.catalogue import built_in_levels
from tests.tools.driver import wait, wait_until
from tests.tools.legibility import faults


def prepare_race(app, source, rival=None):
    app.session.change_settings(reduced_motion=True)
    app.open(source, settle=False)
    app.press("Ctrl+G")
    race = app.mode
    wait_until(lambda: race.is_ready)
    if rival:
        wait_until(race.panel.rivals.buttons[rival].isVisible)
        app.click(race.panel.rivals.buttons[rival])
        wait_until(lambda: race.is_ready)
    return race


def win(app):
    app.play_by_mouse(solve(app.session.puzzle).moves)
    wait_until(app.mode.card.isVisible)


def let_pass(app, seconds):
    app.game.clock._banked += seconds
    app.mode.tick()


def random_board(side):
    tiles = list(range(side * side))
    Random(14).shuffle(tiles)
    puzzle = load(
        "tiles:" + "/".join(",".join(map(str, tiles[n : n + side])) for n in range(0, side**2, side))
    )
    return (puzzle.repaired()[1] if puzzle.why_unsolvable() else puzzle).code()


def test_the_default_rival_races_on_every_solvable_built_in_and_a_random_ten_by_ten(app):
    for source in [*built_in_levels(), random_board(10)]:
        race = prepare_race(app, source)
        board = race.race_stage.scoreboard
        if race.rival_loader.entry is None:
            assert solve(load(source)).outcome == "unsolvable", source
            assert app.caption == race.rival_loader.refusal and not race.panel.start_button.isEnabled()
            assert not race.panel.rivals.isVisible()
            continue
        assert board.rule.isVisible() and "wins" in board.rule.text() and "To win" in board.target.text()
        moves = race.rival_loader.entry.path.moves
        race.board.proposed.emit(moves[:1])
        assert app.session.race.rival.key in ("duckling", "rabbit", "fox", "auto"), source
        let_pass(app, app.session.race.seconds + 1)
        assert board.theirs.score.text() == app.session.puzzle.cost_text(app.session.race.path.cost)
        race.board.proposed.emit(moves[1:])
        wait_until(race.card.isVisible)
        assert race.card.headline.text() == f"{app.session.race.name} wins", source
        assert race.card.table.cells[1, 1].text() == race.card.table.cells[2, 1].text()


def test_a_win_leads_up_the_ladder(app):
    race = prepare_race(app, "eight-puzzle")
    first = race.rival_loader.rival
    assert first.key == "duckling"
    win(app)
    assert race.card.headline.text() == f"You beat {first.name}!"
    assert f"it looked at {app.session.race.entry.looked_at:,}" in race.card.details.text()
    assert race.card.portrait.expression == "lost"
    app.click(race.card.next_button)
    wait_until(lambda: race.is_ready)
    assert race.rival_loader.rival.key == "rabbit" and app.session.race is None and app.game.length == 0
    assert race.race_stage.scoreboard.isVisible() and race.panel.rivals.buttons["duckling"].is_beaten
    app.click(race.panel.leave_button)
    assert prepare_race(app, "eight-puzzle").rival_loader.rival.key == "rabbit"


@pytest.mark.parametrize(("source", "unit"), [("bridge-and-torch", "minutes"), ("least-water", "litres")])
def test_a_race_is_won_on_what_the_puzzle_counts(app, source, unit):
    race = prepare_race(app, source)
    board = race.race_stage.scoreboard
    assert unit in board.rule.text() and unit in board.target.text()
    win(app)
    assert race.card.headline.text().startswith("You beat") and unit in race.card.details.text()
    assert race.card.table.cells[1, 1].text() == str(solve(load(source)).cost)


def test_space_counts_down_and_a_move_cuts_it_short(app):
    race, counted = prepare_race(app, "eight-puzzle"), []
    race.race_stage.countdown.counted.connect(counted.append)
    app.press("Space")
    assert app.session.race is None and not app.game.clock.is_running
    wait_until(lambda: app.session.race)
    assert counted == [3, 2, 1] and app.game.clock.is_running
    app.press("Ctrl+R", "Space", "Space")
    assert not race.race_stage.countdown.isVisible() and app.session.race is None
    app.press("Space", "Left")
    assert app.session.race and app.game.length == 1 and not race.race_stage.countdown.isVisible()


def test_leaving_calls_the_countdown_off(app):
    race = prepare_race(app, "eight-puzzle")
    app.press("Space", "Ctrl+4")
    app.come_to_rest()
    assert app.session.race is None and not race.race_stage.countdown.number


def test_a_move_made_while_the_rival_thinks_is_not_lost(app):
    app.open("eight-puzzle")
    app.press("Ctrl+G", "Left")
    wait_until(lambda: app.session.race)
    assert app.game.length == 1


def test_a_rival_that_cannot_race_says_why(app):
    race = prepare_race(app, "jugs-8-5")
    app.settle()
    button = race.panel.rivals.buttons["bidirectional"]
    assert not button.isEnabled() and "cannot always be undone" in button.line.text()
    assert not race.panel.rivals.buttons["ghost"].isEnabled()


def test_rivals_that_would_play_the_same_game_are_not_offered(app):
    race = prepare_race(app, "wolf-goat-cabbage")
    app.settle()
    race.panel.rivals.more.set_open(True)
    offered = [
        key for key, each in race.panel.rivals.buttons.items() if each.isVisible() and each.isEnabled()
    ]
    assert offered == ["duckling", "auto"]


def test_a_good_move_and_a_bad_one_look_the_same_outside_the_board(app):
    race, looks = prepare_race(app, "eight-puzzle"), []
    puzzle = app.session.puzzle
    moves = {
        solve(puzzle.starting_at(child)).cost: move for move, child, _cost in puzzle.successors(puzzle.start)
    }
    assert len(moves) == 2
    for move in moves.values():
        app.press("Ctrl+R")
        app.play_by_keys([move])
        app.session.timekeeper.run(None)
        let_pass(app, 20 - app.game.clock.seconds)
        wait_until(lambda: race.race_stage.thinking.steps == race.rival_loader.entry.recorded.steps)
        app.come_to_rest()
        looks.append([part.grab().toImage() for part in (race.race_stage.scoreboard, race.panel)])
    assert looks[0] == looks[1]


def test_the_rivals_score_does_not_tell_which_road_it_took(app):
    race = prepare_race(app, "romania", "auto")
    race.start()
    let_pass(app, app.session.race.entry.times[0])
    assert race.race_stage.scoreboard.theirs.score.text() == "1 move"


def test_the_faces_show_when_the_score_to_beat_is_passed(app):
    race = prepare_race(app, "five-puzzle", "auto")
    board, move = race.race_stage.scoreboard, solve(app.session.puzzle).moves[0]
    app.play_by_keys([move] * 6)
    assert (board.yours.score.tone, board.theirs.portrait.expression) == ("bad", "ahead")
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (board.yours.score.tone, board.yours.score.text()) == ("text", "4 moves")


@pytest.mark.parametrize(("source", "rival"), [("eight-puzzle", "bfs"), ("five-puzzle", "dfs")])
def test_the_rivals_search_spreads_and_then_it_moves(app, source, rival):
    race = prepare_race(app, source, rival)
    view, entry, shown = race.race_stage.thinking, race.rival_loader.entry, []
    app.play_by_keys(solve(app.session.puzzle).moves[:1])
    app.session.timekeeper.run(None)
    for share in (0.3, 0.6, 0.99):
        before = view.steps
        let_pass(app, entry.thinking_seconds * share - app.game.clock.seconds)
        wait_until(lambda before=before: view.steps > before and not view._runner.is_busy)
        shown.append(int((view.picture.overlay.shades != UNREACHED).sum()))
        assert view.isVisible() and race.race_stage.scoreboard.theirs.score.text() == "Thinking…"
    assert shown == sorted(set(shown)) and shown[-1] <= len(entry.recorded.trace.states)
    let_pass(app, entry.times[2] + 0.01 - app.game.clock.seconds)
    assert race.race_stage.scoreboard.theirs.score.text() == "3 moves"


def test_a_win_on_the_ladder_gives_a_medal_and_a_loss_another_puzzle(app):
    race = prepare_race(app, "jugs-3-5")

    def on_a_fresh_puzzle(button):
        before = app.session.puzzle
        app.click(button)
        wait_until(lambda: app.session.puzzle is not before and race.is_ready)
        return app.mode is race and race.rival_loader.rival.key

    assert on_a_fresh_puzzle(race.panel.ladder.button) == "duckling" and not race.panel.rivals.isVisible()
    win(app)
    assert race.card.medal.isVisible() and "Wooden medal won!" in race.card.details.text()
    assert on_a_fresh_puzzle(race.card.next_button) == "rabbit"
    assert [medal.is_won for medal in race.panel.ladder.medals.medals] == [True, False, False, False]
    moves = race.rival_loader.entry.path.moves
    race.board.proposed.emit(moves[:1])
    let_pass(app, 1000)
    race.board.proposed.emit(moves[1:])
    wait_until(race.card.isVisible)
    assert not race.card.medal.isVisible() and not race.card.rematch_button.isVisible()
    assert on_a_fresh_puzzle(race.card.next_button) == "rabbit"
    app.press("Ctrl+R")
    assert app.session.rung is None and "not for a medal" in app.caption


def test_losing_on_time_and_a_rematch(app):
    race = prepare_race(app, "five-puzzle", "auto")
    moves = solve(app.session.puzzle).moves
    app.play_by_keys(moves[:1])
    let_pass(app, 1000)
    app.play_by_keys(moves[1:])
    assert race.card.headline.text() == "Sage wins" and race.record.stars == 3
    wait_until(race.card.isVisible)
    assert not race.card.stars.isVisible() and "still earns 3 stars" in race.card.details.text()
    app.click(race.card.rematch_button)
    assert race.race_stage.countdown.number == 3 and race.rival_loader.rival.key == "auto"
    assert race.race_stage.scoreboard.theirs.score.text() == "Ready" and app.game.length == 0


def test_your_best_game_comes_back_as_a_ghost(app):
    race = prepare_race(app, "jugs-8-5")
    win(app)
    played = app.game.played()
    app.press("Ctrl+R")
    app.click(race.panel.rivals.buttons["ghost"])
    assert race.rival_loader.entry.path.moves == played.moves
    win(app)
    assert not race.card.study_button.isVisible()


def test_pausing_stops_both(app):
    prepare_race(app, "eight-puzzle")
    app.press("Left", "Space")
    before = (app.game.clock.seconds, app.game.state)
    app.press("Right")
    wait(250)
    assert (app.game.clock.seconds, app.game.state) == before
    app.press("Space")
    assert app.game.clock.is_running


def test_the_rivals_board_is_shown_only_when_presenting_and_asked_for(app):
    race = prepare_race(app, "eight-puzzle")
    board = race.race_stage.rival_board
    app.press("Left", "V")
    let_pass(app, app.session.race.entry.times[1])
    app.press("F5")
    assert not board.isVisible() and not app.game.was_helped
    app.press("V")
    board.finish()
    assert board.isVisible() and board.frame.after in app.session.race.path.states[2:] and app.game.watched
    app.press("F11")
    assert not board.isVisible()


def test_the_replay_shows_both_games_and_goes_back_to_the_result(app):
    race = prepare_race(app, "jugs-8-5", "rabbit")
    win(app)
    headline = race.card.headline.text()
    app.click(race.card.replay_button)
    assert app.mode.is_playing
    app.mode.seek(11)
    yours, theirs = (board.frame.after for board in app.mode.boards)
    assert (yours, theirs) == (app.game.state, app.session.race.path.states[11])
    app.click_button("Back to the result")
    assert race.card.isVisible() and race.card.headline.text() == headline
    assert len(app.session.storage.records.tallies()) == 1


@pytest.mark.parametrize("rival", ["duckling", "rabbit", "auto", "dfs"])
def test_see_how_it_thought_opens_the_same_search(app, rival):
    race = prepare_race(app, "five-puzzle", rival)
    entry = race.rival_loader.entry
    win(app)
    app.click(race.card.study_button)
    assert app.workspace.mode_name == "search"
    assert app.session.setup.options == entry.search.options
    assert app.session.setup.root.end == app.session.puzzle.start


def test_a_look_at_the_solution_makes_it_practice(app):
    race = prepare_race(app, "five-puzzle")
    app.play_by_keys(solve(app.session.puzzle).moves[:1])
    app.press("Ctrl+2", "Ctrl+2")
    app.settle()
    app.press("Ctrl+1")
    assert app.mode is race
    app.play_by_keys(solve(app.session.puzzle).moves[1:])
    assert "practice" in race.card.headline.text()
    assert app.session.storage.records.tallies() == []


def test_leaving_before_the_start_gives_the_game_back(app):
    app.play_by_keys(["farmer+goat"])
    app.press("Ctrl+G")
    assert app.game.length == 0
    app.click(app.mode.panel.leave_button)
    assert (app.workspace.mode_name, app.game.length) == ("play", 1)


@pytest.mark.parametrize("keys", [("Ctrl+L",), ("F5",)])
def test_nothing_is_clipped_from_the_start_to_the_replay(app, keys):
    race = prepare_race(app, "least-water")
    app.press(*keys)
    for step in (app.settle, lambda: win(app), lambda: app.click(race.card.replay_button)):
        step()
        app.come_to_rest()
        assert list(faults(app)) == []


def test_a_result_stands_and_can_be_called_back(app):
    race = prepare_race(app, "five-puzzle")
    win(app)
    app.press("Ctrl+Z", "Home")
    assert app.game.is_solved and not race.undo_button.isEnabled()
    app.click_button("Dismiss", race.card)
    wait_until(race.panel.result_button.isVisible)
    assert race.race_stage.scoreboard.isVisible()
    app.click(race.panel.result_button)
    assert race.card.isVisible()


def test_the_top_of_the_ladder_leads_to_another_puzzle(app):
    race = prepare_race(app, "jugs-8-5", "auto")
    win(app)
    app.click_button("Next puzzle", race.card)
    assert app.session.puzzle.name != "jugs-8-5" and app.workspace.mode_name == "play"


def test_a_clicker_starts_the_countdown(app):
    race = prepare_race(app, "five-puzzle")
    app.press("PgDown")
    assert race.race_stage.countdown.isVisible()


def test_another_puzzle_can_be_opened_while_a_start_waits_for_the_rival(app):
    app.open("wolf-goat-cabbage")
    # Not by keys: they turn the event loop, and a quick rival would be ready.
    app.workspace.show_mode("race")
    app.mode.count_down()
    assert app.mode.runner.is_busy
    app.open("eight-puzzle")
    assert app.mode.is_active and app.workspace.mode_name == "play" and app.session.race is None


@pytest.mark.parametrize("keys", ["Ctrl+3", "Ctrl+5"])
def test_a_look_at_a_search_before_the_start_is_help_and_no_dialog_gives_the_answer(app, keys):
    race = prepare_race(app, "five-puzzle")
    enabled = {action.text() for action in app.window.actions() if action.isEnabled()}
    assert "Records…" in enabled and not enabled & {"Export…", "Edit a copy…", "Set homework…"}
    app.press(keys)
    app.settle()
    app.press("Ctrl+1")
    wait_until(race.panel.practice_note.isVisible)


def test_the_rules_of_a_ladder_puzzle_can_be_read_before_the_start(app):
    race = prepare_race(app, "wolf-goat-cabbage")
    app.click_button("Climb the ladder")
    wait_until(lambda: app.session.rung and race.is_ready)
    app.come_to_rest()
    assert not race.panel.rules.visibleRegion().isEmpty()
    assert app.session.puzzle.rules_in_words()[-1] in race.panel.rules.text()


def test_a_perfect_rival_does_not_give_away_a_hidden_par(app):
    app.session.change_settings(hide_par=True)
    race = prepare_race(app, "wolf-goat-cabbage", "auto")
    board, moves = race.race_stage.scoreboard, solve(app.session.puzzle).moves
    race.board.proposed.emit(moves[:1])
    let_pass(app, app.session.race.seconds - 1)
    assert board.theirs.score.text() == "On the way…"
    let_pass(app, 2)
    assert (board.theirs.score.text(), board.target.text(), app.caption) == (
        "Finished!",
        "Fewer moves wins. Time only breaks a tie.",
        "Sage has finished. Play on, and see who did better.",
    )
    race.board.proposed.emit(moves[1:])
    wait_until(race.card.isVisible)
    assert race.card.table.cells[2, 1].text() == "7"
    assert not race.restart_button.isVisible()  # the card has Rematch
