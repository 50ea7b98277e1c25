"""A puzzle as an algorithm sees it: the nodes of a search tree, and the way to make their children."""

from collections.abc import Callable

from msgspec import Struct

from statewalk.search.ordering import weighted_sum
from statewalk.search.puzzle import Heuristic, Puzzle, State
from statewalk.support.exact import Cost

NOT_RECORDED = -1


class Node(Struct, eq=False, gc=False):
    """A state, and the path by which a search came to it. Several nodes may have the same state.

    The garbage collector is told to ignore nodes, because walking a million of them would freeze the window.
    So the parent is kept in a tuple: Python frees a long chain of tuples without running out of stack.
    """

    state: State
    parents: "tuple[Node, ...]" = ()  # one; or none for a root, or if its problem keeps no parents
    move: str = ""  # from the parent's state to this one
    g: Cost = 0  # the cost of the path from the root
    depth: int = 0
    h: float | None = None  # None until `Problem.h` is asked for it
    number: int = NOT_RECORDED  # its row in the trace, if the search is being recorded

    @property
    def parent(self) -> "Node | None":
        return self.parents[0] if self.parents else None

    def path(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        nodes = [self]
        while nodes[-1].parents:
            nodes += nodes[-1].parents
        return nodes[::-1]


class Problem:
    def __init__(
        self,
        puzzle: Puzzle,
        heuristic: Heuristic,
        weight: float = 1,
        child_order: Callable[[State], str] | None = None,
        keeps_parents: bool = True,
    ) -> None:
        """`child_order` sorts a node's children. Without it, they come in the puzzle's order of moves.

        Unless it `keeps_parents`, a node is freed once it has been expanded, and no path can be read back.
        """
        self.puzzle = puzzle
        self.is_goal = puzzle.goal_tester()
        self.child_order = child_order
        self._heuristic = heuristic
        self._weighted_sum = weighted_sum(weight)
        self._keeps_parents = keeps_parents
        self.bound: float | None = None
        self.expanded = 0
        self.generated = 0
        self.latest_children: list[Node] = []

    def root(self, bound: float | None = None) -> Node:
        """A node for the start. `bound` is the depth or f past which its tree will be cut off."""
        self.bound = bound
        return Node(self.puzzle.start)

    def expand(self, node: Node) -> list[Node]:
        """A child for each legal move."""
        successors = self.puzzle.successors(node.state)
        if order := self.child_order:
            successors = sorted(successors, key=lambda successor: order(successor[1]))
        parents = (node,) if self._keeps_parents else ()
        depth, children = node.depth + 1, []
        for move, state, cost in successors:
            children.append(Node(state, parents, move, node.g + cost, depth))
        self.expanded += 1
        self.generated += len(successors)
        self.latest_children = children
        return children

    def h(self, node: Node) -> float:
        """The estimated cost from the node to a goal."""
        if node.h is None:
            node.h = self._heuristic(node.state)
        return node.h

    def f(self, node: Node) -> float:
        """The estimated cost of a solution through the node: g + h, or g + weight × h."""
        return self._weighted_sum(node.g, self.h(node))
