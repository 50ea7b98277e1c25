"""Several algorithms on one puzzle.

Each first gets a short turn, so that a slow one does not hold up the quick ones. Those that are left then run
one at a time, so that together they need little more memory than the largest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.puzzle import Puzzle
from statewalk.search.result import Result
from statewalk.search.run import NodeBudget, Search
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

FIRST_TURN = 50_000  # nodes generated


@dataclass(eq=False)
class Contender:
    """One algorithm's figures so far. Another thread may read them while they grow."""

    options: Options
    obstacle: str | None = None  # why it cannot run on this puzzle
    result: Result | None = None
    expanded: int = 0
    generated: int = 0
    peak_frontier: int = 0
    seconds: float = 0.0

    @property
    def length(self) -> int:
        return (self.result and self.result.length) or 0


class Comparison:
    def __init__(
        self,
        puzzle: Puzzle,
        options: Options,
        algorithms: Sequence[str] | None = None,
        budget: NodeBudget | None = None,
    ) -> None:
        options.heuristic_for(puzzle)
        self._puzzle, self._budget = puzzle, budget
        self.entries = [
            Contender(replace(options, algorithm=name), METHODS[name].obstacle(puzzle) or options.lacks(name))
            for name in (options.usable_algorithms() if algorithms is None else algorithms)
        ]

    def run(self) -> Work[list[Contender]]:
        searches = {entry: self._searching(entry) for entry in self.entries if not entry.obstacle}
        for most_generated in (FIRST_TURN, inf):
            for entry, search in searches.items():
                while not entry.result and entry.generated < most_generated:
                    next(search, None)
                    yield Progress(_("Comparing"), sum(bool(each.result) for each in searches), len(searches))
        return self.entries

    def _searching(self, entry: Contender) -> Work[None]:
        if reason := self._puzzle.why_unsolvable():
            entry.result = Result(self._puzzle, entry.options.algorithm, "unsolvable", reason=reason)
            return
        search = Search(self._puzzle, entry.options, for_replay=False, needs_path=False, budget=self._budget)
        for progress in search.run():
            _copy_figures(search, entry)
            yield progress
        _copy_figures(search, entry)
        entry.result = search.result


def _copy_figures(search: Search, entry: Contender) -> None:
    entry.expanded, entry.generated = search.expanded, search.generated
    entry.peak_frontier, entry.seconds = search.peak_frontier, search.seconds
