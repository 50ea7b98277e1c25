import tracemalloc
from dataclasses import replace
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statewalk import load, solve
from statewalk.search.methods import METHODS
from statewalk.search.options import (
    CHILD_ORDERS,
    DUPLICATE_CHECKS,
    GOAL_TESTS,
    MARKS,
    TIE_BREAKS,
    Options,
    ShuffledOptions,
)
from statewalk.search.presets import PRESETS
from statewalk.search.puzzle import Puzzle
from statewalk.search.run import Search
from statewalk.support.work import finish
from tests.tools.strategies import puzzles

FAR = "tiles:0,15,14,13/12,11,10,9/8,7,6,5/4,3,2,1"
figures = attrgetter(
    "outcome", "reason", "optimal", "length", "cost", "expanded", "generated", "peak_frontier"
)


def either(choices):
    return st.sampled_from([None, *choices])


switches = st.fixed_dictionaries(
    {
        "preset": st.sampled_from(list(PRESETS)),
        "goal_test": either(GOAL_TESTS),
        "duplicates": either(DUPLICATE_CHECKS),
        "ties": either(TIE_BREAKS),
        "mark": either(MARKS),
        "children": either(CHILD_ORDERS),
        "weight": st.sampled_from([1, 1.5]),
        "depth": st.integers(0, 12),
        "limit": st.sampled_from([1, 7, 60, 600]),
    }
)


def assert_same_without_a_trace(puzzle, options):
    whole, short = (Search(puzzle, options, for_replay=kept) for kept in (True, False))
    expected, found = finish(whole.run()), finish(short.run())
    assert replace(found, seconds=0, puzzle=None) == replace(expected, seconds=0, puzzle=None)
    assert (found.states, short.steps, short.was_stopped) == (expected.states, whole.steps, whole.was_stopped)
    without_path = finish(Search(puzzle, options, for_replay=False, needs_path=False).run())
    assert figures(without_path) == figures(expected)


@settings(max_examples=120)
@given(puzzles, switches)
def test_every_result_and_count_is_that_of_the_traced_search(puzzle, chosen):
    for name, method in METHODS.items():
        if not method.obstacle(puzzle):
            assert_same_without_a_trace(puzzle, Options(name, **chosen))
    assert_same_without_a_trace(puzzle, ShuffledOptions("dfs", **chosen, seed=3))


class Halving(Puzzle):
    """Every move has the same name."""

    start = 1

    def is_goal(self, state):
        return state == 45

    def successors(self, state):
        return [("go", child, 1) for child in (state // 2, 2 * state, 2 * state + 1) if 0 < child < 64]


def test_moves_that_share_a_name_are_not_mistaken_for_each_other():
    assert_same_without_a_trace(Halving(), Options("dfs"))


@pytest.mark.parametrize("algorithm", ["iddfs", "idastar", "dls"])
def test_a_bounded_search_needs_almost_no_memory(algorithm):
    puzzle = load(FAR)
    solve(puzzle, algorithm, depth=30, limit=1)
    tracemalloc.start()
    try:
        assert solve(puzzle, algorithm, depth=30, limit=5_000).expanded == 5_000
        assert tracemalloc.get_traced_memory()[1] < 100_000  # their traces take about a million bytes
    finally:
        tracemalloc.stop()


def test_a_path_of_any_depth_is_freed_without_recursion():
    assert solve(load(FAR), "dfs", limit=150_000).expanded == 150_000
