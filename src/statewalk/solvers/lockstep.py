"""A few searches of one puzzle side by side, with the count of expansions as their common clock."""

import re
from array import array
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from statewalk.search.methods import METHODS
from statewalk.search.options import (
    CHILD_ORDERS,
    DUPLICATE_CHECKS,
    GOAL_TESTS,
    MARKS,
    Options,
    check_choice,
)
from statewalk.search.presets import PRESETS
from statewalk.search.puzzle import Puzzle
from statewalk.search.replay import START, Moment, Replay
from statewalk.search.result import Result
from statewalk.search.run import NodeBudget, Search
from statewalk.search.trace import Fate
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

MOST_SIDE_BY_SIDE = 4
USUAL_PAIR = ("bfs", "dfs")

_OTHER_OPPONENTS = ("ucs", "astar", "greedy", "iddfs")  # for BFS, where DFS does much the same
_TRIAL_EXPANSIONS = 300
_TELLING_RATIO, _TELLING_GAP = 1.5, 5  # between two searches' expansions


class ComparedSearch:
    """One of the searches. Another thread may ask about its first `expanded` expansions while it runs."""

    def __init__(self, puzzle: Puzzle, options: Options, budget: NodeBudget | None = None) -> None:
        options.heuristic_for(puzzle)
        self.options, self.method = options, options.method
        self.obstacle = self.method.obstacle(puzzle) or options.lacks()  # why it cannot run
        self.replay = None if self.obstacle else Replay(Search(puzzle, options, budget=budget))
        self.is_over = self.replay is None
        self._expanding_steps = array("I")  # the other steps skip a node, cut it off or find the goal

    @property
    def expanded(self) -> int:
        return len(self._expanding_steps)

    @property
    def result(self) -> Result | None:
        """None until it is over, or if it cannot run."""
        return self.replay.search.result if self.replay and self.is_over else None

    @property
    def was_over_budget(self) -> bool:
        return self.replay is not None and self.replay.search.was_over_budget

    def is_over_by(self, expansions: int) -> bool:
        return self.is_over and expansions >= self.expanded

    def moment(self, expansions: int) -> Moment:
        """Just after so many expansions; or its end, if that came first."""
        assert self.replay
        if self.is_over_by(expansions):
            return self.replay.latest()
        return self.replay.end_of(self._expanding_steps[expansions - 1]) if expansions else START

    def run(self, expansions: int | None) -> Work[None]:
        assert self.replay
        search, seen = self.replay.search, 0
        with closing(search.run(expansions)) as work:
            while not self.is_over:
                progress = next(work, None)
                fates = enumerate(search.trace.fates[seen : search.steps], seen)
                self._expanding_steps.extend([step for step, fate in fates if fate == Fate.EXPANDED])
                seen = search.steps
                self.is_over = not progress
                yield Progress(_("Searching"), self.expanded)


class Lockstep:
    def __init__(self, puzzle: Puzzle, lineup: Sequence[Options]) -> None:
        budget = NodeBudget(share=0.5)  # their pictures need as much memory again
        self.searches = [ComparedSearch(puzzle, options, budget) for options in lineup]

    @property
    def is_over(self) -> bool:
        return all(search.is_over for search in self.searches)

    @property
    def last(self) -> int:
        """The most expansions after which every search can be shown."""
        running = [search.expanded for search in self.searches if not search.is_over]
        return min(running) if running else max(search.expanded for search in self.searches)

    def finishes(self) -> list[int]:
        return sorted({search.expanded for search in self.searches if search.is_over})

    def doublings(self) -> list[int]:
        """0, 1, 2, 4, 8… expansions, and each count at which a search finishes."""
        last = self.last
        stops = {0, last, *self.finishes(), *(2**power for power in range(last.bit_length()))}
        return sorted(stop for stop in stops if stop <= last)

    def run(self, expansions: int | None = None) -> Work[None]:
        """The search that is furthest behind goes next, so that `last` grows from the first moment."""
        running = {search: search.run(expansions) for search in self.searches if not search.is_over}
        try:
            while running:
                search = min(running, key=lambda each: each.expanded)
                next(running[search])
                if search.is_over:
                    running.pop(search).close()
                yield Progress(_("Searching"), self.last)
        finally:
            for work in running.values():
                work.close()


def choosing_pair(puzzle: Puzzle, shared: Options) -> Work[tuple[str, str]]:
    """BFS, and the first search that finds an answer of another cost, or does clearly more or less work."""

    def trial(algorithm: str) -> Work[ComparedSearch]:
        search = ComparedSearch(puzzle, replace(shared, algorithm=algorithm, heuristic=None))
        if search.replay:
            yield from search.run(_TRIAL_EXPANSIONS)
        return search

    first, usual = USUAL_PAIR
    bfs = yield from trial(first)
    if not (bfs.result and bfs.result.path):  # on a large puzzle, BFS and DFS are far apart
        return USUAL_PAIR
    for algorithm in (usual, *_OTHER_OPPONENTS):
        other = yield from trial(algorithm)
        if other.result:
            fewer, more = sorted((bfs.expanded, other.expanded))
            if other.result.cost != bfs.result.cost or more > max(
                fewer * _TELLING_RATIO, fewer + _TELLING_GAP
            ):
                return first, algorithm
    return USUAL_PAIR


def lineup_from(text: str, puzzle: Puzzle, shared: Options) -> list[Options]:
    """Reads "astar:misplaced,dfs:push,dls:4". After a colon comes a heuristic, or a switch's setting."""
    items = [item for item in re.split(r"[,\s]+", re.sub(r"\s*:\s*", ":", text.lower())) if item]
    if items == ["auto"]:
        items = list(USUAL_PAIR)
    if not 1 <= len(items) <= MOST_SIDE_BY_SIDE:
        raise StatewalkError(_("Name one to four searches, such as bfs,dfs,astar."))
    return [_options_from(*item.split(":"), puzzle=puzzle, shared=shared) for item in items]


def _options_from(algorithm: str, *words: str, puzzle: Puzzle, shared: Options) -> Options:
    check_choice("algorithm", algorithm, tuple(METHODS))
    method = METHODS[algorithm]
    settings = {
        "heuristic": tuple(puzzle.heuristics()),
        "goal_test": GOAL_TESTS,
        "duplicates": DUPLICATE_CHECKS,
        "ties": method.tie_breaks,
        "mark": MARKS,
        "children": CHILD_ORDERS,
    }
    fields = {word: field for field in method.switches for word in settings.get(field, ())}
    fields |= dict.fromkeys(PRESETS, "preset")
    changes: dict[str, Any] = {}
    for word in words:
        if "depth" in method.switches and re.fullmatch(r"\d{1,9}", word):
            changes["depth"] = int(word)
        elif "weight" in method.switches and re.fullmatch(r"\d*\.?\d+", word):
            changes["weight"] = float(word)
        else:
            check_choice(algorithm, word, tuple(fields))
            changes[fields[word]] = word
    search = replace(shared, algorithm=algorithm, **changes)
    if lack := search.lacks():
        raise StatewalkError(lack)
    return search
