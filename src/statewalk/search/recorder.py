"""Writes a trace. It stands between an algorithm and its frontier, so the algorithm need not know of it."""

from statewalk.search.frontiers import Frontier
from statewalk.search.problem import NOT_RECORDED, Node, Problem
from statewalk.search.trace import NO_PARENT, Fate, Iteration, Trace


class Recorder(Frontier):
    def __init__(self, frontier: Frontier, problem: Problem, trace: Trace, records_h: bool) -> None:
        self._frontier = frontier
        self._problem = problem
        self._trace = trace
        self._records_h = records_h
        self._expanded = 0  # the problem's count when the last node was taken

    def add(self, node: Node) -> None:
        self._write_node(node)
        if key := self._frontier.add(node):
            self._trace.priorities.append(key[0])
            self._trace.tie_breaks.append(key[1])

    def pop(self) -> Node:
        trace, node = self._trace, self._frontier.pop()
        trace.taken.append(node.number)
        trace.nodes_before.append(len(trace.states))
        trace.generated_before.append(self._problem.generated)
        return node

    def __len__(self) -> int:
        return len(self._frontier)

    def end_step(self) -> None:
        """The algorithm has paused, so it has either expanded the node that it took, or passed over it."""
        if self._problem.expanded > self._expanded:
            self._expanded = self._problem.expanded
            self._trace.fates.append(Fate.EXPANDED)
        else:
            self._trace.fates.append(Fate.STALE if self._problem.bound is None else Fate.CUT_OFF)

    def end_at(self, node: Node, *met: Node) -> None:
        """The algorithm has returned a goal node, or the two nodes where its searches met."""
        if node.number == NOT_RECORDED:  # a child that never joined the frontier
            self.end_step()
            self._write_node(node)
            self._trace.stopped_at_child = True
        else:
            self._trace.fates.append(Fate.GOAL)
        self._trace.ends = tuple(end.number for end in (node, *met))

    def _write_node(self, node: Node) -> None:
        trace = self._trace
        node.number = len(trace.states)
        if node.parents:
            parent = node.parents[0].number
            if trace.backward:
                trace.backward.append(trace.backward[parent])
        else:
            parent = NO_PARENT
            self._write_root(node)
        trace.states.append(node.state)
        trace.moves.append(node.move)
        try:
            trace.costs.append(node.g)
        except TypeError:  # the first decimal. An array would forget its digits, so a list takes over
            trace.costs = [*trace.costs, node.g]
        trace.depths.append(node.depth)
        if self._records_h:
            trace.estimates.append(self._problem.h(node))
        trace.parents.append(parent)  # last, because readers take its length for the number of whole rows

    def _write_root(self, root: Node) -> None:
        trace = self._trace
        if self._frontier:  # a second root beside the first is the goal's
            trace.backward = bytearray([False, True])
        else:
            trace.iterations.append(Iteration(root.number, len(trace.taken), self._problem.bound))
