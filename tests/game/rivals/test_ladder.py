from itertools import pairwise
from random import Random

import pytest

from statewalk import load, solve
from statewalk.game.race import Race
from statewalk.game.rivals.ladder import RUNGS, ladder_puzzle, next_rung, preparing_medal_race
from statewalk.game.session import Session
from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.files import identity
from statewalk.support.work import finish


def medal_race(kind, rung, seed=0, is_known=lambda puzzle: False):
    return finish(preparing_medal_race(ladder_puzzle(kind), rung, is_known, Random(seed)))


def new_session():
    return Session(lambda event: None, lambda notice: pytest.fail(notice.text))


def lined_up(rung=RUNGS[0]):
    session = new_session()
    session.prepare_medal_race(medal_race("jugs", rung))
    return session


def win(session):
    session.start_race(Race(finish(session.lineup().preparing(RUNGS[0].rival))))
    session.play(solve(session.puzzle).moves)


@pytest.mark.slow
@pytest.mark.parametrize("kind", list(filter(ladder_puzzle, FAMILIES)))
def test_each_rung_is_longer_and_forgives_less(kind):
    lengths, times_par = [], []
    for rung in RUNGS:
        lineup = medal_race(kind, rung).lineup
        best = solve(lineup.puzzle)
        lengths.append(best.length)
        times_par.append(lineup.known(rung.rival).path.cost / best.cost)
    assert all(lower < higher for lower, higher in pairwise(lengths))
    assert all(lower > higher for lower, higher in pairwise(times_par)) and times_par[-1] == 1


def test_a_puzzle_that_the_player_knows_is_passed_over():
    first = identity(medal_race("jugs", RUNGS[0]).lineup.puzzle)
    other = medal_race("jugs", RUNGS[0], is_known=lambda puzzle: identity(puzzle) == first)
    assert identity(other.lineup.puzzle) != first


def test_a_medal_is_kept_for_its_own_family_until_the_records_are_cleared():
    win(lined_up())
    scorebook = new_session().scorebook
    assert (scorebook.medals("jugs"), scorebook.medals("tiles")) == (("duckling",), ())
    assert next_rung(scorebook.medals("jugs")) is RUNGS[1]
    scorebook.clear()
    assert scorebook.medals("jugs") == ()


def look_in_another_window(session):
    other = new_session()
    other.open(session.puzzle)
    other.solution_was_seen()


@pytest.mark.parametrize(
    "cheat", [Session.restart, Session.solution_was_seen, Session.leave_race, look_in_another_window]
)
def test_only_a_first_attempt_without_help_wins_a_medal(cheat):
    session = lined_up()
    cheat(session)
    win(session)
    assert session.scorebook.medals("jugs") == ()


def test_an_ordinary_race_wins_no_medal():
    session = new_session()
    session.open(load("jugs-3-5"))
    session.prepare_race()
    win(session)
    assert (session.beaten_rivals(), session.scorebook.medals("jugs")) == ({"duckling"}, ())


def test_gold_on_tiles_is_short_enough_to_plan_and_leaves_over_a_second_a_move():
    sage = medal_race("tiles", RUNGS[-1]).lineup.known(RUNGS[-1].rival)
    assert sage.path.length == 13 and sage.times[-1] > 1.2 * 13
