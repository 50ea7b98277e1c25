"""Scores a typed trace row by row, on the tree that the student's own rows build.

So a slip costs its own row, and not the rows that correctly follow from it. The tree and the kinds of slip
are those of an exercise. But a typed trace shows neither children nor the frontier, so a node that was passed
over may never have been made. It is counted against the student only once.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple

from statewalk.classroom.exercise.attempt import is_near_enough
from statewalk.classroom.exercise.score import TAKING_POINTS
from statewalk.classroom.exercise.slips import kind_title
from statewalk.classroom.exercise.tree import LearnersTree
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.narration import number_text
from statewalk.search.options import Options
from statewalk.search.problem import Node
from statewalk.search.puzzle import State
from statewalk.search.trace import Fate
from statewalk.support.i18n import _
from statewalk.support.work import Pacer, Progress, Work

Numbers = Mapping[str, float]  # those of g, h and f that were given with a state


class WrongNumber(NamedTuple):
    name: str
    expansion: int  # from 1
    step: int  # from 0
    words: str


class TraceScorer:
    def __init__(
        self,
        puzzle: PuzzleModel,
        options: Options,
        rows: Sequence[tuple[State, Numbers]],
        left_out: set[Fate],
    ) -> None:
        """`left_out` holds the fates, such as STALE, of the nodes that the student does not list."""
        self._puzzle, self._rows, self._left_out = puzzle, rows, left_out
        self._tree = LearnersTree(puzzle, options)
        self._last_row = {state: index for index, (state, _numbers) in enumerate(rows)}
        self._in_order: list[tuple[tuple[Any, ...], int]] = []  # a heap of the nodes that are still due
        self._by_state: dict[State, list[Node]] = defaultdict(list)
        self._passed_over: set[int] = set()
        self._own_g: dict[Node, float] = {}  # as the student has it, where that is wrong
        self._expansions = self._rows_with_numbers = 0
        self.slips: list[str] = []  # a title for each row that should not be where it is
        self.wrong_numbers: list[WrongNumber] = []
        self._note(self._tree.nodes[0])

    def run(self, steps: int | None) -> Work[None]:
        pacer = Pacer()
        for index in range(len(self._rows)):
            if self._expansions == steps or not self._judge(index):
                return
            if pacer.is_due():
                yield Progress(_("Marking"), index)

    def share(self, expected: int) -> float:
        """The score, from 0 to 1. `expected` is the number of expansions in the right answer."""
        rows = max(1, expected, self._expansions)
        omitted = sum(number in self._tree.waiting for number in self._passed_over)
        lost_rows = min(rows, len(self.slips) + max(0, expected - self._expansions - omitted))
        # Numbers are optional, so right ones cannot make up for rows that are wrong.
        wrong = len({each.step for each in self.wrong_numbers})
        numbers = 1 - wrong / max(1, self._rows_with_numbers) / (TAKING_POINTS + 1)
        return (1 - lost_rows / rows) * numbers

    def _judge(self, index: int) -> bool:
        """Follows one row. Returns whether the search goes on."""
        tree, (state, numbers) = self._tree, self._rows[index]
        while (due := self._next_due()) and (fate := tree.fate_of(due)) in (Fate.STALE, Fate.CUT_OFF):
            self._skip(due)
            if due.state == state and fate not in self._left_out:
                return True
        pick = min(self._waiting_with(state), key=self._rank, default=None)
        if pick is None and tree.method.iterative and state == self._puzzle.start and self._start_again():
            self.slips += [_("Left out an expansion")] * bool(due)
            return self._judge(index)
        if pick is None:
            return self._judge_not_waiting(index, self._next_due())
        if due and not self._may_come_before(pick, due, numbers):
            self._passed_over.add(due.number)
            is_left_out = self._last_row.get(due.state, -1) < index and self._next_due() is pick
            self.slips.append(
                _("Left out an expansion") if is_left_out else kind_title(self._kind_of_slip(pick, due))
            )
        tree.take(pick.number)
        self._check_numbers(pick, numbers)
        if tree.problem.is_goal(state):
            return False
        self._expansions += 1
        self._expand(pick)
        return True

    def _judge_not_waiting(self, index: int, due: Node | None) -> bool:
        """Follows a row whose state is not on the frontier: a repeat, a wrong child, or a typing error."""
        tree, state = self._tree, self._rows[index][0]
        is_repeat = tree.reached(state) is not None
        is_due_written = (
            due is None or self._last_row.get(due.state, -1) > index or tree.problem.is_goal(due.state)
        )
        if (
            due
            and not (is_repeat or is_due_written)
            and state in (each.state for each in tree.children_of(due))
        ):
            self.slips.append(_("Left out an expansion"))
            tree.take(due.number)
            self._expansions += 1
            self._expand(due)
            return self._judge(index)
        self.slips.append(
            kind_title("kept-duplicate") if is_repeat else _("Wrote a state that no expansion made")
        )
        if tree.problem.is_goal(state):
            return False
        self._expansions += 1
        # The later rows may follow from the state that was meant, or from the one that was written.
        if due and not is_due_written:
            tree.take(due.number)
            self._expand(due, are_due=False)
        if not is_repeat and tree.search.steps > self._first_step():
            like = due or tree.current
            written = Node(state, (tree.current,), g=like.g, depth=like.depth)
            tree.add(written)
            tree.take(written.number)
            self._expand(written, are_due=False)
        return True

    # The frontier

    def _rank(self, node: Node) -> tuple[Any, ...]:
        return self._tree.rank(node.number)

    def _note(self, node: Node, is_due: bool = True) -> None:
        self._by_state[node.state].append(node)
        if is_due:
            heappush(self._in_order, (self._rank(node), node.number))

    def _waiting_with(self, state: State) -> list[Node]:
        self._by_state[state] = [node for node in self._by_state[state] if node.number in self._tree.waiting]
        return [node for node in self._by_state[state] if self._tree.fate_of(node) is not Fate.STALE]

    def _next_due(self) -> Node | None:
        while self._in_order:
            number = self._in_order[0][1]
            if number in self._tree.waiting and number not in self._passed_over:
                return self._tree.nodes[number]
            heappop(self._in_order)
        return self._next_due() if not self._tree.waiting and self._start_again() else None

    def _skip(self, node: Node) -> None:
        self._tree.take(node.number)
        self._tree.skip()

    def _start_again(self) -> bool:
        if not self._tree.method.iterative or self._tree.search.steps == self._first_step():
            return False
        for node in list(self._tree.waiting.values()):
            self._skip(node)
        if has_begun := self._tree.begin_next_iteration():
            self._note(self._tree.nodes[-1])
        return has_begun

    def _first_step(self) -> int:
        return self._tree.trace.iterations[-1].first_step

    def _expand(self, node: Node, are_due: bool = True) -> None:
        tree = self._tree
        tree.expand()
        for child in tree.children_of(node):
            if not tree.twin_of(child, []):
                tree.add(child)
                self._note(child, are_due)

    def _may_come_before(self, pick: Node, due: Node, numbers: Numbers) -> bool:
        tree = self._tree
        if self._rank(pick) <= self._rank(due) or pick.number in self._passed_over:
            return True
        if tree.conventions.goal_test == "generate" and tree.problem.is_goal(pick.state):
            return True
        # A wrong number costs its own point. The order that follows from it is right.
        name = tree.method.frontier.key_name
        later = self._rows[self._last_row[due.state]][1] if due.state in self._last_row else {}
        own, other = numbers.get(name or "", inf), later.get(name or "", self._rank(due)[0])
        return bool(name) and own < other

    def _kind_of_slip(self, pick: Node, due: Node) -> str:
        if self._tree.method.frontier.key_name and self._rank(pick)[0] == self._rank(due)[0]:
            return "wrong-tie"
        return "early-goal" if self._tree.problem.is_goal(pick.state) else "wrong-node"

    # g, h and f

    def _check_numbers(self, node: Node, given: Numbers) -> None:
        """Each is right if it is true, or if it follows from the student's earlier numbers."""
        tree, parent = self._tree, node.parent
        method, h = tree.method, tree.problem.h(node)
        carried = self._own_g[parent] + node.g - parent.g if parent and parent in self._own_g else node.g
        own_g, own_h = given.get("g", carried), given.get("h", h)
        right: dict[str, list[float]] = {"g": [node.g, carried]}
        if method.informed:
            right |= {"h": [h], "f": [tree.problem.f(node), own_g + tree.conventions.weight * own_h]}
            if method.frontier.key_name == "h":
                right["f"] = [h, own_h, *right["f"]]
        elif method.frontier.key_name:
            right["f"] = [node.g, own_g]
        else:  # a search that ignores costs may count moves
            right["g"].append(node.depth)
        if own_g != node.g:
            self._own_g[node] = own_g
        checked = [name for name in right if name in given]
        self._rows_with_numbers += bool(checked)
        for name in checked:
            if not any(is_near_enough(given[name], each) for each in right[name]):
                words = _("At {state}, {name} should be {right}, not {wrong}.").format(
                    state=self._puzzle.short_text(node.state),
                    name=name,
                    right=number_text(right[name][name == "g"]),
                    wrong=number_text(given[name]),
                )
                self.wrong_numbers.append(
                    WrongNumber(name, self._expansions + 1, tree.search.steps - 1, words)
                )
