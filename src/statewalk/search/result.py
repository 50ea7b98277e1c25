"""What a search finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, Self

from statewalk.search.puzzle import Puzzle, State
from statewalk.support.exact import Cost
from statewalk.support.spliced import are_equal, joined, shifted

Outcome = Literal["solved", "unsolvable", "limit"]


@dataclass(frozen=True)
class Path:
    """States joined by moves. `totals[i]` is the cost of getting to `states[i]`."""

    # These are tuples, except in a very long game.
    states: Sequence[State]
    moves: Sequence[str] = ()
    totals: Sequence[Cost] = (0,)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Path)
            and (self.states[0], self.end, self.cost) == (other.states[0], other.end, other.cost)
            and are_equal(self.moves, other.moves)
        )

    def __hash__(self) -> int:
        return hash((self.end, self.length))

    @classmethod
    def through(cls, puzzle: Puzzle, states: Sequence[State]) -> Self:
        """Join neighbouring states by their cheapest moves."""
        moves: list[str] = []
        totals: list[Cost] = [0]
        for here, there in pairwise(states):
            ways = [(move, cost) for move, child, cost in puzzle.successors(here) if child == there]
            move, cost = min(ways, key=lambda way: way[1])
            moves.append(move)
            totals.append(totals[-1] + cost)
        return cls(tuple(states), tuple(moves), tuple(totals))

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def cost(self) -> Cost:
        return self.totals[-1]

    @property
    def end(self) -> State:
        return self.states[-1]

    def first(self, count: int) -> "Path":
        """The first `count` moves."""
        return Path(self.states[: count + 1], self.moves[:count], self.totals[: count + 1])

    def after(self, count: int) -> "Path":
        """What is left after `count` moves."""
        totals = shifted(self.totals[count:], -self.totals[count])
        return Path(self.states[count:], self.moves[count:], totals)

    def then(self, onward: "Path") -> "Path":
        """This path, followed by one that starts where it ends."""
        return Path(
            joined(self.states, onward.states[1:]),
            joined(self.moves, onward.moves),
            joined(self.totals, shifted(onward.totals[1:], self.cost)),
        )


@dataclass(frozen=True)
class Result:
    """The answer to `solve`. Its attributes match the keys of `statewalk solve --json`."""

    puzzle: Puzzle = field(repr=False)
    algorithm: str
    outcome: Outcome
    path: Path | None = field(default=None, repr=False)
    reason: str | None = None
    optimal: bool = False
    expanded: int = 0
    generated: int = 0
    peak_frontier: int = 0
    seconds: float = 0.0
    solution_count: int | None = None
    solutions: list[list[str]] | None = field(default=None, repr=False)
    remark: str = field(default="", repr=False)  # for the user, where the method was not the one asked for

    @property
    def length(self) -> int | None:
        return self.path.length if self.path else None

    @property
    def cost(self) -> Cost | None:
        return self.path.cost if self.path else None

    @property
    def moves(self) -> list[str]:
        return list(self.path.moves) if self.path else []

    @property
    def notes(self) -> list[str]:
        """Sentences on how the puzzle's text was read."""
        return list(self.puzzle.notes)

    @property
    def gap_moves(self) -> str | None:
        """None for a puzzle that has no gap. Like `moves`, it is empty where there is no solution."""
        return self.puzzle.gap_moves(self.path.states if self.path else ())

    @property
    def states(self) -> list[Any]:
        return [self.puzzle.plain(state) for state in self.path.states] if self.path else []


@dataclass(frozen=True)
class ResultWithoutPath(Result):
    """A solution that was found by a search which kept only its length and its cost."""

    length: int = 0
    cost: Cost = 0
