"""The record of a search. It only grows, so another thread can read its earlier part while the search runs.

It has a row for each node that joined the frontier, and a row for each step, which takes one node off the
frontier. The rows are stored as columns of plain numbers, which need little memory and which NumPy can read.
Dropped children are not stored, because asking the puzzle again gives them back (see replay.py).

Nothing here depends on the algorithm. Nodes may be taken in any order, and any state may have many nodes.
"""

from array import array
from collections.abc import Callable, MutableSequence
from enum import IntEnum
from typing import NamedTuple

from statewalk.search.puzzle import State
from statewalk.search.result import Path
from statewalk.support.exact import Cost

NO_PARENT = 2**32 - 1  # the columns are unsigned


class Fate(IntEnum):
    """What became of a node that was taken off the frontier."""

    EXPANDED = 0
    GOAL = 1
    STALE = 2  # its state had been dealt with by another path while it waited
    CUT_OFF = 3  # it lay at or past this iteration's bound


class Iteration(NamedTuple):
    root: int
    first_step: int
    bound: float | None = None


class Trace:
    def __init__(self, child_order: Callable[[State], str] | None = None) -> None:
        self.child_order = child_order  # sorts a node's children, in place of the puzzle's order of moves
        self.iterations: list[Iteration] = []
        self.ends: tuple[int, ...] = ()  # the goal node, or the two nodes where the searches met
        self.stopped_at_child = False  # then the last node never joined the frontier

        # One entry for each node.
        self.states: list[State] = []
        self.moves: list[str] = []
        self.costs: MutableSequence[Cost] = array("Q")  # type: ignore[assignment]  # g
        self.depths = array("I")
        self.parents = array("I")
        self.estimates: list[float] = []  # h; empty unless the search uses a heuristic
        self.priorities = array("d")  # this and the next are its key; empty if the frontier gives none
        self.tie_breaks: list[float | str] = []
        self.backward = bytearray()  # whether it is in the goal's tree; empty unless there is one

        # One entry for each step.
        self.taken = array("I")
        self.fates = bytearray()
        self.nodes_before = array("I")
        self.generated_before = array("Q")

        # The rule-breaking moves tried before each expansion; only a search that counts them adds to it.
        self.refused_before = array("Q", [0])

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        nodes = []
        while node != NO_PARENT:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def expanded_states(self) -> list[State]:
        """The state of each expanded node, in order. Nodes that were skipped are left out."""
        steps = zip(self.taken, self.fates, strict=True)
        return [self.states[node] for node, fate in steps if fate == Fate.EXPANDED]

    def path_to(self, node: int) -> Path:
        nodes = self.lineage(node)
        return Path(
            tuple(self.states[n] for n in nodes),
            tuple(self.moves[n] for n in nodes[1:]),
            tuple(self.costs[n] for n in nodes),
        )
