"""The frontier holds the nodes that wait to be expanded. Its kind decides which of them is next."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Any

from statewalk.search.problem import Node

TieBreak = Callable[[Node, int], float | str]  # of a node, and of how many were added before it
Key = tuple[float, float | str]  # a priority and a tie-break. The least key goes first, and then the oldest


class Frontier(ABC):
    @abstractmethod
    def add(self, node: Node) -> Key | None:
        """Returns the node's key, so that a trace can list the frontier in order.

        Nodes with no key are listed in the order in which they were later taken, and then by age.
        """

    @abstractmethod
    def pop(self) -> Node: ...

    @abstractmethod
    def __len__(self) -> int: ...


class Queue(deque[Node], Frontier):
    """First in, first out."""

    add = deque.append  # type: ignore[assignment]
    pop = deque.popleft  # type: ignore[assignment]


class Stack(Frontier):
    """Last in, first out. One node's children go on together, with the least by `tie_break` on top."""

    def __init__(self, tie_break: TieBreak) -> None:
        self._tie_break = tie_break
        self._nodes: list[Node] = []
        self._children: list[tuple[Any, int, Node]] = []  # added since the last pop
        self._counter = count()

    def add(self, node: Node) -> Key:
        order = next(self._counter)
        tie_break = self._tie_break(node, order)
        self._children.append((tie_break, order, node))
        return -node.depth, tie_break

    def pop(self) -> Node:
        self._children.sort()
        while self._children:
            self._nodes.append(self._children.pop()[-1])
        return self._nodes.pop()

    def __len__(self) -> int:
        return len(self._nodes) + len(self._children)


class PriorityQueue(Frontier):
    """The least priority comes out first."""

    def __init__(self, priority: Callable[[Node], float], tie_break: TieBreak) -> None:
        self._priority = priority
        self._tie_break = tie_break
        self._heap: list[tuple[float, Any, int, Node]] = []
        self._counter = count()

    def add(self, node: Node) -> Key:
        order = next(self._counter)
        priority, tie_break = self._priority(node), self._tie_break(node, order)
        heappush(self._heap, (priority, tie_break, order, node))
        return priority, tie_break

    def pop(self) -> Node:
        return heappop(self._heap)[-1]

    def __len__(self) -> int:
        return len(self._heap)
