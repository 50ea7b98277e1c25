"""A learner's attempt at an exercise. It is a list of actions, so replaying the list checks it.

Each action is judged against the tree that the learner has built so far. So if a slip is not corrected,
the steps that correctly follow from it still count as right.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import isinf
from typing import Literal

from statewalk.classroom.exercise.exercise import Action, Exercise, Part
from statewalk.classroom.exercise.slips import KINDS, Slip, SlipExplainer
from statewalk.classroom.exercise.tree import LearnersTree
from statewalk.search.frontier_kinds import STACK
from statewalk.search.narration import number_text, starting_again
from statewalk.search.problem import Node
from statewalk.search.trace import Fate
from statewalk.support.errors import StatewalkError
from statewalk.support.exact import exact
from statewalk.support.i18n import _

Phase = Literal["take", "children", "numbers", "path", "finished"]

MOST_ACTIONS = 20_000
_LARGEST_NUMBER = 10**15
_ROUNDING = 0.05  # allowed in a number that has more than two decimals, such as a straight-line distance
_ACTIONS_IN = {
    "take": ("take", "show"),
    "children": ("move", "cross", "done", "skip", "show"),
    "numbers": ("number", "show"),
    "path": ("parent", "show"),
    "finished": (),
}


class ExerciseAttempt:
    def __init__(self, exercise: Exercise, actions: Iterable[Action] = ()) -> None:
        self.exercise = exercise
        options, self._is_reversed = exercise.options, False
        self.tree = LearnersTree(exercise.puzzle, options)
        is_free = "children" in exercise.parts and not (exercise.fixed_order or self.tree.trace.child_order)
        if is_free and self.tree.method.frontier is STACK and not self.tree.conventions.tries_last_first:
            # The learner chooses the order, so the child that they make last goes on top, as they expect.
            self.tree = LearnersTree(exercise.puzzle, replace(options, children="last"))
            self._is_reversed = True
        self.explainer = SlipExplainer(exercise.puzzle, self.tree)

        self.phase: Phase = "take"
        self.actions: list[Action] = []
        self.slips: list[Slip] = []
        self.verdicts: dict[tuple[int, Part], bool] = {}  # was this part of this step right, and unaided?
        self.remark = ""  # on what the program did after the last action

        self.possible: dict[str, Node] = {}  # the current node's children, by move
        self.made: list[Node] = []  # those that have been made, and have not yet joined the tree
        self.crossed: set[str] = set()  # the moves of those that are crossed out
        self.given: dict[str, float] = {}  # the numbers so far of the first of `made`
        self.path: list[Node] = []  # from the goal back

        self._do_the_programs_parts()
        for number, action in enumerate(actions, 1):
            try:
                self.act(action)
            except StatewalkError as error:
                message = _("Action {number} cannot be replayed. {reason}")
                raise StatewalkError(message.format(number=number, reason=error)) from error

    @property
    def is_finished(self) -> bool:
        return self.phase == "finished"

    @property
    def number_names(self) -> tuple[str, ...]:
        """Which of g, h and f this search uses."""
        if self.tree.method.frontier.key_name in ("g", "h"):
            return (self.tree.method.frontier.key_name,)
        return ("g", "h", "f") if self.tree.method.informed else ()

    @property
    def asked_number(self) -> str:
        return self.number_names[len(self.given)]

    @property
    def unmade(self) -> list[Node]:
        moves = {child.move for child in self.made}
        return [child for move, child in self.possible.items() if move not in moves]

    def is_learners(self, part: Part) -> bool:
        return part in self.exercise.parts

    def undone(self) -> "ExerciseAttempt":
        """A copy without the last action."""
        return ExerciseAttempt(self.exercise, self.actions[:-1])

    def act(self, action: Action) -> Slip | None:
        """Returns the action's first slip. An impossible action raises an error, and changes nothing."""
        if action.kind not in _ACTIONS_IN[self.phase] or not self._allows(action):
            raise StatewalkError(_("That cannot be done at this point of the search."))
        if len(self.actions) >= MOST_ACTIONS:
            raise StatewalkError(
                _("An attempt can have at most {limit:,} actions.").format(limit=MOST_ACTIONS)
            )
        done = self.right_action() if action.kind == "show" else action
        slips = [slip._replace(action=len(self.actions)) for slip in self._slips_in(done)]
        self.actions.append(action)
        self.slips += slips
        self.remark = ""
        step = self.tree.search.steps + (done.kind == "take")
        for part in self._parts_in(done):
            self.verdicts[step, part] = self.verdicts.get((step, part), True) and action.kind != "show"
        for slip in slips:
            self.verdicts[step, KINDS[slip.kind][0]] = False
        if not (slips and self.exercise.corrections):
            self._apply(done)
            self._do_the_programs_parts()
        return slips[0] if slips else None

    def _allows(self, action: Action) -> bool:
        if action.kind in ("cross", "skip"):
            return self.is_learners("duplicates") and (action.kind == "cross" or self.tree.may_skip)
        return True

    def _parts_in(self, action: Action) -> list[Part]:
        parts: dict[str, tuple[Part, ...]] = {
            "take": ("take",),
            "move": ("children",),
            "cross": ("duplicates",),
            "done": ("children", "duplicates"),
            "skip": ("duplicates",),
            "number": ("numbers",),
            "parent": ("path",),
        }
        return [part for part in parts[action.kind] if self.is_learners(part)]

    # What is right

    def right_action(self) -> Action:
        """One right thing to do next. Where the order is free, others may be right too."""
        if self.phase == "take":
            return Action("take", self.tree.next_node())
        if self.phase == "numbers":
            return Action("number", str(self._right_number()))
        if self.phase == "path":
            return Action("parent", self.path[-1].parents[0].number)
        if self._should_skip:
            return Action("skip")
        if unmade := self.unmade:
            return Action("move", unmade[-self._is_reversed].move)
        wrong = self._wrongly_crossed() or [child for child, _twin in self._wrongly_kept()]
        return Action("cross", wrong[0].move) if wrong else Action("done")

    def why_crossed(self, move: str) -> str:
        """Why this child, a duplicate that is still kept, should be crossed out."""
        child, twin = next(pair for pair in self._wrongly_kept() if pair[0].move == move)
        return self.explainer.kept_duplicate(child, twin).words

    @property
    def _should_skip(self) -> bool:
        return self.tree.fate_of(self.tree.current) is not Fate.EXPANDED

    def _kept(self) -> list[Node]:
        return [child for child in self._in_joining_order() if child.move not in self.crossed]

    def _in_joining_order(self) -> list[Node]:
        order = self.tree.trace.child_order
        return sorted(self.made, key=lambda child: order(child.state)) if order else self.made

    def _wrongly_kept(self) -> list[tuple[Node, Node]]:
        """The duplicates that are not crossed out, each with the node that it repeats."""
        kept = self._kept()[:: -1 if self._is_reversed else 1]
        twins = ((child, self.tree.twin_of(child, kept[:place])) for place, child in enumerate(kept))
        return [(child, twin) for child, twin in twins if twin]

    def _wrongly_crossed(self) -> list[Node]:
        crossed = (child for child in self.made if child.move in self.crossed)
        return [child for child in crossed if not self._may_cross(child)]

    def _may_cross(self, child: Node) -> bool:
        """Whether the child is a duplicate. Of two children with one state, either may be crossed out."""
        return self.tree.twin_of(child, [each for each in self._kept() if each is not child]) is not None

    def _may_take(self, node: int) -> bool:
        """Homework accepts any child of the latest expansion, since a sheet stacks them the other way."""
        tree, first = self.tree, self.tree.next_node()
        if self._is_reversed and not self.exercise.corrections:
            return tree.nodes[node].parent is tree.nodes[first].parent
        return node == first

    def _right_number(self) -> float:
        child, problem = self.made[0], self.tree.problem
        return {"g": child.g, "h": problem.h(child), "f": problem.f(child)}[self.asked_number]

    def _is_right_number(self, given: float) -> bool:
        return is_near_enough(given, self._right_number())

    def _slips_in(self, action: Action) -> list[Slip]:
        tree, explainer, value = self.tree, self.explainer, action.value
        if action.kind == "take":
            if not isinstance(value, int) or value not in tree.waiting:
                raise StatewalkError(_("That one is not on the frontier. Pick one that is still waiting."))
            return [] if self._may_take(value) else [explainer.wrong_node(value)]
        if action.kind == "number":
            given = _read_number(str(value), may_be_infinite=self.asked_number != "g")
            is_right = self._is_right_number(given)
            return [] if is_right else [explainer.wrong_number(self.asked_number, self.made[0], given)]
        if action.kind == "parent":
            root = tree.trace.iterations[-1].root
            if not isinstance(value, int) or not root <= value < len(tree.nodes):
                raise StatewalkError(_("That is not a node of the tree."))
            if tree.nodes[value] in self.path:
                raise StatewalkError(_("That node is on the path already."))
            return (
                [] if tree.nodes[value] is self.path[-1].parent else [explainer.wrong_parent(self.path[-1])]
            )
        if action.kind == "skip":
            return [] if self._should_skip else [explainer.wrong_skip()]
        if action.kind == "done":
            return self._slips_in_expansion()
        child = self._child_for(action)
        if self._should_skip and self.exercise.corrections:
            return [explainer.missed_skip()]
        if action.kind == "move":
            return self._slips_in_order(child)
        # Where a slip would stand, a cross can still be taken back, so it is judged at the end.
        is_wrong = self.exercise.corrections and value not in self.crossed and not self._may_cross(child)
        return [explainer.dropped_new(child)] if is_wrong else []

    def _child_for(self, action: Action) -> Node:
        child = self.possible.get(str(action.value))
        if child is None:
            raise StatewalkError(self.exercise.puzzle.objection(self.tree.current.state, str(action.value)))
        if action.kind == "move" and child in self.made:
            raise StatewalkError(_("You have made that child already. Try another move."))
        if action.kind == "cross" and child not in self.made:
            raise StatewalkError(_("That cannot be done at this point of the search."))
        return child

    def _slips_in_order(self, child: Node) -> list[Slip]:
        if not self.exercise.fixed_order:
            return []
        if self.exercise.corrections:
            return [] if child is self.unmade[0] else [self.explainer.child_order(self.unmade[0])]
        order = list(self.possible.values())
        is_late = self.made and order.index(child) < order.index(self.made[-1])
        return [self.explainer.child_order(child)] if is_late else []

    def _slips_in_expansion(self) -> list[Slip]:
        explainer = self.explainer
        if self._should_skip:
            return [explainer.missed_skip()]
        slips = [explainer.missed_child(child) for child in self.unmade]
        if self.is_learners("duplicates"):
            slips += [explainer.kept_duplicate(child, twin) for child, twin in self._wrongly_kept()]
            slips += [explainer.dropped_new(child) for child in self._wrongly_crossed()]
        return slips[:1] if self.exercise.corrections else slips

    # Doing it

    def _do_the_programs_parts(self) -> None:
        while not self.is_finished and self._is_programs(action := self.right_action()):
            self._apply(action)

    def _is_programs(self, action: Action) -> bool:
        """Whether this action is left to the program, and not asked of the learner."""
        if self.phase != "children":
            return not self._parts_in(action)
        if action.kind in ("move", "cross", "skip") and not self._parts_in(action):
            return True
        if self._should_skip:
            return False
        # With corrections, the learner is shown how many children there are, so the last needs no "done".
        is_complete = not self.unmade and (self.exercise.corrections or not self.is_learners("children"))
        return is_complete and not self.is_learners("duplicates")

    def _apply(self, action: Action) -> None:
        value = action.value
        if action.kind == "take":
            self._take(int(value))
        elif action.kind == "move":
            self._make(self.possible[str(value)])
        elif action.kind == "cross":
            self.crossed ^= {str(value)}
        elif action.kind == "skip":
            self.remark = "" if self.is_learners("duplicates") else self.explainer.why_skipped()
            self.tree.skip()
            self._end_step()
        elif action.kind == "done":
            self.tree.expand()
            self.made = self._in_joining_order()
            self._join_children()
        elif action.kind == "number":
            self._give(_read_number(str(value), may_be_infinite=True))
        else:
            self._follow(self.tree.nodes[int(value)])

    def _take(self, number: int) -> None:
        tree = self.tree
        tree.take(number)
        if tree.fate_of(tree.current) is Fate.GOAL:
            self._reach_goal(tree.current)
            return
        self.phase, self.possible = (
            "children",
            {child.move: child for child in tree.children_of(tree.current)},
        )
        while self.phase == "children" and self.unmade and not self.is_learners("children"):
            self._make(self.unmade[0])

    def _make(self, child: Node) -> None:
        tree = self.tree
        is_tested = tree.conventions.goal_test == "generate" and not self._should_skip
        if not (is_tested and tree.problem.is_goal(child.state)):
            self.made.append(child)
            return
        # The search stops at once, so the learner has no chance to cross out the earlier children.
        tree.expand()
        for each in self._in_joining_order():
            (tree.drop if tree.twin_of(each, []) else tree.add)(each)
        self._reach_goal(child)

    def _join_children(self) -> None:
        """Adds the made children to the tree. It stops at one whose g, h or f must first be given."""
        while self.made:
            if self.made[0].move in self.crossed:
                self.tree.drop(self.made.pop(0))
            elif len(self.given) == len(self.number_names):
                self.tree.add(self.made.pop(0), self.given.get("f"))
                self.given = {}
            else:
                self.phase = "numbers"
                return
        self._end_step()

    def _give(self, number: float) -> None:
        child, name = self.made[0], self.asked_number
        self.given[name] = number = self._right_number() if self._is_right_number(number) else number
        if name != "f":
            setattr(child, name, number)
        self._join_children()

    def _end_step(self) -> None:
        tree = self.tree
        self.phase, self.possible, self.made, self.crossed = "take", {}, [], set()
        if tree.search.expanded >= self.exercise.most_expansions:
            self._finish()
        elif not tree.waiting:
            if tree.begin_next_iteration():
                self.remark = starting_again(tree.method).format(bound=number_text(tree.problem.bound or 0))
                self._take(tree.next_node())  # a picture shows an iteration only from its first step
            else:
                self._finish()

    def _reach_goal(self, goal: Node) -> None:
        self.tree.reach_goal(goal)
        self.phase, self.possible, self.made, self.crossed = "path", {}, [], set()
        self._follow(goal)

    def _follow(self, node: Node) -> None:
        self.path.append(node)
        if node.parent is None:
            self._finish()

    def _finish(self) -> None:
        self.phase = "finished"
        self.tree.end()


def is_near_enough(given: float, right: float) -> bool:
    return given == right or (round(right, 2) != right and abs(given - right) <= _ROUNDING)


def _read_number(text: str, *, may_be_infinite: bool) -> float:
    try:
        number = float(text)
    except ValueError:
        number = -1
    if isinf(number) and number > 0 and may_be_infinite:
        return number
    if not 0 <= number < _LARGEST_NUMBER:
        raise StatewalkError(_("Give a number, 0 or more."))
    return exact(number)
