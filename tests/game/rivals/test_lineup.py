from itertools import pairwise

import pytest
from hypothesis import given, settings

from statewalk import load, solve
from statewalk.game.rivals.lineup import Lineup
from statewalk.game.rivals.rival import (
    DUCKLING,
    FOX,
    GHOST,
    LADDER,
    OWL,
    RABBIT,
    RIVALS,
    Rival,
    RivalSolution,
    rival_name,
)
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.work import finish
from tests.tools import strategies
from tests.tools.boards import random_board
from tests.tools.stones import BareStones, Stones, StonesSpec

pytestmark = pytest.mark.slow

SOLVABLE = [name for name in built_in_levels() if not load(name).why_unsolvable()]


def entries(puzzle, rivals=LADDER):
    lineup = Lineup(puzzle)
    found = (finish(lineup.preparing(rival)) for rival in rivals)
    return {entry.rival: entry for entry in found if isinstance(entry, RivalSolution)}


def check(puzzle, found):
    """Every move is legal, the rungs are in order, and each search comes out the same a second time."""
    for entry in found.values():
        assert puzzle.replay(entry.path.moves) == entry.path
        assert [puzzle.is_goal(state) for state in entry.path.states] == [False] * entry.path.length + [True]
        assert len(entry.times) == entry.path.length
        if entry.search:
            options, after = entry.search
            again = finish(Search(puzzle.starting_at(entry.path.states[after]), options).run())
            assert again.path == entry.path.after(after)
            assert again.expanded < entry.looked_at if after else again.expanded == entry.looked_at
    costs = [found[rung].path.cost for rung in LADDER if rung in found]
    assert all(lower >= higher for lower, higher in pairwise(costs))


# These have too few routes for the rungs' usual distances from par.
SECOND_BEST = {"greedy-detour": 18, "second-visit": 9}


@pytest.mark.parametrize("name", SOLVABLE)
def test_every_rival_plays_legally_and_the_rungs_are_in_order(name):
    puzzle = load(name)
    is_vast = bool(puzzle.staged_searches())
    is_slow = name in ("eight-puzzle", "textbook-eight", "hardest-eight", "five-couples")
    found = entries(puzzle, LADDER[:3] if is_vast else LADDER if is_slow else RIVALS.values())
    check(puzzle, found)
    assert {DUCKLING, RABBIT, FOX} <= set(found)
    assert all(entry.search and not entry.search.after for entry in found.values())
    if not is_vast:
        par = solve(puzzle).cost
        assert found[OWL].path.cost == par
        second_best = SECOND_BEST.get(name)
        assert found[DUCKLING].path.cost >= 1.3 * par or found[DUCKLING].path.cost == second_best
        assert found[FOX].path.cost <= 1.5 * par or found[FOX].path.cost == second_best


@pytest.mark.parametrize(
    ("width", "height", "goal"),
    [
        (2, 2, "blank-last"),
        (4, 3, "spiral"),
        (2, 10, "blank-first"),
        (5, 5, "spiral"),
        (10, 10, "blank-last"),
    ],
)
def test_a_board_of_any_size_has_three_rungs(width, height, goal):
    puzzle = random_board(width, height, goal=goal)
    found = entries(puzzle, LADDER[:3])
    check(puzzle, found)
    assert [bool(entry.search) for entry in found.values()] == [True] * 3


@settings(max_examples=30)
@given(strategies.tiles() | strategies.jugs() | strategies.rivers())
def test_any_puzzle_has_a_first_rung_exactly_if_there_is_a_race_to_run(puzzle):
    found = entries(puzzle)
    check(puzzle, found)
    assert list(found) == (list(LADDER) if solve(puzzle).length else [])


@pytest.mark.parametrize("family", [BareStones, Stones])
def test_a_new_family_has_rivals_without_asking(family):
    puzzle = family(StonesSpec(30))
    found = entries(puzzle)
    check(puzzle, found)
    assert list(found) == list(LADDER)
    assert found[DUCKLING].path.cost > found[OWL].path.cost == solve(puzzle).cost


@pytest.mark.parametrize("name", ["bridge-and-torch", "jugs-3-5", "eight-puzzle", "hardest-eight"])
def test_the_rungs_are_near_their_marks_where_the_puzzle_allows(name):
    found = entries(load(name))
    ratios = [found[rung].path.cost / found[OWL].path.cost for rung in (RABBIT, FOX)]
    assert ratios == pytest.approx([2, 1.3], rel=0.15)


def test_the_first_rung_loses_to_a_child_who_needs_twice_par():
    assert entries(load("wolf-goat-cabbage"))[DUCKLING].path.cost > 14


def test_the_default_is_the_lowest_rung_not_beaten():
    lineup = Lineup(load("eight-puzzle"))
    for beaten, rival in [([], DUCKLING), ([DUCKLING, FOX], RABBIT), (LADDER[:3], OWL), (LADDER, OWL)]:
        assert finish(lineup.preparing_default({each.key for each in beaten})).rival is rival
    assert [lineup.next_after(rival) for rival in (DUCKLING, OWL, GHOST)] == [RABBIT, None, None]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("wolf-goat-cabbage", ["duckling", "auto", "ghost"]),
        ("five-puzzle", ["duckling", "rabbit", "auto", "dfs", "ghost"]),
    ],
)
def test_only_rivals_that_differ_are_listed(name, keys):
    lineup = Lineup(load(name))
    finish(lineup.preparing_all())
    assert [rival.key for rival in lineup.listed()] == keys


def test_any_recorded_search_can_be_one_more_rival():
    lineup, rival = Lineup(load("missionaries")), Rival("mine", "robot", "Mine", "")
    search = Search(lineup.puzzle, Options("bfs"))
    finish(search.run())
    lineup.add_recorded(rival, search)
    finish(lineup.preparing(OWL))
    assert lineup.listed()[-1] is rival
    assert (lineup.known(rival).recorded, lineup.known(rival).path.cost) == (search, 11)


def test_a_rival_that_cannot_finish_says_why_and_is_passed_over():
    lineup = Lineup(random_board(6, 6))
    assert finish(lineup.preparing_default({rung.key for rung in LADDER[:3]})).rival is FOX
    assert "Sage cannot prove" in lineup.known(OWL)
    assert lineup.next_after(FOX) is None
    assert "without finding the goal" in finish(lineup.preparing(RIVALS["bfs"]))
    assert "Bidirectional" in finish(Lineup(load("jugs-3-5")).preparing(RIVALS["bidirectional"]))


def test_an_unsolvable_puzzle_gives_its_own_reason():
    puzzle = load("fourteen-fifteen")
    assert finish(Lineup(puzzle).preparing_default([])) == puzzle.why_unsolvable()


def test_where_no_rival_is_quick_the_perfect_one_takes_its_time(monkeypatch):
    monkeypatch.setattr("statewalk.game.rivals.tuning._SECONDS", 0)
    monkeypatch.setattr("statewalk.game.rivals.lineup._SEARCH_SECONDS", 0)
    entry = finish(Lineup(load("missionaries")).preparing_default([]))
    assert (entry.rival, entry.path.cost) == (OWL, 11)


def test_every_opponent_in_the_records_has_a_name():
    assert [rival_name(key) for key in ("auto", "astar", "from-later")] == ["Sage", "A*", "from-later"]
