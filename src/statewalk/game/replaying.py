"""Replays a saved game of any length. To save memory it keeps every 64th state, and recomputes the rest."""

from array import array
from collections.abc import MutableSequence, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.search.result import Path
from statewalk.support.errors import IllegalMove
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.spliced import shared

_KEPT_EVERY = 64
_REMEMBERED_STEPS = 4096


class _States(Sequence[State]):
    def __init__(self, puzzle: PuzzleModel, moves: Sequence[str], kept: list[State]) -> None:
        @lru_cache(32)
        def stretch(number: int) -> list[State]:
            states = [kept[number]]
            for move in moves[number * _KEPT_EVERY : (number + 1) * _KEPT_EVERY - 1]:
                states.append(puzzle.apply(states[-1], move))
            return states

        self._stretch, self._length = stretch, len(moves) + 1

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        wanted = range(self._length)[index]
        if isinstance(wanted, range):
            return [self[place] for place in wanted]
        return self._stretch(wanted // _KEPT_EVERY)[wanted % _KEPT_EVERY]


class ReplayedGame(NamedTuple):
    line: Path
    last_goal_passed: int  # how many moves in it was; 0 if the line never goes on from a goal


def replayed(puzzle: PuzzleModel, moves: Sequence[str]) -> ReplayedGame:
    """Make moves from the start, checking each one."""

    @lru_cache(_REMEMBERED_STEPS)  # a very long game mostly goes round in circles
    def step(state: State, move: str) -> tuple[State, Cost, bool]:
        return *puzzle.step(state, move), puzzle.is_goal(state)

    state, kept, last_goal_passed = puzzle.start, [puzzle.start], 0
    totals: MutableSequence[Any] = array("q", [0])
    for number, move in enumerate(moves, 1):
        try:
            state, cost, was_goal = step(state, move)
        except IllegalMove as error:
            message = _("Move {number} is not allowed. {reason}")
            raise IllegalMove(message.format(number=number, reason=error)) from error
        try:
            totals.append(totals[-1] + cost)
        except TypeError:  # the first decimal, which only a list can hold
            totals = [*totals, totals[-1] + cost]
        if was_goal:
            last_goal_passed = number - 1
        if not number % _KEPT_EVERY:
            kept.append(state)
    line = Path(shared(_States(puzzle, moves, kept)), shared(moves), shared(totals))
    return ReplayedGame(line, last_goal_passed)
