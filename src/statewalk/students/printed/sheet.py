"""Reads an answer to a sheet, as a list of states or of moves. It never decides whether the work is right.

Every line must be accounted for: as part of the list, as a heading, a count or a closing word, or as a remark
above or below the list. Where a reading needed a guess, it carries a `doubt` that names the line.
The sheet fixes the notation of a trace. A solution in another notation is read only if it is a whole one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.students.judge import replaying
from statewalk.students.printed.lines import ARROW, HEAD_LINES, ITERATION, Line, after_any_label, is_heading
from statewalk.students.printed.moves import MoveNames, MoveReader
from statewalk.students.printed.output import OutputReader
from statewalk.students.printed.states import OwnNotation
from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.text import excerpt
from statewalk.support.work import Pacer, Progress, Work

MOST_STATES, MOST_MOVES = 20_000, 200_000

_MOST_REMARKS_BELOW = 200
_CLOSING_WORD = (
    r"(?:the )?(?:done|finish(?:ed)?|end|stop|solved|success|found|goal(?: (?:found|reached))?)"
    r"|終了|完了|以上|終わり|ゴール"
)
_NO_DATA = re.compile(rf"\W{{0,9}}(?:{_CLOSING_WORD}|{ITERATION})\W{{0,9}}", re.IGNORECASE)
_COUNT = re.compile(r"([0-9]{1,6})(?: (?:moves?|steps?|states?|nodes?|expansions?))?\.?", re.IGNORECASE)
_STEP_NUMBER = re.compile(r"([0-9]{1,6})[\s,;]+(.+)")


class AnswerReading(NamedTuple):
    """One way to understand an answer. With neither states nor moves, `doubt` says why it failed."""

    states: tuple[State, ...] = ()
    moves: tuple[str, ...] = ()
    doubt: str = ""  # why this may not be what the student meant
    doubt_if_short: str = ""  # the same, but only if the list turns out to stop too soon
    skipped: Line | None = None  # a remark that looks like a part of the answer
    is_called_trace: bool = False
    is_called_path: bool = False  # by a label, or by arrows between the states
    values: tuple[dict[str, Cost], ...] = ()  # for each state: any g, h, f, cost or depth beside it


class _DividedLines(NamedTuple):
    above: list[Line]  # remarks
    entries: list[tuple[Line, list[Any]]]  # each line of the list, with its states or moves
    below: list[Line]
    is_broken: bool  # the list goes on after the first line of `below`

    @property
    def items(self) -> tuple[Any, ...]:
        return tuple(item for _line, items in self.entries for item in items)


_LinesReader = Callable[[Sequence[Line]], Work[list[AnswerReading]]]


class AnswerReader:
    """Reads answers for one puzzle."""

    def __init__(self, puzzle: PuzzleModel) -> None:
        self.puzzle = puzzle
        self._states = OwnNotation(puzzle)

    @cached_property
    def _move_names(self) -> MoveNames:
        return MoveNames(self.puzzle)

    def reading(self, lines: Sequence[Line], wanted: Literal["trace", "path"]) -> Work[list[AnswerReading]]:
        """Returns one reading or more. If the text has both a trace and a path, `wanted` chooses."""
        readings = yield from self._reading_section(lines, wanted, self._reading_states)
        if not any(reading.states[:1] == (self.puzzle.start,) for reading in readings):
            as_moves = yield from self._reading_section(lines, "path", self._reading_moves)
            if wanted == "path":
                readings = [*as_moves, *readings]
            else:  # the text is taken for moves only if it makes some sense as moves
                legal = {move for move, _child, _cost in self.puzzle.successors(self.puzzle.start)}
                readings += [reading for reading in as_moves if legal.intersection(reading.moves[:1])]
        if wanted == "path" and (not readings or any(each.doubt or each.doubt_if_short for each in readings)):
            readings += yield from self._reading_inferred(lines)
        first = next((line for line in lines if not is_heading(line.text)), None)
        words = _("No moves or states of this puzzle were found. Write one on each line, such as {state}.")
        nothing = words.format(state=self.puzzle.short_text(self.puzzle.start))
        return readings or [AnswerReading(doubt=f"{_not_understood(first)} {nothing}" if first else nothing)]

    def _reading_inferred(self, lines: Sequence[Line]) -> Work[list[AnswerReading]]:
        """A solution in another notation, if every likely reading is one. A guess is never marked wrong."""
        text = "\n".join(line.written for line in lines)
        try:
            found = yield from OutputReader(self.puzzle, "path").reading(text)
        except StatewalkError:
            return []
        paths = []
        for answer in (reading.answer for reading in found if reading.is_likely):
            path, problem, _move = yield from replaying(self.puzzle, answer.states, answer.moves)
            if (
                problem
                or not self.puzzle.is_goal(path.end)
                or any(map(self.puzzle.is_goal, path.states[:-1]))
            ):
                return []
            paths.append(path)
        if len({path.cost for path in paths}) != 1:
            return []
        return [AnswerReading(moves=tuple(paths[0].moves), is_called_path=True)]

    def opening(self, lines: Sequence[Line], count: int) -> tuple[str, ...]:
        """The first states in the text, in their short form. Lines that are not states are passed over."""
        found = (self._states.on_line(line.text) for line in lines[: HEAD_LINES + count])
        return tuple(self.puzzle.short_text(state) for states in found for state in states or ())[:count]

    def _reading_section(
        self, lines: Sequence[Line], wanted: str, read: _LinesReader
    ) -> Work[list[AnswerReading]]:
        """Reads the lines that are labelled as `wanted`; or all of them, if those hold nothing."""
        # A label at the start of a line may cover that line alone, or the lines below it too.
        continued = [line._replace(label=line.label or line.label_above) for line in lines]
        sections = [
            [line for line in labelled if (line.label == "path") == (wanted == "path")]
            for labelled in (continued, lines)
        ]
        if len(sections[0]) == len(sections[1]):
            del sections[1]
        fallbacks = (self._without_labels(sections[0]), continued, self._without_labels(continued))
        for choices in (sections, *([fallback] for fallback in fallbacks)):
            readings: list[AnswerReading] = []
            for section in choices:
                readings += yield from read(section)
            if readings:
                return readings
        return []

    def _without_labels(self, lines: Sequence[Line]) -> list[Line]:
        """Takes off unknown labels before lists, as in “My try: A, B”. In “S: A, B”, S is no label."""
        stripped = []
        for line in lines[:HEAD_LINES]:
            label, rest = after_any_label(line.text)
            is_list = label and len(rest.replace(",", " ").split()) > 1 and not self._states.on_line(label)
            stripped.append(line._replace(text=rest) if is_list else line)
        return [*stripped, *lines[HEAD_LINES:]] if stripped != list(lines[:HEAD_LINES]) else []

    # States

    def _reading_states(self, lines: Sequence[Line]) -> Work[list[AnswerReading]]:
        readings = []
        for chosen, count in _without_counts(lines):
            parts = yield from _splitting(chosen, self._states.on_line)
            if len(parts.items) > MOST_STATES:
                words = _("There are more states than the limit of {count:,}.")
                raise StatewalkError(words.format(count=MOST_STATES))
            if parts.items and _agrees(count, parts):
                readings.append(self._states_reading(parts))
        if unnumbered := _without_step_numbers(lines):
            parts = yield from _splitting(unnumbered, self._states.on_line)
            if 1 < len(parts.items) <= MOST_STATES and not parts.is_broken:
                readings.append(self._states_reading(parts))
        return readings

    def _states_reading(self, parts: _DividedLines) -> AnswerReading:
        puzzle, states, last = self.puzzle, parts.items, parts.entries[-1][0]
        mistyped = (line for line in parts.below if _shape(line.text) == _shape(last.text))
        if unknown := parts.below[0] if parts.is_broken else next(mistyped, None):
            example = _("Write states like {example}.").format(example=puzzle.short_text(puzzle.start))
            return AnswerReading(doubt=f"{_not_understood(unknown)} {example}")
        skipped = next(filter(self._holds_states, (*parts.above, *parts.below)), None)
        doubt = _not_understood(skipped) if skipped else _doubt_about_layout(parts)
        if states[0] != puzzle.start:
            doubt = doubt or self._doubt_about_first(parts)
        has_arrows = any(len(items) > 1 and re.search(ARROW, line.text) for line, items in parts.entries)
        return AnswerReading(
            states,
            doubt=doubt,
            doubt_if_short=_doubt_about_end(parts),
            skipped=skipped,
            is_called_trace=last.label == "trace",
            is_called_path=last.label == "path" or has_arrows,
            values=tuple(
                each for line, _items in parts.entries for each in self._states.find(line.text).values
            ),
        )

    def _holds_states(self, remark: Line) -> bool:
        """Whether a remark lists states. Naming only the start and the goal, or one “A”, does not count."""
        states = set(self._states.find(remark.text[:2000]).states)
        puzzle = self.puzzle
        return len(states) > 1 and any(each != puzzle.start and not puzzle.is_goal(each) for each in states)

    def _doubt_about_first(self, parts: _DividedLines) -> str:
        """A list that does not begin at the start may have lost a line, or be in another notation."""
        puzzle, first = self.puzzle, parts.items[0]
        if parts.above:
            return _not_understood(parts.above[-1])
        is_name = isinstance(first, str) and not puzzle.is_goal(first)  # a path may be written backwards
        if is_name or any(child == first for _move, child, _cost in puzzle.successors(puzzle.start)):
            return ""
        words = _(
            "The first state was read as {state}, but the start is {start}. It may be written another way."
        )
        problem = words.format(state=puzzle.short_text(first), start=puzzle.short_text(puzzle.start))
        return str(at_line(parts.entries[0][0].number, problem))

    # Moves

    def _reading_moves(self, lines: Sequence[Line]) -> Work[list[AnswerReading]]:
        readings = []
        for chosen, count in [*_without_counts(lines), (_without_step_numbers(lines), None)]:
            for tiles_move in (False, True):
                reader = MoveReader(self._move_names, tiles_move=tiles_move)
                parts = yield from _splitting(chosen, reader.on_line)
                if len(parts.items) > MOST_MOVES:
                    raise too_many_moves()
                # On a graph, a list that begins with the start is one of states.
                if parts.items and parts.items[0] != self.puzzle.start and _agrees(count, parts):
                    readings.append(self._moves_reading(parts))
                if not reader.used_directions:
                    break
        return readings

    def _moves_reading(self, parts: _DividedLines) -> AnswerReading:
        if parts.is_broken:
            return AnswerReading(doubt=_not_understood(parts.below[0]))
        skipped = next(filter(self._looks_like_a_move, parts.above), None)
        return AnswerReading(
            moves=parts.items,
            doubt=_not_understood(skipped) if skipped else _doubt_about_layout(parts),
            doubt_if_short=_doubt_about_end(parts),
            skipped=skipped,
            is_called_path=True,
        )

    def _looks_like_a_move(self, remark: Line) -> bool:
        if after_any_label(remark.text)[0]:
            return False
        is_one_word = re.fullmatch(r"[a-z+\d]+", remark.text)
        return bool(is_one_word) or self._move_names.begins_like_a_move(remark.text)


def too_many_moves() -> StatewalkError:
    return StatewalkError(_("There are more moves than the limit of {count:,}.").format(count=MOST_MOVES))


def _splitting(lines: Sequence[Line], on_line: Callable[[str], list[Any] | None]) -> Work[_DividedLines]:
    """Divides the lines into the list, and the remarks above and below it."""
    parts, pacer, count = _DividedLines([], [], [], False), Pacer(), 0
    for line in lines:
        items = on_line(line.text)
        if items is None:
            if not (is_heading(line.text) or _NO_DATA.fullmatch(line.text)):
                (parts.below if parts.entries else parts.above).append(line)
        elif items and parts.below:
            return parts._replace(is_broken=True)
        elif items:
            parts.entries.append((line, items))
            count += len(items)
        if len(parts.below) > _MOST_REMARKS_BELOW:
            return parts._replace(is_broken=True)
        if len(parts.above) > HEAD_LINES or count > MOST_MOVES:
            break
        if pacer.is_due():
            yield Progress(_("Reading"), count)
    return parts


def _without_counts(lines: Sequence[Line]) -> Iterator[tuple[Sequence[Line], int | None]]:
    """The lines; and then without a number near either end, which may be a count and not a tile or node."""
    yield lines, None
    numbers = [
        (index, int(found[1])) for index, line in enumerate(lines) if (found := _COUNT.fullmatch(line.text))
    ]
    for index, count in dict.fromkeys([*numbers[:1], *numbers[-1:]]):
        yield [*lines[:index], *lines[index + 1 :]], count


def _agrees(count: int | None, parts: _DividedLines) -> bool:
    """Whether a written count matches the number of states, or of the moves between them."""
    return count is None or len(parts.items) - count in (0, 1)


def _without_step_numbers(lines: Sequence[Line]) -> list[Line]:
    """The lines without first numbers that count up, as in “1 0 0”. Empty if they have none."""
    matches = [_STEP_NUMBER.fullmatch(line.text) for line in lines]
    numbers = [int(found[1]) for found in matches if found]
    if len(numbers) < 2 or numbers[0] > 1 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return []
    return [
        line._replace(text=found[2]) if found else line for line, found in zip(lines, matches, strict=True)
    ]


def _shape(text: str) -> str:
    """Equal for (3,0) and (9,9). A text with words in it is returned as it is."""
    return text if re.search(r"[^\W\d_]{2}", text) else re.sub(r"[^\W\d_]", "a", re.sub(r"\d", "0", text))


def _doubt_about_layout(parts: _DividedLines) -> str:
    """Several items on each of several lines are unclear: they may be paths, children or a board's rows."""
    crowded = (line for line, items in parts.entries if len(items) > 1 and not line.is_iteration)
    if len(parts.entries) > 1 and (line := next(crowded, None)):
        words = _("It is not clear what “{text}” lists. Write one on each line, or all on one line.")
        return str(at_line(line.number, words.format(text=excerpt(line.written))))
    return ""


def _doubt_about_end(parts: _DividedLines) -> str:
    counts = ((line, _COUNT.fullmatch(line.text)) for line in parts.below)
    unknown = (line for line, count in counts if not (count and _agrees(int(count[1]), parts)))
    return next(map(_not_understood, unknown), "")


def _not_understood(line: Line) -> str:
    return str(at_line(line.number, _("“{text}” was not understood.").format(text=excerpt(line.written))))
