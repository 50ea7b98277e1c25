"""What a picture shows: a search at one moment, or the map of all states. Nothing here knows about Qt.

A snapshot reads only the trace, so it holds for any search, whatever order it took its nodes in.
A picture of states numbers them from 0, and calls those numbers places.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from statewalk.search.puzzle import State
from statewalk.search.replay import Moment, Replay
from statewalk.search.result import Path
from statewalk.search.statemap import NOWHERE, Numbers, StateMap
from statewalk.search.trace import NO_PARENT, Fate, Trace
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

_LOOKED_UP_AT_ONCE = 32_768  # nodes between two reports of progress


class Status(IntEnum):
    UNREACHED = 0
    SKIPPED = 1  # taken off the frontier, but not expanded
    FRONTIER = 2
    GOAL = 3
    EXPANDED = 4
    CURRENT = 5


class StateSummary(NamedTuple):
    """Each array has one entry for each place."""

    status: NDArray[np.uint8]
    order: Numbers  # which expansion of this iteration was the state's last, from 1; or 0
    node: Numbers  # the node that stands for the state, or NOWHERE
    parent: Numbers  # the place of that node's parent, or NOWHERE


class SearchSnapshot:
    """One iteration of a search, as far as `moment`."""

    def __init__(self, replay: Replay, moment: Moment) -> None:
        self.replay, self.trace, self.moment = replay, replay.trace, moment
        self.nodes = replay.nodes(moment)
        result = replay.search.result if replay.is_end(moment) else None
        is_finished = result is not None and result.outcome != "limit"  # and not merely stopped
        self.current = None if is_finished else replay.current(moment)
        self.children = range(0) if self.current is None else replay.kept(moment.step, moment)
        self.ends = self.trace.ends if is_finished else ()  # the goal, or the nodes where two searches met
        self._nodes_of_states: dict[State, int | None] = {}

    # Nodes

    def step_of(self, node: int) -> int | None:
        """The step that took a node off the frontier, or None while it waits."""
        step = int(self._steps[node - self.nodes.start])
        return None if step < 0 else step

    def status(self, node: int) -> Status:
        step = self.step_of(node)
        if step is None:
            return Status.FRONTIER
        if node in self.ends:
            return Status.GOAL
        if node == self.current:
            return Status.CURRENT
        return Status.EXPANDED if self.trace.fates[step] == Fate.EXPANDED else Status.SKIPPED

    def order(self, node: int) -> int:
        """Which expansion of this iteration was the node's, from 1; or 0 if it has not been expanded."""
        step, first = self.step_of(node), self.replay.iteration(self.moment).first_step
        if step is None or (self.trace.taken[step], self.trace.fates[step]) != (node, Fate.EXPANDED):
            return 0
        return self.trace.fates.count(Fate.EXPANDED, first, step + 1)

    def path_to(self, node: int, longest: int) -> list[int]:
        """The nodes from the root to this one. A path of more than `longest` nodes loses its beginning."""
        path: list[int] = []
        while node != NO_PARENT and len(path) < longest:
            path.append(node)
            node = self.trace.parents[node]
        return path[::-1]

    def first_moves_to(self, node: int, count: int) -> list[int]:
        """The root and the next `count` nodes of the path to this one."""
        if self.trace.depths[node] > count:
            # A deep search has often gone on from only one node at that depth, which saves a long climb.
            depths = np.frombuffer(self.trace.depths[self.nodes.start : self.nodes.stop], np.int32)
            if len(ancestors := np.unique(self._parents[depths == count + 1])) == 1:
                node = self.nodes.start + int(ancestors[0])
        return self.trace.lineage(node)[: count + 1]

    def paths(self, longest: int) -> list[list[int]]:
        """The path to the current node; or the solution, in two halves if two searches met."""
        tips = self.ends or ([] if self.current is None else [self.current])
        return [self.path_to(node, longest) for node in tips]

    # States

    def by_place(self, places: Numbers, size: int) -> StateSummary:
        """Sum up the nodes by state. `places` has each node's place, which is below `size` or NOWHERE.

        A state takes its status from the node that stands for it. That is the first of these that it has:
        the goal or the current node; its cheapest open node; its last expanded node; its last skipped node.
        A waiting node is open unless its state has been expanded. It then reopens the state only if it was
        found since, by a cheaper path.
        """
        root, where_of = self.nodes.start, places.astype(np.intp).take  # NumPy is quickest with this type
        # The spare last entry takes the writes to NOWHERE, which is -1.
        status, order = np.zeros(size + 1, np.uint8), np.zeros(size + 1, np.int32)
        chosen = np.full(size + 1, NOWHERE, np.int32)

        def choose(nodes: NDArray[np.intp], wanted: Status) -> NDArray[np.intp]:
            where = where_of(nodes)
            status[where], chosen[where] = wanted.value, nodes + root  # of repeats, NumPy keeps the last
            return where

        taken, is_expanded = self._taken
        choose(taken[~is_expanded], Status.SKIPPED)
        where = choose(taken[is_expanded], Status.EXPANDED)
        order[where] = np.arange(1, len(where) + 1)

        waiting = np.flatnonzero(self._steps < 0)
        was_expanded = order.take(where_of(waiting)) > 0
        again = waiting[was_expanded]
        earlier = chosen.take(where_of(again)) - root
        is_later = self._steps.take(self._parents[again], mode="clip") >= self._steps[earlier]
        is_cheaper = self._costs[again] < self._costs[earlier]
        open_nodes = np.append(waiting[~was_expanded], again[is_later & is_cheaper])
        where = choose(open_nodes, Status.FRONTIER)
        is_shared = np.isin(where, where[chosen.take(where) != open_nodes + root])
        rivals = open_nodes[is_shared]
        choose(rivals[np.argsort(-self._costs[rivals], kind="stable")], Status.FRONTIER)  # the cheapest last

        if self.current is not None:
            choose(np.array([self.current - root]), Status.CURRENT)
        choose(np.array(self.ends[::-1], np.intp) - root, Status.GOAL)

        reached, parent = np.flatnonzero(chosen[:-1] != NOWHERE), np.full(size, NOWHERE, np.int32)
        above = self._parents.take(chosen.take(reached) - root)
        parent[reached] = np.where(above < 0, NOWHERE, places.take(above, mode="clip"))
        return StateSummary(status[:-1], order[:-1], chosen[:-1], parent)

    def node_of(self, state: State) -> int | None:
        """The node that stands for a state, or None if the search has not reached it."""
        if state not in self._nodes_of_states:
            places, node = np.full(len(self.nodes), NOWHERE, np.int32), self.nodes.start - 1
            with suppress(ValueError):  # there are no more
                while True:
                    node = self.trace.states.index(state, node + 1, self.nodes.stop)
                    places[node - self.nodes.start] = 0
            node = int(self.by_place(places, 1).node[0])
            self._nodes_of_states[state] = None if node == NOWHERE else node
        return self._nodes_of_states[state]

    # These arrays count nodes from the iteration's root. Each is made from a slice of the trace, which is a
    # copy, so the solver's thread can go on appending.

    @cached_property
    def _steps(self) -> NDArray[np.intp]:
        return self.replay.taken_at(self.moment)

    @cached_property
    def _taken(self) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The nodes that have left the frontier, in order, and whether each was expanded."""
        steps = slice(self.replay.iteration(self.moment).first_step, self.moment.step + 1)
        taken = np.array(self.trace.taken[steps], np.intp) - self.nodes.start
        return taken, np.frombuffer(self.trace.fates[steps], np.uint8) == Fate.EXPANDED.value

    @cached_property
    def _parents(self) -> Numbers:
        """Negative for a root."""
        parents = self.trace.parents[self.nodes.start : self.nodes.stop]
        return np.frombuffer(parents, np.int32) - self.nodes.start

    @cached_property
    def _costs(self) -> NDArray[np.float64]:
        return np.array(self.trace.costs[self.nodes.start : self.nodes.stop], float)


class MapSnapshot(NamedTuple):
    """All of a puzzle's states with their distances to the goal, as Map shows them."""

    state_map: StateMap
    walked: Path | None = None  # the player's moves
    highlighted: range | None = None  # states this many moves from the goal stand out


Snapshot: TypeAlias = SearchSnapshot | MapSnapshot


class NodePlaces:
    """Looks up the place of each node's state, and remembers it for the search's other moments."""

    def __init__(self) -> None:
        # The trace, the iteration's root and the places. One assignment replaces all three, on any thread.
        self._known: tuple[Trace | None, int, Numbers] = None, 0, np.empty(0, np.int32)

    def backlog(self, snapshot: SearchSnapshot) -> int:
        """How many nodes are still to be looked up."""
        return len(snapshot.nodes) - len(self._known_for(snapshot))

    def looking_up(
        self, snapshot: SearchSnapshot, numbers_of: Callable[[Sequence[State]], Numbers]
    ) -> Work[Numbers]:
        nodes, parts = snapshot.nodes, [self._known_for(snapshot)]
        if len(parts[0]) == len(nodes):
            return parts[0]
        for first in range(nodes.start + len(parts[0]), nodes.stop, _LOOKED_UP_AT_ONCE):
            states = snapshot.trace.states[first : min(nodes.stop, first + _LOOKED_UP_AT_ONCE)]
            parts.append(numbers_of(states))
            yield Progress(_("Mapping"), first - nodes.start, len(nodes))
        places = np.concatenate(parts)
        self._known = snapshot.trace, nodes.start, places
        return places

    def _known_for(self, snapshot: SearchSnapshot) -> Numbers:
        trace, root, places = self._known
        is_same = trace is snapshot.trace and root == snapshot.nodes.start
        return places[: len(snapshot.nodes) if is_same else 0]
