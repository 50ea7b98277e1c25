"""Judges a typed answer. It is called wrong only if there is no doubt about how it was read."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from statewalk.classroom.marking.marks import Mark, Task, Verdict, other_kind, unmarked
from statewalk.classroom.marking.solutions import marking_moves, marking_path
from statewalk.classroom.marking.traces import marking_trace, scoring_trace
from statewalk.puzzles.model import PuzzleModel
from statewalk.students.printed.lines import Line
from statewalk.students.printed.sheet import AnswerReader, AnswerReading
from statewalk.support.i18n import _
from statewalk.support.text import excerpt
from statewalk.support.work import Work

_Judge = Callable[[Task, PuzzleModel, AnswerReading], Work[Mark]]


def marking_answer(task: Task, reader: AnswerReader, lines: Sequence[Line]) -> Work[Mark]:
    if task.kind == "trace":
        return (yield from _best_mark(task, reader, (yield from reader.reading(lines, "trace")), _as_trace))
    if task.kind == "solve":
        return (yield from _best_mark(task, reader, (yield from reader.reading(lines, "path")), _as_solution))
    mark = yield from marking_answer(replace(task, kind="trace"), reader, lines)
    if not mark.correct:
        solution = yield from marking_answer(replace(task, kind="solve"), reader, lines)
        mark = solution if solution.correct or mark.kind != "trace" else mark
    return mark if task.kind is None or mark.verdict is Verdict.UNREADABLE else other_kind(mark.kind, task)


def _best_mark(task: Task, reader: AnswerReader, readings: list[AnswerReading], judge: _Judge) -> Work[Mark]:
    """The answer is right if any reading is right. Otherwise it is unreadable if any is in doubt."""
    marks, doubts = [], []
    for reading in readings:
        doubt = reading.doubt
        if reading.states or reading.moves:
            mark = yield from judge(task, reader.puzzle, reading)
            if mark.correct:
                return _noting_skipped(mark, reading.skipped)
            marks.append(mark)
            may_be_short = mark.is_unfinished or mark.verdict is Verdict.CONVENTION
            doubt = doubt or (reading.doubt_if_short if may_be_short else "")
        if doubt:
            doubts.append(doubt)
    return unmarked(doubts[0]) if doubts else max(marks, key=lambda mark: (mark.score, mark.fit))


def _noting_skipped(mark: Mark, line: Line | None) -> Mark:
    if line is None:
        return mark
    note = _("Line {number}, “{text}”, was taken as a remark.")
    return replace(
        mark, reason=f"{mark.reason} {note.format(number=line.number, text=excerpt(line.written))}"
    )


def _as_trace(task: Task, puzzle: PuzzleModel, reading: AnswerReading) -> Work[Mark]:
    if not reading.states:
        solution = yield from marking_moves("moves", puzzle, reading.moves)
        return replace(other_kind("moves", task), is_unfinished=solution.is_unfinished)
    is_route = (yield from marking_path(puzzle, reading.states)).correct
    # The first few states of a route may agree with the search by chance, so all of it is compared.
    steps = None if is_route and reading.is_called_path else task.steps
    mark = yield from marking_trace(puzzle, task.search, steps, reading.states)
    if is_route and not mark.correct and (reading.is_called_path or mark.verdict is Verdict.WRONG):
        wrong = other_kind("moves", task)
        reason = f"{wrong.reason} {mark.reason}" if mark.verdict is Verdict.WRONG else wrong.reason
        return replace(
            wrong,
            reason=reason,
            mistake_at=mark.mistake_at,
            puzzle=puzzle,
            options=mark.options,
            step=mark.step,
        )
    return (yield from scoring_trace(mark, steps, reading.states, reading.values))


def _as_solution(task: Task, puzzle: PuzzleModel, reading: AnswerReading) -> Work[Mark]:
    if not reading.states:
        return (yield from marking_moves("moves", puzzle, reading.moves))
    mark = yield from marking_path(puzzle, reading.states)
    if mark.mistake_at and not reading.is_called_path:
        trace = yield from marking_trace(puzzle, task.search, task.steps, reading.states)
        if reading.is_called_trace or trace.verdict is not Verdict.WRONG:
            return other_kind("trace", task)
    return mark
