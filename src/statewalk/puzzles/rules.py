"""Any puzzle, from a start, a goal and rules written in Python."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import current_thread, main_thread
from typing import TypeVar

from statewalk.puzzles.model import PuzzleModel, Spec, unknown_move
from statewalk.puzzles.user_code import UserCodeError, call_with_timeout, user_code_error
from statewalk.search.move_costs import move_cost
from statewalk.search.puzzle import Attempt, State, Successor
from statewalk.support.errors import StatewalkError
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, printable, short_hash

T = TypeVar("T")


@dataclass(frozen=True)
class Rule:
    """A move called `name`. It can be made `when` its test holds, and `then` gives the new state."""

    name: str
    when: Callable[[State], object]
    then: Callable[[State], State]
    cost: Cost = 1


class RulePuzzle(PuzzleModel):
    """`goal` is a test or a state. A move may not lead to a state that fails `invariant`."""

    kind = "rules"
    has_refusals = True

    def __init__(
        self,
        start: State,
        goal: Callable[[State], object] | State,
        rules: Iterable[Rule],
        invariant: Callable[[State], object] | None = None,
        *,
        title: str = "",
        description: str = "",
    ) -> None:
        self.spec = Spec(title=title, description=description)
        self.start = _hashable(start)
        self.rules = _checked(rules)
        self._goal_test = goal if callable(goal) else lambda state: state == goal
        self._goal_text = None if callable(goal) else repr(_hashable(goal, "goal"))
        self._invariant = invariant or (lambda state: True)
        self._hung = False
        self.unit_costs = all(rule.cost == 1 for rule in self.rules)
        if not self._call_safely(lambda: self._invariant(start)):
            raise StatewalkError(_("The start already breaks the invariant."))

    def is_goal(self, state: State) -> bool:
        return self._call_safely(lambda: bool(self._goal_test(state)))

    def successors(self, state: State) -> list[Successor]:
        return [(move, child, cost) for move, child, cost, objection in self.attempts(state) if not objection]

    def attempts(self, state: State) -> list[Attempt]:
        return self._call_safely(lambda: self._try_rules(state))

    def _try_rules(self, state: State) -> list[Attempt]:
        found = []
        for rule in self.rules:
            if rule.when(state) and (child := _hashable(rule.then(state), rule.name)) != state:
                broken = (
                    ""
                    if self._invariant(child)
                    else _("{state} would break the invariant.").format(state=repr(child))
                )
                found.append(Attempt(rule.name, child, rule.cost, broken))
        return found

    def _call_safely(self, call: Callable[[], T]) -> T:
        if self.timeout is None or current_thread() is not main_thread():
            return _call_user_code(call)
        if not self._hung:
            try:
                return call_with_timeout(self.timeout, lambda: _call_user_code(call))
            except TimeoutError:
                self._hung = True
        raise UserCodeError(_("The puzzle's Python code did not return. Mend it and open it again."))

    def objection(self, state: State, move: str) -> str:
        if all(rule.name != move for rule in self.rules):
            return unknown_move(move)
        return super().objection(state, move)

    def rules_key(self) -> str:
        return f"python#{short_hash(self.source)}"

    def default_title(self) -> str:
        return printable(self.file.stem) if self.file else _("Puzzle from rules")

    def aim(self) -> str:
        if self._goal_text is None:
            return _("Reach a goal state.")
        return _("Reach {state}.").format(state=excerpt(self._goal_text))

    def rules_in_words(self) -> list[str]:
        return [_("Each button is a rule. It can be used only where it applies.")]

    def move_order(self) -> str:
        return _("The rules, in this order: {names}.").format(
            names=", ".join(rule.name for rule in self.rules)
        )

    def state_json(self, state: State) -> str:
        return _call_user_code(lambda: repr(state))


def _call_user_code(call: Callable[[], T]) -> T:
    try:
        return call()
    except StatewalkError:
        raise
    except (Exception, SystemExit) as error:
        raise user_code_error(error) from error


def _hashable(state: State, source: str = "start") -> State:
    try:
        hash(state)
    except TypeError:
        message = _("{source}: a state must be hashable, and {state} is not. Use tuples and frozensets.")
        raise UserCodeError(message.format(source=source, state=excerpt(repr(state)))) from None
    return state


def _checked(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The rules, with their costs made exact."""
    by_name: dict[str, Rule] = {}
    for rule in rules:
        if not isinstance(rule, Rule) or not isinstance(rule.name, str):
            raise StatewalkError(_("Each rule must be a statewalk.Rule with text for its name."))
        if rule.name in by_name:
            raise StatewalkError(_("Two rules are called “{name}”.").format(name=rule.name))
        if not (callable(rule.when) and callable(rule.then)):
            message = _("In “{name}”, when and then must each be a function of the state.")
            raise StatewalkError(message.format(name=rule.name))
        cost = move_cost(rule.name, rule.cost)
        by_name[rule.name] = rule if cost is rule.cost else Rule(rule.name, rule.when, rule.then, cost)
    return tuple(by_name.values())
