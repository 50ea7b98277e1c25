import subprocess
import sys

import pytest

from statewalk import load, solve
from statewalk.game.game import Game
from statewalk.game.race import Race
from statewalk.game.rivals.rival import RIVALS, RivalSolution
from statewalk.game.session import Session
from statewalk.search.options import Options
from statewalk.support.errors import IllegalMove
from statewalk.support.work import finish

PUZZLE = "jugs-3-5"
BEST = solve(load(PUZZLE)).path


class Watched(Session):
    """Keeps what a window would be told."""

    def __init__(self):
        self.events, self.notices = [], []
        super().__init__(self.events.append, self.notices.append)


def opened(**how):
    session = Watched()
    session.open(load(PUZZLE), **how)
    return session


def find_par(session):
    advisor, state = session.scorebook.par_query
    session.scorebook.par_was_found(finish(advisor.advising(state)))


def recorded(session):
    return session.storage.records.games()


@pytest.fixture
def session():
    return opened()


def test_it_needs_no_qt():
    code = "import sys, statewalk.game.session; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_illegal_move_changes_and_announces_nothing(session):
    session.events.clear()
    with pytest.raises(IllegalMove):
        session.play([BEST.moves[0], BEST.moves[0]])
    assert (session.game.length, session.game.clock.is_running, session.events) == (0, False, [])


def test_a_restart_keeps_the_hints_taken_and_can_be_taken_back(session):
    session.play(BEST.moves[:2])
    session.take_hint()
    session.restart()
    assert (session.game.length, session.game.hints) == (0, 1)
    session.return_to(session.before_restart)
    assert (session.game.length, session.before_restart) == (2, None)


@pytest.mark.parametrize(
    ("help_taken", "stars"),
    [(Session.take_hint, 2), (Session.coach_was_seen, 1), (Session.solution_was_seen, 1)],
)
def test_help_outlives_a_restart_and_the_window_but_not_a_finish(session, help_taken, stars):
    session.play(BEST.moves[:1])
    help_taken(session)
    assert opened().game.was_helped
    session.restart()
    find_par(session)
    for _game in range(2):
        session.play(BEST.moves)
        session.restart()
    assert [(record.was_helped, record.stars) for record in recorded(session)] == [
        (True, stars),
        (False, 3),
    ]


def test_the_coach_before_a_move_and_a_hint_at_the_goal_are_no_help(session):
    session.coach_was_seen()
    session.play(BEST.moves)
    session.take_hint()
    assert not session.game.was_helped


def test_a_game_finished_before_its_par_gets_its_stars_afterwards(session):
    session.play(BEST.moves)
    assert [record.par for record in recorded(session)] == [None]
    session.events.clear()
    find_par(session)
    assert [(record.par, record.stars) for record in recorded(session)] == [(BEST.cost, 3)]
    assert session.events == ["par_changed", "records_changed", "game_finished"]
    assert session.scorebook.latest.stars == 3


def test_undoing_and_finishing_again_is_no_new_record(session):
    session.play(BEST.moves)
    session.go_to(BEST.length - 1)
    session.play(BEST.moves[-1:])
    assert len(recorded(session)) == 1


def test_par_lasts_through_a_restart_but_not_to_another_start(session):
    find_par(session)
    session.restart()
    assert session.scorebook.par.distance.cost == BEST.cost
    session.play_from(BEST.first(2))
    assert (session.scorebook.par, session.scorebook.par_query[1]) == (None, BEST.states[2])


def test_the_clock_runs_from_the_first_move_to_the_last_while_nothing_holds_it(session):
    clock = session.game.clock
    assert not clock.is_running
    session.play(BEST.moves[:1])
    assert clock.is_running
    session.toggle_pause()
    session.timekeeper.hold("minimised", True)
    assert session.is_paused
    session.toggle_pause()
    assert not (clock.is_running or session.is_paused)
    session.timekeeper.hold("minimised", False)
    assert clock.is_running
    session.play(BEST.moves[1:])
    assert not clock.is_running


def test_a_race_is_recorded_and_gives_back_the_game_that_it_interrupted(session):
    session.play(BEST.moves[:2])
    interrupted = session.game
    session.prepare_race()
    assert (session.is_racing, session.game.length, interrupted.clock.is_running) == (True, 0, False)
    session.start_race(Race(RivalSolution(RIVALS["bfs"], BEST, [1000] * BEST.length, 9)))
    assert session.game.clock.is_running
    session.play(BEST.moves)
    assert [(each.opponent, each.on_moves, each.on_time) for each in recorded(session)] == [
        ("bfs", "drew", "won")
    ]
    assert opened().game.length == 2
    session.leave_race()
    assert (session.game, session.is_racing, session.events[-1]) == (interrupted, False, "play_wanted")


def test_an_unfinished_game_is_offered_and_kept_until_a_move_is_made(session):
    session.play(BEST.moves[:3])
    second = opened(resume=False)
    assert (second.game.length, second.storage.unfinished_game(second.puzzle).length) == (0, 3)
    second.solution_was_seen()
    assert opened().game.watched
    second.notices[-1].accept()
    assert (second.game.length, second.game.watched) == (3, True)


def test_a_borrowed_game_is_never_stored():
    session = Watched()
    session.open_temporary(Game(load(PUZZLE)), Options())
    session.play(BEST.moves[:1])
    session.close()
    assert (session.storage.unfinished_game(session.puzzle), session.settings.last_puzzle) == (None, None)


def test_the_solvers_follow_the_player_except_when_taking_over(session):
    session.play(BEST.moves[:1])
    assert session.setup.problem.start == BEST.states[1]
    session.take_over(BEST.first(3))
    assert (session.game.length, session.setup.problem.start) == (3, BEST.states[1])
    session.play(BEST.moves[3:])
    assert session.setup.problem.start == session.puzzle.start


def test_another_puzzle_keeps_the_algorithm_but_not_the_heuristic(session):
    session.setup.change_options(algorithm="astar", heuristic="wrong-jugs")
    session.open(load("wolf-goat-cabbage"))
    assert (session.setup.options.algorithm, session.setup.options.heuristic) == ("astar", None)


def test_a_won_game_stays_saved_until_it_is_in_the_records():
    """So that a crash between the two loses only the last move."""
    session = opened()
    session.play(BEST.moves[:-1])
    stored = []
    session._announce = lambda _event: stored.append(
        bool(session.storage.unfinished_game(session.puzzle) or recorded(session))
    )
    session.play(BEST.moves[-1:])
    assert stored and all(stored)
    assert session.storage.unfinished_game(session.puzzle) is None
