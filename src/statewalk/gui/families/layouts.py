"""Chooses the layout that shows a puzzle's states, for the modes, the handouts and the thumbnails."""

from collections.abc import Callable
from functools import partial

from statewalk.gui.families.registry import view_of
from statewalk.gui.view.disc import SearchDisc, StateDisc, arranging_states
from statewalk.gui.view.graph import GraphLayout, graphing
from statewalk.gui.view.layout import Layout
from statewalk.gui.view.tokens import LabelledTokens
from statewalk.gui.view.tree import TreeLayout
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import STATE_LIMIT
from statewalk.search.puzzle import Puzzle, State
from statewalk.search.statemap import StateMap
from statewalk.solvers.maps import mapping
from statewalk.support.errors import LimitReached
from statewalk.support.work import Work

LayoutMaker = Callable[
    [LabelledTokens], Layout
]  # the slow work is done, so it can quickly make one for each view

_MOST_IN_A_GRAPH = 200  # states; more would be specks
_MOST_IN_A_PLANNED_GRAPH = 600  # where the family gives them places, which mean something even as specks
_MOST_LISTED = 200_000  # a search's picture is not worth a longer wait
_REMEMBERED = 2

_recent: list[tuple[tuple[object, State, int], LayoutMaker]] = []


def choosing_layout(puzzle: Puzzle, limit: int = STATE_LIMIT) -> Work[LayoutMaker]:
    """For searches from the puzzle's start. Past `limit` states, each search is drawn as its own tree."""
    limit = min(limit, _MOST_LISTED)
    # A puzzle begun from another state is a shallow copy, so it shares its spec with the original.
    rules = getattr(puzzle, "spec", puzzle)
    for (known_rules, *known), maker in tuple(_recent):
        if known_rules is rules and known == [puzzle.start, limit]:
            return maker
    try:
        maker = family_map_of(puzzle) or (yield from choosing_map_layout((yield from mapping(puzzle, limit))))
    except LimitReached:
        maker = SearchDisc
    _recent[:] = [((rules, puzzle.start, limit), maker), *_recent][:_REMEMBERED]
    return maker


def choosing_comparison_layout(puzzle: Puzzle, view: str | None) -> Work[LayoutMaker]:
    """For searches side by side: trees if `view` is "tree", and otherwise the state space."""
    return tree_with_frontier if view == "tree" else (yield from choosing_layout(puzzle))


def tree_with_frontier(tokens: LabelledTokens) -> Layout:
    return TreeLayout(tokens, with_frontier=True)


def choosing_map_layout(state_map: StateMap) -> Work[LayoutMaker]:
    """For a puzzle whose states are all known."""
    if maker := family_map_of(state_map.puzzle):
        return maker
    if is_small(state_map):
        return partial(GraphLayout, (yield from graphing(state_map)))
    return partial(StateDisc, (yield from arranging_states(state_map)))


def family_map_of(puzzle: Puzzle) -> LayoutMaker | None:
    make = view_of(puzzle.kind).map_layout if isinstance(puzzle, PuzzleModel) else None
    return (lambda _tokens: make(puzzle)) if make else None


def is_small(state_map: StateMap) -> bool:
    """Whether every state can have its own token, rather than a dot."""
    has_plan = isinstance(state_map.puzzle, PuzzleModel) and state_map.puzzle.map_plan() is not None
    return state_map.size <= (_MOST_IN_A_PLANNED_GRAPH if has_plan else _MOST_IN_A_GRAPH)
