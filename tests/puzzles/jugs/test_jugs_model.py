from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statewalk import IllegalMove, load, solve
from statewalk.puzzles.jugs import JugsPuzzle, JugsSpec
from statewalk.search.statemap import ExploredMap
from statewalk.support.work import finish


def test_moves_are_fills_then_empties_then_pours():
    puzzle = load("jugs:8,5:start=1,1:goal=4")
    moves = [move for move, _child, _cost in puzzle.successors(puzzle.start)]
    assert moves == ["fill 1", "fill 2", "empty 1", "empty 2", "pour 1 2", "pour 2 1"]


@pytest.mark.parametrize(
    ("code", "move", "objection"),
    [
        ("jugs:8,5:goal=4", "pour 1 2", "The 8-litre jug is empty."),
        ("jugs:8,5:start=1,5:goal=4", "pour 1 2", "The 5-litre jug is already full."),
        ("jugs:5,5:goal=4", "empty 2", "Jug 2 is empty."),
        ("jugs:8,5:goal=4:tap=no", "fill 2", "no tap"),
    ],
)
def test_objections(code, move, objection):
    with pytest.raises(IllegalMove, match=objection):
        load(code).replay([move])


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("jugs:2,6:goal=5", "common divisor, 2"),
        ("jugs:3,5:goal=6", "capacity is only 5 litres"),
        ("jugs:3,5:total=9", "capacity is only 8 litres"),
        ("jugs:8,5,3:goal=4,3,0:tap=no", "keeps the total at 8 litres"),
    ],
)
def test_why_there_is_no_solution(code, reason):
    assert reason in load(code).why_unsolvable()


def test_the_aim_leaves_out_jugs_that_do_not_matter():
    assert load("jugs:8,5:goal=_,4").aim() == "Leave 4 litres in the 5-litre jug."


@st.composite
def small_jugs(draw):
    capacities = tuple(draw(st.lists(st.integers(1, 8), min_size=1, max_size=3)))
    start = tuple(draw(st.integers(0, capacity)) for capacity in capacities)
    each = st.tuples(*[st.integers(0, 8) | st.just("_")] * len(capacities))
    goal = draw(st.none() | st.integers(0, 9) | each)
    total = draw(st.integers(0, 20)) if goal is None else None
    tap, cost = draw(st.booleans()), draw(st.sampled_from(["moves", "water", "poured"]))
    return JugsPuzzle(JugsSpec(capacities, start, goal, total, tap, cost))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(small_jugs())
def test_proofs_and_heuristics_agree_with_brute_force(puzzle):
    states = finish(ExploredMap(puzzle).explore(1000)).states()
    if puzzle.why_unsolvable():
        assert not any(map(puzzle.is_goal, states))
    h = next(iter(puzzle.heuristics().values()))
    for state in states:
        assert not (puzzle.is_goal(state) and h(state))
        assert all(h(state) <= cost + h(child) for _move, child, cost in puzzle.successors(state))


def test_poured_counts_every_litre_that_moves():
    puzzle = load("jugs:3,7,10:start=0,0,10:goal=5:tap=no:cost=poured")
    assert {solve(puzzle, name).cost for name in ("auto", "ucs", "astar", "idastar")} == {28}
    assert load(puzzle.code()).spec == puzzle.spec
    assert [cost for _, _, cost in load("jugs:3,5:goal=4:cost=poured").successors((2, 4))] == [
        1,
        1,
        2,
        4,
        1,
        1,
    ]


@pytest.mark.parametrize("code", ["jugs:3,7,10:goal=0,5,5:tap=no", "jugs:4,7,10:goal=2:tap=no"])
def test_an_assumed_start_is_named_when_there_is_no_solution(code):
    assert "assumed" in (reason := solve(load(code)).reason) and "start=0,0,10" in reason
    assert solve(load(f"{code}:start=0,0,10")).outcome == "solved"
    assert "assumed" not in solve(load(f"{code}:start=3,0,0".replace("goal=2", "goal=5"))).reason


def test_every_difficulty_offered_for_jugs_can_be_made():
    puzzle = load("jugs-8-5")
    for moves in range(1, puzzle.most_shuffle_moves + 1):
        assert solve(finish(puzzle.making_shuffled(moves, Random(moves))).puzzle).length == moves
