"""Tells which algorithms could have visited some states in a given order.

Each algorithm is a frontier with a priority: the depth for breadth-first search, the newest expansion for
depth-first search, and so on. An order fits if each visit is to a waiting node of the least priority. That
allows every order of children and every tie-break, and it takes one pass over the visits.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from statewalk.puzzles.families import learners_of
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.puzzle import Heuristic, State
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.work import Pacer, Progress, Work

ROOT = -1  # the parent of a visit to the start
_MOST_KINDS_LEFT_OUT = 2  # with more, almost any order could be explained

Priority = Callable[[State, Cost, int, int], float]  # of a state, its g, its depth and its parent's visit


class Waiting(NamedTuple):
    """A node on the frontier."""

    state: State
    parent: int  # the visit that added it
    move: str
    g: Cost
    depth: int


class OrderMatch(NamedTuple):
    """How far an order agrees with an algorithm."""

    parents: list[int]  # for each visit that agrees
    is_whole: bool
    due: Sequence[Waiting] = ()  # the nodes that it could have taken after those


class _DuplicateRule(NamedTuple):
    drops: Literal["expanded", "reached", "dearer", "on its path", "nothing"]  # which children
    second_node: Literal["skipped", "listed", "expanded"]  # what happens to another node of an expanded state


_MARK_ON_EXPANSION = _DuplicateRule("expanded", "skipped")
_MARK_ON_PUSH = _DuplicateRule("reached", "skipped")
_CYCLE_CHECK = _DuplicateRule("on its path", "expanded")
_REOPENING = (_DuplicateRule("dearer", "skipped"), _DuplicateRule("dearer", "expanded"))
# Sound searches that list a state more than once, because they print a node before they check it.
_LISTING_AGAIN = (
    _DuplicateRule("expanded", "listed"),
    _DuplicateRule("nothing", "listed"),
    _DuplicateRule("expanded", "expanded"),
)


class _TiedFrontier:
    """Any node of the least priority may be taken."""

    def __init__(self) -> None:
        self._nodes: dict[State, dict[float, list[Waiting]]] = defaultdict(dict)
        self._counts: dict[float, int] = {}
        self._heap: list[float] = []

    def add(self, priority: float, node: Waiting) -> None:
        self._nodes[node.state].setdefault(priority, []).append(node)
        if priority not in self._counts:
            heappush(self._heap, priority)
        self._counts[priority] = self._counts.get(priority, 0) + 1

    def take(self, state: State) -> Waiting | None:
        least = self._least()
        if not (nodes := self._nodes[state].get(least)):
            return None
        self._counts[least] -= 1
        return nodes.pop(min(range(len(nodes)), key=lambda index: nodes[index].g) if len(nodes) > 1 else 0)

    def discard(self, state: State) -> None:
        for priority, nodes in self._nodes.pop(state).items():
            if nodes:
                self._counts[priority] -= len(nodes)

    def due(self) -> list[Waiting]:
        least = self._least()
        return [node for nodes in self._nodes.values() for node in nodes.get(least, ())]

    def _least(self) -> float:
        while self._heap and not self._counts[self._heap[0]]:
            del self._counts[heappop(self._heap)]
        return self._heap[0] if self._heap else float("nan")


class Visits:
    """An order of visits on one puzzle."""

    def __init__(self, puzzle: PuzzleModel, order: Sequence[State]) -> None:
        self.puzzle, self.order = puzzle, order
        self.successors = cache(puzzle.successors)
        self._move_kind = learners_of(puzzle).move_kind
        self.counts = Counter(order)
        self.has_repeats = len(self.counts) < len(order)
        self._followed: dict[tuple[object, ...], OrderMatch] = {}

    def linking(self) -> Work[list[int]]:
        """Each visit's parent: the latest earlier visit that has it as a child. It stops at one with none."""
        latest, parents, pacer = {self.puzzle.start: ROOT}, list[int](), Pacer()
        for index, state in enumerate(self.order):
            if state not in latest:
                break
            parents.append(latest[state])
            for _move, child, _cost in self.successors(state):
                latest[child] = index
            if pacer.is_due():
                yield Progress(_("Checking"), index, len(self.order))
        return parents

    def first_needless_repeat(self) -> int | None:
        """The first visit that a search with a set of seen states could not make, if there is one."""
        ways, seen = Counter([self.puzzle.start]), set()
        for index, state in enumerate(self.order):
            ways[state] -= 1
            if ways[state] < 0 and state in seen:
                return index
            if state not in seen:
                seen.add(state)
                ways.update(child for _move, child, _cost in self.successors(state))
        return None

    def fitting(self, algorithm: str, left_out: frozenset[str] = frozenset()) -> Work[OrderMatch]:
        """The best fit of any form of the algorithm, if it never makes the kinds of move in `left_out`."""
        name = "bfs" if algorithm == "ucs" and self.puzzle.unit_costs else algorithm
        if (name, left_out) not in self._followed:
            self._followed[name, left_out] = yield from self._fitting(name, left_out)
        return self._followed[name, left_out]

    def finding_left_out(self, algorithm: str, must_exhaust: bool) -> Work[list[Waiting]]:
        """An example of each kind of move that the search seems never to make. Empty if there is none."""
        examples: dict[str, Waiting] = {}
        while len(examples) <= _MOST_KINDS_LEFT_OUT:
            fit = yield from self.fitting(algorithm, frozenset(examples))
            if fit.is_whole and not (must_exhaust and fit.due):
                return list(examples.values())
            skipped = [node for node in fit.due if node.parent != ROOT]
            kinds = {self._move_kind(self.order[node.parent], node.move): node for node in skipped}
            if kinds.keys() <= examples.keys() or "" in kinds:
                break
            examples |= kinds
        return []

    def heuristics(self) -> dict[str, Heuristic]:
        """The puzzle's own. With h = 0, a search is not an informed one, unless there is no other h."""
        known = {name: h.function for name, h in self.puzzle.heuristics().items()}
        return {name: h for name, h in known.items() if name != "zero"} or known

    def h_tells_nothing(self) -> bool:
        """Whether all but the goals have the same h, so that greedy search could take them in any order."""
        states = [state for state in list(self.counts)[:100] if not self.puzzle.is_goal(state)]
        return any(len(set(map(h, states))) < 2 for h in self.heuristics().values())

    def _fitting(self, algorithm: str, left_out: frozenset[str]) -> Work[OrderMatch]:
        if METHODS[algorithm].bounded:
            return (yield from self._fitting_bounded(algorithm, left_out))
        if METHODS[algorithm].two_way:
            return self._fit_from_both_ends()
        best = None
        for priority in self._priorities(algorithm):
            for rule in self._duplicate_rules(algorithm):
                fit = yield from self._following(priority, rule, left_out)
                if fit.is_whole:
                    return fit
                best = fit if best is None or len(fit.parents) > len(best.parents) else best
        assert best
        return best

    def _priorities(self, algorithm: str) -> Iterator[Priority]:
        def informed(h: Heuristic) -> Priority:
            weight = algorithm == "astar"
            return lambda state, g, depth, parent: round(weight * g + h(state), 9)

        if METHODS[algorithm].informed:
            yield from map(informed, self.heuristics().values())
        elif algorithm == "dfs":
            yield lambda state, g, depth, parent: -parent
        else:
            yield lambda state, g, depth, parent: depth if algorithm == "bfs" else g

    def _duplicate_rules(self, algorithm: str) -> Iterator[_DuplicateRule]:
        yield _MARK_ON_EXPANSION
        # Where moves differ in cost, marking on push would keep A* and uniform-cost search from the cheapest.
        if algorithm == "dfs" or (algorithm == "astar" and self.puzzle.unit_costs):
            yield _MARK_ON_PUSH
        if self.has_repeats:
            yield from _LISTING_AGAIN
            yield from {"dfs": [_CYCLE_CHECK], "bfs": []}.get(algorithm, _REOPENING)

    def _following(
        self, priority: Priority, rule: _DuplicateRule, left_out: frozenset[str]
    ) -> Work[OrderMatch]:
        puzzle, frontier, pacer = self.puzzle, _TiedFrontier(), Pacer()
        frontier.add(priority(puzzle.start, 0, 0, ROOT), Waiting(puzzle.start, ROOT, "", 0, 0))
        cheapest: dict[State, Cost] = {puzzle.start: 0}
        expanded: set[State] = set()
        path: dict[State, None] = {}
        tables = {"expanded": expanded, "reached": cheapest, "on its path": path}
        dropped = tables.get(rule.drops, ())
        parents: list[int] = []
        for index, state in enumerate(self.order):
            if (node := frontier.take(state)) is None:
                if index == len(self.order) - 1 and self._is_goal_on_generation(index):
                    return OrderMatch([*parents, index - 1], True)
                break
            parents.append(node.parent)
            if rule.second_node == "skipped":
                frontier.discard(state)
            elif rule.second_node == "listed" and state in expanded:
                continue
            expanded.add(state)
            if dropped is path:
                while len(path) > node.depth:
                    path.popitem()
                path[state] = None
            for move, child, cost in self.successors(state):
                if child in dropped or (left_out and self._move_kind(state, move) in left_out):
                    continue
                g, depth = node.g + cost, node.depth + 1
                if rule.drops != "dearer" or child not in cheapest or g < cheapest[child]:
                    cheapest[child] = g
                    frontier.add(priority(child, g, depth, index), Waiting(child, index, move, g, depth))
            if pacer.is_due():
                yield Progress(_("Checking"), index, len(self.order))
        return OrderMatch(parents, len(parents) == len(self.order), frontier.due())

    def _is_goal_on_generation(self, index: int) -> bool:
        """A search may stop as soon as a child is a goal. It is told later if that way is not the best."""
        state = self.order[index]
        children = [child for _move, child, _cost in self.successors(self.order[index - 1])] if index else []
        return state in children and self.puzzle.is_goal(state)

    def _fitting_bounded(self, algorithm: str, left_out: frozenset[str]) -> Work[OrderMatch]:
        """These go depth-first. Each new bound meets new states as breadth-first search, or A*, would."""
        parents = self._depth_first_parents(restarts=METHODS[algorithm].iterative)
        if algorithm == "dls" or (len(parents) < len(self.order) and not self.has_repeats):
            return OrderMatch(parents, len(parents) == len(self.order))
        first_visit: dict[State, int] = {}
        for index, state in enumerate(self.order[: len(parents)]):
            first_visit.setdefault(state, index)
        new_states = Visits(self.puzzle, list(first_visit))
        fit = yield from new_states.fitting("bfs" if algorithm == "iddfs" else "astar", left_out)
        indices = [*first_visit.values(), len(parents)]
        length = indices[len(fit.parents)]
        due = [node._replace(parent=indices[node.parent]) for node in fit.due if node.parent != ROOT]
        return OrderMatch(parents[:length], length == len(self.order), due)

    def _depth_first_parents(self, restarts: bool) -> list[int]:
        """As far as each visit is to a child of a node on the current path."""
        path: list[int] = []
        parents: list[int] = []
        for index, state in enumerate(self.order):
            while path and all(way[1] != state for way in self.successors(self.order[path[-1]])):
                path.pop()
            if not path and (state != self.puzzle.start or (index and not restarts)):
                break
            parents.append(path[-1] if path else ROOT)
            path.append(index)
        return parents

    def _fit_from_both_ends(self) -> OrderMatch:
        """Each visit is to a shallowest waiting node of one side. Nothing is due once the sides have met."""
        roots, parents = (self.puzzle.start, self.puzzle.goal_state), list[int]()
        sides = [(_TiedFrontier(), {root}) for root in roots]
        for root, (frontier, _reached) in zip(roots, sides, strict=True):
            frontier.add(0, Waiting(root, ROOT, "", 0, 0))
        for index, state in enumerate(self.order):
            taken = ((side, node) for side in sides if (node := side[0].take(state)))
            if (found := next(taken, None)) is None:
                break
            (frontier, reached), node = found
            parents.append(node.parent)
            for move, child, _cost in self.successors(state):
                if child not in reached:
                    reached.add(child)
                    frontier.add(node.depth + 1, Waiting(child, index, move, 0, node.depth + 1))
        is_whole, have_met = len(parents) == len(self.order), bool(sides[0][1] & sides[1][1])
        return OrderMatch(parents, is_whole, [] if is_whole and have_met else sides[0][0].due())
