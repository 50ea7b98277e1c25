"""What a family knows about learners' programs: what their printed symbols may mean, and their usual bugs.

A family lists no notations. It says which tokens count as symbols, and offers every meaning that they
could have. `students/printed/` tries those meanings, and keeps the one that makes the most steps legal.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _

Record: TypeAlias = tuple[str, ...]  # the symbols of one printed state
MOST_ORDERS = 5040  # of the fields, that are tried; enough for every order of seven
_LONGEST_LITERAL = 300  # characters
NUMBER = r"(?<![\d.])(?:(?<![\w)\]-])-)?\d{1,9}(?!\d)(?:\.0\b)?"


class StateNotation(NamedTuple):
    """One meaning for the fields of a record."""

    read: Callable[[Record, bool], State | None]  # of a record, and of whether an odd number came before it
    meaning: Callable[[], str]  # a phrase, such as "row, column"


class Alphabet(NamedTuple):
    symbols: Callable[[str], list[str]]  # of some text in lower case
    widths: Sequence[int]  # how many a state usually has
    notations: Callable[[Record, str], Iterator[StateNotation]]  # given the record and text of a likely start


class MoveNotation(NamedTuple):
    read: Callable[[State, str], str | None]  # the move that a phrase in lower case names, legal or not
    meaning: str


class LearnerSupport:
    """This one knows nothing, so only the puzzle's own way of writing states and moves is read."""

    def __init__(self, puzzle: PuzzleModel) -> None:
        self.puzzle = puzzle

    def alphabets(self, sample: Sequence[str]) -> list[Alphabet]:
        """`sample` is some of the printed lines."""
        return []

    def puzzles_like(self, records: Sequence[Record]) -> Iterator[str]:
        """The codes of other puzzles of this kind, for which a program may have printed these records."""
        return iter(())

    def move_notations(self) -> Iterator[MoveNotation]:
        return iter(())

    def move_kind(self, state: State, move: str) -> str:
        """The same for all the moves that one line of a program would make. Empty if no line would."""
        return self.puzzle.move_label(state, move)

    def never_made(self, state: State, move: str) -> str:
        """A sentence for a search that leaves out this kind of move."""
        return _("The move “{move}” is never made.").format(move=self.move_kind(state, move))

    def likely_bug(self, refused: Sequence[tuple[State, str]]) -> str:
        """What may be wrong with a program that makes these rule-breaking moves, if they show it."""
        return ""


class PythonLearnerSupport(LearnerSupport):
    """For a puzzle written in Python whose states are tuples. A program may print lists in their place."""

    def alphabets(self, sample: Sequence[str]) -> list[Alphabet]:
        return [Alphabet(self._literals, [1], self._notations)] if _shape(self.puzzle.start) else []

    def _literals(self, text: str) -> list[str]:
        """The innermost ones that have the shape of the start, each written with tuples."""
        found, opened, last_end = [], [], 0
        for bracket in re.finditer(r"([(\[])|[)\]]", text):
            if bracket[1]:
                opened.append(bracket.start())
            elif opened and (first := opened.pop()) >= last_end and bracket.end() - first < _LONGEST_LITERAL:
                with suppress(SyntaxError, ValueError, TypeError):
                    value = _with_tuples(ast.literal_eval(text[first : bracket.end()]))
                    if _shape(value) == _shape(self.puzzle.start):
                        found.append(repr(value))
                        last_end = bracket.end()
        return found

    def _notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        words = _("the puzzle’s own notation, as in {state}")
        yield StateNotation(self._read, lambda: words.format(state=self.puzzle.short_text(self.puzzle.start)))

    def _read(self, record: Record, is_odd: bool) -> State | None:
        try:
            return self.puzzle.read_state(record[0])
        except StatewalkError:
            return None


def _with_tuples(value: object) -> object:
    return tuple(map(_with_tuples, value)) if isinstance(value, list | tuple) else value


def _shape(value: object) -> list[bool]:
    """For each item of a tuple, whether it is a tuple too."""
    return [isinstance(item, tuple) for item in value] if isinstance(value, tuple) else []


def numbers_in(text: str) -> list[str]:
    return [number.removesuffix(".0") for number in re.findall(NUMBER, text)]


def fields_text(width: int, meanings: dict[int, str]) -> str:
    """Such as "(–, row, column)", where the first field is not part of the state."""
    return f"({', '.join(meanings.get(column, '–') for column in range(width))})"
