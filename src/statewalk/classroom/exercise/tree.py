"""The search tree that a learner has built, slips included, and what the algorithm would do next with it.

The algorithms in `search/` keep their tables to themselves, and cannot go on from a tree that is wrong.
So this asks the same questions of the learner's tree. A test checks that the answers are the same.
"""

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.frontiers import Frontier, Key
from statewalk.search.options import Options
from statewalk.search.problem import Node, Problem
from statewalk.search.puzzle import Attempt, State
from statewalk.search.recorder import Recorder
from statewalk.search.replay import Child, ChildFate, Replay
from statewalk.search.result import Outcome, Result
from statewalk.search.run import Search
from statewalk.search.trace import Fate


class _ChosenFrontier(Frontier):
    """`pop` returns the node that the learner chose. The algorithm's own frontier only supplies the keys."""

    def __init__(self, own: Frontier, given_priorities: dict[int, float]) -> None:
        self._own, self._given_priorities = own, given_priorities
        self.waiting: dict[int, Node] = {}
        self.chosen = 0  # a node's number

    def add(self, node: Node) -> Key | None:
        self.waiting[node.number] = node
        key = self._own.add(node)
        return key and (self._given_priorities.get(node.number, key[0]), key[1])

    def pop(self) -> Node:
        return self.waiting.pop(self.chosen)

    def __len__(self) -> int:
        return len(self.waiting)


class _LearnersReplay(Replay):
    """Shows the children that the learner made and the f that they gave, in place of the right ones."""

    def __init__(self, search: Search, children: list[tuple[Child, ...]], f: dict[int, float]) -> None:
        super().__init__(search)
        self._children, self._given_f = children, f

    def children(self, step: int) -> tuple[Child, ...]:
        return self._children[step] if step >= 0 else ()

    def priority(self, node: int) -> float:
        return self._given_f.get(node, super().priority(node))


class LearnersTree:
    def __init__(self, puzzle: PuzzleModel, options: Options) -> None:
        self.search = search = Search(puzzle, options)
        self.trace, self.method, self.conventions = search.trace, search.method, search.conventions
        self.problem = search.new_problem()
        self.nodes: list[Node] = []
        self._given_f: dict[int, float] = {}
        own = self.method.frontier.make(self.problem, self.conventions)
        self._frontier = _ChosenFrontier(own, self._given_f if self.method.frontier.key_name else {})
        self._recorder = Recorder(self._frontier, self.problem, self.trace, self.method.informed)
        self._children: list[tuple[Child, ...]] = []  # of each step
        self._reached: dict[State, Node] = {}  # the best node for each state, in this iteration
        self._expanded: dict[State, Node] = {}
        self._cut_off: list[Node] = []

        first_bound = self.problem.f(self.problem.root()) if self.method.informed else 0
        self.add(self.problem.root(first_bound if self.method.iterative else self.conventions.depth))
        # A replay reads the first step's row even to show the start, so that is written ahead.
        self.trace.nodes_before.append(1)
        self.trace.generated_before.append(0)

    def replay(self) -> Replay:
        """A replay of the tree as it is now. Ask for another after any change."""
        return _LearnersReplay(self.search, self._children, self._given_f)

    @property
    def waiting(self) -> dict[int, Node]:
        """The frontier by number, oldest first."""
        return self._frontier.waiting

    @property
    def current(self) -> Node:
        return self.nodes[self.trace.taken[-1]]

    def f(self, node: Node) -> float:
        return self._given_f.get(node.number, self.problem.f(node))

    # What the algorithm would do

    def rank(self, number: int) -> tuple[float | str, ...]:
        """Of the waiting nodes, the one with the least rank is next."""
        trace = self.trace
        return (trace.priorities[number], trace.tie_breaks[number], number) if trace.priorities else (number,)

    def next_node(self) -> int:
        return min(self.waiting, key=self.rank)

    @property
    def drops_expanded(self) -> bool:
        """Whether a state counts as seen only once it has been expanded."""
        return self.conventions.duplicates == "expanded" or self.conventions.mark == "expand"

    @property
    def keeps_better_paths(self) -> bool:
        return self.conventions.duplicates == "reached" and bool(
            self.method.frontier.key_name or self.method.bounded
        )

    @property
    def may_skip(self) -> bool:
        return self.drops_expanded or self.keeps_better_paths or self.method.bounded

    def length(self, node: Node) -> float:
        """What makes one path to a state better than another; 0 where the first path always stands."""
        if not self.keeps_better_paths:
            return 0
        return node.g if self.method.informed or self.method.frontier.key_name else node.depth

    def twin_of(self, child: Node, siblings: list[Node]) -> Node | None:
        """The node that makes this child a duplicate, if any does. `siblings` are about to be added."""
        if self.drops_expanded:
            return self.current if child.state == self.current.state else self._expanded.get(child.state)
        if self.conventions.duplicates == "path":
            return next((node for node in self.current.path() if node.state == child.state), None)
        if self.conventions.duplicates == "none":
            return None
        twins = (
            node for node in (self.reached(child.state), *siblings) if node and node.state == child.state
        )
        return next((node for node in twins if self.length(node) <= self.length(child)), None)

    def reached(self, state: State) -> Node | None:
        return self._reached.get(state)

    def best_nodes(self) -> list[Node]:
        """The best node for each state that this iteration has reached."""
        return list(self._reached.values())

    def fate_of(self, node: Node) -> Fate:
        """What should become of a node that has just been taken."""
        bound = self.problem.bound
        if self.drops_expanded and node.state in self._expanded:
            return Fate.STALE
        if self.keeps_better_paths and bound is None and self._reached[node.state] is not node:
            return Fate.STALE
        if bound is not None and self.method.informed and self.f(node) > bound:
            return Fate.CUT_OFF
        if self.problem.is_goal(node.state):
            return Fate.GOAL
        is_at_limit = bound is not None and not self.method.informed and node.depth >= bound
        return Fate.CUT_OFF if is_at_limit else Fate.EXPANDED

    def children_of(self, node: Node) -> list[Node]:
        """The children in the search's own order. Asking does not count as an expansion."""
        return Problem(self.search.puzzle, self.problem.h, 1, self.trace.child_order).expand(node)

    # Changes

    def take(self, number: int) -> None:
        if not self.trace.taken:
            del self.trace.nodes_before[:], self.trace.generated_before[:]
        self._frontier.chosen = number
        self._recorder.pop()
        self.trace.fates.append(Fate.EXPANDED)  # until it is skipped, or found to be the goal
        self._children.append(())
        self.search.steps += 1

    def skip(self) -> None:
        is_cut_off = self.fate_of(self.current) is Fate.CUT_OFF
        self.trace.fates[-1] = Fate.CUT_OFF if is_cut_off else Fate.STALE
        if is_cut_off:
            self._cut_off.append(self.current)

    def expand(self) -> None:
        """The current node counts as expanded. Its children follow, by `add` and `drop`."""
        self._expanded[self.current.state] = self.current
        self.problem.expanded += 1
        self.search.expanded += 1

    def add(self, node: Node, given_f: float | None = None) -> None:
        if given_f is not None:
            self._given_f[len(self.nodes)] = given_f
        self._recorder.add(node)
        self.nodes.append(node)
        best = self.reached(node.state)
        if best is None or self.length(node) < self.length(best):
            self._reached[node.state] = node
        if node.parents:
            self._note_child(node, ChildFate.ADDED)

    def drop(self, child: Node) -> None:
        self._note_child(child, ChildFate.DUPLICATE)

    def _note_child(self, child: Node, fate: ChildFate) -> None:
        number = child.number if fate is ChildFate.ADDED else None
        attempt = Attempt(child.move, child.state, child.g - self.current.g)
        self._children[-1] += (Child(attempt, fate, number),)
        self.problem.generated += 1

    def begin_next_iteration(self) -> bool:
        """The frontier is empty. Returns whether the search starts again with a higher bound."""
        if not (self.method.iterative and self._cut_off):
            return False
        assert self.problem.bound is not None
        bound = min(map(self.f, self._cut_off)) if self.method.informed else self.problem.bound + 1
        self._reached, self._cut_off = {}, []
        self.add(self.problem.root(bound))
        return True

    def reach_goal(self, goal: Node) -> None:
        """Ends at the goal: the current node or, under an early goal test, its child."""
        self.trace.fates.pop()  # the recorder writes it again
        self._recorder.end_at(goal)
        if goal is not self.current:
            self.trace.fates[-1] = Fate.EXPANDED
            self.nodes.append(goal)
            self._note_child(goal, ChildFate.ADDED)

    def end(self) -> None:
        path = self.trace.path_to(self.trace.ends[0]) if self.trace.ends else None
        outcome: Outcome = "solved" if path else "limit" if self.waiting or self._cut_off else "unsolvable"
        search = self.search
        search.result = Result(
            search.puzzle,
            search.options.algorithm,
            outcome,
            path,
            expanded=search.expanded,
            generated=self.problem.generated,
        )
