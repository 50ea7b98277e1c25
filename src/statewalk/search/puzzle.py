"""What a search needs to know about a puzzle."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

from statewalk.search.move_costs import with_checked_costs
from statewalk.support.exact import Cost
from statewalk.support.i18n import _

State: TypeAlias = Any  # immutable and hashable; each family chooses its own
Successor: TypeAlias = tuple[str, State, Cost]  # the move, where it leads, what it costs
Heuristic: TypeAlias = Callable[[State], float]
Shares: TypeAlias = Callable[[State], Mapping[Any, int]]  # each piece's part of h


@dataclass(frozen=True)
class NamedHeuristic:
    """Claim only what is proved: a search calls its answer optimal on this word alone."""

    title: str
    definition: str  # enough to work it out by hand
    function: Heuristic
    admissible: bool = False  # it never overestimates
    consistent: bool = False  # nor does any move lower it by more than the move costs
    shares: Shares | None = None  # where h is a sum over the puzzle's pieces

    def __call__(self, state: State) -> float:
        return self.function(state)


def consistent_heuristic(
    title: str, definition: str, function: Heuristic, shares: Shares | None = None
) -> NamedHeuristic:
    return NamedHeuristic(title, definition, function, admissible=True, consistent=True, shares=shares)


class Attempt(NamedTuple):
    """A move that a solver considers, legal or not."""

    move: str
    state: State
    cost: Cost
    objection: str = ""  # the rule that it breaks, as a sentence


class Puzzle(ABC):
    start: State
    goal_state: State = None  # set where the goal is one state and every move can be reversed
    has_refusals = False  # `attempts` can hold moves that break a rule
    unit_costs = True  # every move costs 1, so the shortest solution is the cheapest
    notes: tuple[str, ...] = ()  # sentences on how the user's text was read, where that may surprise them

    def __init_subclass__(cls) -> None:
        """Our own families give exact costs. Anyone else's may give 0.1, or something that is no cost."""
        if not cls.__module__.startswith("statewalk."):
            for name in vars(cls).keys() & {"successors", "attempts"}:
                setattr(cls, name, with_checked_costs(vars(cls)[name]))

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @abstractmethod
    def successors(self, state: State) -> list[Successor]:
        """The legal moves, always in the same order. A move that changes nothing is no move."""

    def goal_tester(self) -> Callable[[State], bool]:
        """`is_goal`, for the states that `successors` gives. A family may have a faster way to tell."""
        return self.is_goal

    def attempts(self, state: State) -> list[Attempt]:
        """The successors, with the rule-breaking moves in their places among them."""
        return [Attempt(*successor) for successor in self.successors(state)]

    def refusal_count(self, state: State) -> int:
        """How many of the `attempts` break a rule."""
        return sum(bool(attempt.objection) for attempt in self.attempts(state))

    def heuristics(self) -> dict[str, NamedHeuristic]:
        """Estimates of the cost to a goal, by name. The first is the default. Always include these."""
        return {"zero": consistent_heuristic(_("Zero"), _("h is 0 everywhere."), lambda state: 0)}

    def why_no_backward_search(self) -> str:
        """Why `goal_state` is None."""
        return _("Bidirectional search needs one goal state and moves that can be reversed.")

    def why_unsolvable(self) -> str | None:
        """A proof, made without searching, that no goal can be reached; None if there is no such proof."""
        return None

    def invariant_text(self, state: State) -> str:
        """Where that proof rests on something that no move changes: its value here, in a few words."""
        return ""

    def with_assumptions(self, reason: str) -> str:
        """A reason why there is no solution, with whatever was assumed that may be its real cause."""
        return reason

    def state_text(self, state: State) -> str:
        """A state on one line. Alphabetical ties go by it."""
        return str(state)

    def gap_moves(self, states: Sequence[State]) -> str | None:
        """Where every move shifts one gap: its way through these states, in the letters U, D, L and R."""
        return None

    def plain(self, state: State) -> Any:
        """A state as programs see it in results."""
        return state

    def from_plain(self, plain: Any) -> State:
        """The reverse of `plain`. Given a plain state, `is_goal` and `successors` answer in kind."""
        return plain

    def plain_successors(self, plain: Any) -> list[Successor]:
        found = self.successors(self.from_plain(plain))
        return [(move, self.plain(child), cost) for move, child, cost in found]

    def with_compass(self, directions: Sequence[str]) -> Self:
        """Where moves are steps on a grid: the same puzzle, trying "up" and the others in this order."""
        return self

    def starting_at(self, state: State) -> Self:
        """The same puzzle, begun from another state."""
        moved = copy.copy(self)
        moved.start = state
        return moved


def nearest_states(puzzle: Puzzle, enough: int) -> list[State]:
    """The states in breadth-first order from the start. No more are expanded once there are `enough`."""
    states, seen = [puzzle.start], {puzzle.start}
    for state in states:
        if len(states) >= enough:
            break
        for _move, child, _cost in puzzle.successors(state):
            if child not in seen:
                seen.add(child)
                states.append(child)
    return states
