"""What a learner is asked to do, and the actions with which they do it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.solvers.heuristic_file import names_a_file
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import finish

# The parts of the work. The program does those that are not the learner's.
Part = Literal["take", "children", "duplicates", "numbers", "path"]
EVERYTHING: tuple[Part, ...] = get_args(Part)

MOST_EXPANSIONS = 100
_SPARE_EXPANSIONS = 10
_MOST_CHILDREN = 40


class Action(NamedTuple):
    """One thing that a learner does. Nodes are numbered as in the trace, from 0.

    take NODE      takes a node from the frontier
    move MOVE      makes a child of that node
    cross MOVE     crosses that child out as a duplicate, or restores it
    done           ends the expansion
    skip           passes over the node instead of expanding it
    number TEXT    gives the g, h or f that is asked for
    parent NODE    follows a link back from the goal
    show           has the program do the next action
    """

    kind: Literal["take", "move", "cross", "done", "skip", "number", "parent", "show"]
    value: int | str = ""


@dataclass(frozen=True)
class Exercise:
    """The task, without its answer. A search that cannot be done by hand on this puzzle is refused."""

    puzzle: PuzzleModel
    options: Options
    parts: tuple[Part, ...] = EVERYTHING
    fixed_order: bool = False  # children must be made in the search's own order
    corrections: bool = True  # a slip is explained and taken back; otherwise it stands
    expansions: int | None = None  # None for the whole search
    title: str = ""
    due: str = ""
    student: str = ""
    student_id: str = ""

    def __post_init__(self) -> None:
        if self.options.algorithm not in algorithms_by_hand():
            message = _("Choose a search with one frontier to do by hand: {choices}.")
            raise StatewalkError(message.format(choices=", ".join(algorithms_by_hand())))
        if names_a_file(self.options.heuristic):
            raise StatewalkError(_("An exercise never runs Python. Name one of the puzzle’s own heuristics."))
        if self.expansions is not None and not 1 <= self.expansions <= MOST_EXPANSIONS:
            message = _("An exercise can have from 1 to {limit} expansions.")
            raise StatewalkError(message.format(limit=MOST_EXPANSIONS))
        counts = [*self._own_search.trace.generated_before, self._own_search.generated]
        if any(after - before > _MOST_CHILDREN for before, after in pairwise(counts)):
            message = _("A node of this search has more than {limit} children: too many to do by hand.")
            raise StatewalkError(message.format(limit=_MOST_CHILDREN))

    @cached_property
    def _own_search(self) -> Search:
        search = Search(self.puzzle, self.options)
        finish(search.run(self.expansions or MOST_EXPANSIONS))
        return search

    @property
    def usual_expansions(self) -> int:
        """The expansions in the program's own search. Another order of children may take more or fewer."""
        return self._own_search.expanded

    @property
    def most_expansions(self) -> int:
        """Where an attempt ends, if it has not found the goal. After a slip, it might never find it."""
        return self.expansions or min(MOST_EXPANSIONS, 2 * self.usual_expansions + _SPARE_EXPANSIONS)


def algorithms_by_hand() -> tuple[str, ...]:
    return tuple(name for name, method in METHODS.items() if not method.two_way)
