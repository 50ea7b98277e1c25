"""`statewalk mark`."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from statewalk.classroom.homework import ASSIGNMENT_FILE
from statewalk.classroom.homework.assignment import Student, TaskKind, read_assignment
from statewalk.classroom.marking import report
from statewalk.classroom.marking.gradebook import MOST_POINTS, Gradebook
from statewalk.classroom.marking.hand_ins import HandIn, assignment_near, gather
from statewalk.classroom.marking.marks import HEURISTIC_SECONDS, Task, Verdict
from statewalk.classroom.marking.overrules import Overrules
from statewalk.classroom.marking.run import Marking
from statewalk.cli import options as shared
from statewalk.cli.output import load_puzzle, print_json, print_stderr, print_table, with_progress
from statewalk.search.options import Options, check_choice
from statewalk.search.run import Search
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, listed
from statewalk.support.status import Status
from statewalk.support.text import excerpt, folded, printable
from statewalk.support.writing import check_writable

_GRADEBOOK_HEADING = _("Options for a gradebook")


@shared.with_search_flags(without=("seconds",))
def mark(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE_FOLDER_OR_ZIP...",
            readable=False,  # a file that cannot be read gets a row, and does not stop the rest
            help=_(
                "Give exercises, typed answers, saved games, Python files or tables of responses, or "
                "folders or zips of them."
            ),
        ),
    ],
    options: Options,
    assignment: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=_(
                "Mark against this assignment.toml. One that is in or beside the folder is found for you."
            ),
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--puzzle", metavar="PUZZLE", help=_("Mark against one puzzle that everyone was set.")),
    ] = None,
    task_name: Annotated[
        str | None,
        typer.Option(
            "--task",
            metavar="KIND",
            help=_(
                "Say what was set: trace, solve, program or heuristic. Work of another kind is wrong. An "
                "assignment names its own task."
            ),
        ),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=_("Say how many expansions were to be traced."))
    ] = None,
    best: Annotated[bool, typer.Option("--best", help=_("Accept only the best solutions."))] = False,
    python: Annotated[
        bool,
        typer.Option(
            "--python/--no-python",
            help=_(
                "Run the students’ Python files. This is no sandbox: their code can read, change and send "
                "anything that you can."
            ),
        ),
    ] = False,
    seconds: Annotated[
        float, typer.Option(min=0.1, metavar="N", help=shared.TIME_LIMIT_HELP)
    ] = HEURISTIC_SECONDS,
    scores: Annotated[
        list[str] | None,
        typer.Option(
            "--score",
            metavar="STUDENT=SCORE",
            help=_("Overrule a score, with 0.8, 80% or auto. It is remembered."),
        ),
    ] = None,
    owners: Annotated[
        list[str] | None,
        typer.Option(
            "--owner",
            metavar="FILE=STUDENT",
            help=_("Say who handed in a file, with a name, an id or auto. It is remembered."),
        ),
    ] = None,
    gradebook_file: Annotated[
        Path | None,
        typer.Option(
            "--gradebook",
            metavar="FILE",
            rich_help_panel=_GRADEBOOK_HEADING,
            help=_("Fill a copy of this .csv or .xlsx table of grades."),
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", rich_help_panel=_GRADEBOOK_HEADING, help=_("Put the points in this column.")
        ),
    ] = None,
    points: Annotated[
        float | None,
        typer.Option(
            metavar="N",
            rich_help_panel=_GRADEBOOK_HEADING,
            help=_("Give this many points for a full score, if the gradebook does not say."),
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            rich_help_panel=_GRADEBOOK_HEADING,
            help=_("Write the filled copy to this file."),
        ),
    ] = None,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    as_json: shared.JsonOption = False,
    as_csv: shared.CsvOption = False,
    function: shared.FunctionOption = None,
) -> Status:
    if as_json and as_csv:
        raise StatewalkError(_("Give --json or --csv, not both."))
    if assignment and source:
        raise StatewalkError(_("Give --assignment or --puzzle, not both."))
    if not any(map(os.path.lexists, paths)):
        raise StatewalkError(_("There is no file or folder called {name}.").format(name=paths[0]))
    if task_name is not None:
        check_choice("--task", task_name := task_name.strip().lower(), get_args(TaskKind))
    gradebook = Gradebook(gradebook_file) if gradebook_file else None
    fill_gradebook = _gradebook_filler(gradebook, column, points, output)
    teachers = {os.path.realpath(each) for each in (gradebook_file, output, assignment) if each}
    hand_ins = [each for each in gather(paths) if os.path.realpath(each.path) not in teachers]
    anchor = paths[0]  # beside which the overrules are kept
    names_a_search = options != Options() or steps is not None
    if source:
        puzzle = load_puzzle(source, goal, start, directed, order)
        kind = "trace" if names_a_search else _implied_task(best, python)
        task = Task(kind, puzzle, shared.with_heuristic_read(options, puzzle, function), steps)
        Search(puzzle, task.search)  # refuses a bad search once, and not in every row
        if gradebook:
            task = replace(
                task, students=tuple(Student(name, puzzle, number) for name, number in gradebook.roster())
            )
    elif file := assignment or assignment_near(paths):
        if names_a_search or any(each is not None for each in (goal, start, directed, order)):
            raise StatewalkError(
                _("{file} fixes the search, so give no other options for it.").format(file=file)
            )
        anchor = file / ASSIGNMENT_FILE if file.is_dir() else file
        task = Task.of(read_assignment(anchor))
        if not assignment:
            print_stderr(_("Marking against {file}.").format(file=file))
    else:
        task = Task("trace" if names_a_search else None, None, options, steps)
    if task_name:
        task = replace(task, kind=cast(TaskKind, task_name))
    if gradebook and not task.students:
        raise StatewalkError(_("To fill a gradebook, give the assignment or the puzzle."))
    overrules = Overrules.beside(anchor)
    _overrule(overrules, task, hand_ins, scores or [], owners or [])
    marking = Marking(replace(task, wants_best=best, seconds=seconds), hand_ins, python, overrules)
    with_progress(marking.run())
    rows = report.class_rows(marking)
    notes = [*_notes_on_the_class(marking, rows), *fill_gradebook(rows)]
    if as_json:
        print_json(report.marks_json(marking))
    elif as_csv:
        _print_csv(rows)
    else:
        _print_marks(rows)
    for note in notes:
        if as_json or as_csv:
            print_stderr(note)
        else:
            print(printable(note))
    for advice in _advice(marking, is_task_given=task_name is not None):
        print_stderr(advice)
    return Status.DONE


def _implied_task(best: bool, python: bool) -> TaskKind:
    """Each of these options is of use for only one kind of work."""
    return "solve" if best else "heuristic" if python else "trace"


def _gradebook_filler(
    gradebook: Gradebook | None, column: str | None, points: float | None, copy: Path | None
) -> Callable[[Sequence[report.ClassRow]], list[str]]:
    """Checks the gradebook's options now, so that no marking is done for nothing."""
    if gradebook is None and column is None and points is None and copy is None:
        return lambda _rows: []
    if gradebook is None or column is None or copy is None:
        raise StatewalkError(_("To fill a gradebook, give --gradebook, --column, --points and -o."))
    place = gradebook.column_called(column)
    full = gradebook.points_possible(place) if points is None else points
    if full is None or not 0 < full <= MOST_POINTS:
        words = _("Give --points: the points for a full score, above 0 and up to {limit:,}.")
        raise StatewalkError(words.format(limit=MOST_POINTS))
    gradebook.check_copy(copy)
    check_writable(copy)
    return lambda rows: gradebook.write_copy(copy, rows, place, full)


def _overrule(
    overrules: Overrules, task: Task, hand_ins: list[HandIn], scores: list[str], owners: list[str]
) -> None:
    """Nothing is changed unless all of them can be read."""
    new_scores, new_owners = [], []
    for student, _equals, score in (each.rpartition("=") for each in scores):
        key = _student_called(student, task) if task.students else _work_called(student, hand_ins).row_key()
        new_scores.append((key, _read_score(score)))
    for file, _equals, student in (each.rpartition("=") for each in owners):
        work = _work_called(file, hand_ins)
        new_owners.append(
            (work.fingerprint(), work.folder, None if _is_auto(student) else _student_called(student, task))
        )
    for new_score in new_scores:
        overrules.set_score(*new_score)
    for new_owner in new_owners:
        overrules.set_owner(*new_owner)


def _is_auto(text: str) -> bool:
    return folded(text).strip() == "auto"


def _read_score(text: str) -> float | None:
    if _is_auto(text):
        return None
    found = re.fullmatch(r"([0-9]*\.?[0-9]+) ?(%?)", folded(text).strip())
    if found and (score := float(found[1]) / (100 if found[2] else 1)) <= 1:
        return score
    raise StatewalkError(
        _("“{text}” is not a score. Write one like 0.8 or 80%, or auto.").format(text=excerpt(text))
    )


def _student_called(text: str, task: Task) -> str:
    pairs, wanted = zip(task.student_keys, task.students, strict=True), folded(text).strip()
    found = [key for key, each in pairs if wanted and wanted in map(folded, (key, each.name, each.id))]
    if len(found) > 1:
        raise StatewalkError(
            _("“{text}” could be any of {names}.").format(text=excerpt(text), names=listed(found))
        )
    if not found:
        raise StatewalkError(
            _("No student on the roster has the name or id “{text}”.").format(text=excerpt(text))
        )
    return found[0]


def _work_called(text: str, hand_ins: list[HandIn]) -> HandIn:
    found = [each for each in hand_ins if text in (each.shown, str(each.path))]
    found = found or [each for each in hand_ins if text == each.path.name]
    if len(found) != 1:
        words = _("“{text}” does not name one piece of work. Write it as the table of marks shows it.")
        raise StatewalkError(words.format(text=excerpt(text)))
    return found[0]


def _notes_on_the_class(marking: Marking, rows: Sequence[report.ClassRow]) -> Iterator[str]:
    for mark in marking.marks:
        if mark.doubt:
            words = _("Check whose {file} is. {doubt}")
            if mark.student:
                words = _("Check that {file} is the work of {student}. {doubt}")
            yield words.format(file=mark.shown, student=mark.student, doubt=mark.doubt)
    if missing := report.missing(rows):
        yield _("Nothing was handed in by {names}.").format(names=listed(missing))
    if any(row.overruled is not None for row in rows) or any(
        mark.is_owner_overruled for mark in marking.marks
    ):
        yield _("The scores and owners that you set are in {file}.").format(file=marking.overrules.file)


def _advice(marking: Marking, is_task_given: bool) -> Iterator[str]:
    marks, task = marking.marks, marking.task
    if not marks:
        yield _("There are no files to mark.")
    has_python = any(mark.verdict is Verdict.NOT_RUN for mark in marks)
    if not is_task_given and (
        any(mark.is_other_kind for mark in marks) or (has_python and not task.wants_python)
    ):
        words = _("The work was marked as for --task {task}. If you set another kind, give --task.")
        yield words.format(task=task.kind)
    if has_python:
        yield _("Python files were not run. --python runs them, with your rights and no sandbox.")


def _print_csv(rows: Sequence[report.ClassRow]) -> None:
    text = report.marks_csv(rows)
    is_utf8_file = not sys.stdout.isatty() and (sys.stdout.encoding or "").lower() == "utf-8"
    print(text if is_utf8_file else text.removeprefix(report.BYTE_ORDER_MARK), end="")


def _print_marks(rows: Sequence[report.ClassRow]) -> None:
    lines = [
        (
            f"? {row.label}" if row.is_in_doubt else row.label,
            row.files_text(),
            row.mark.kind_text() if row.mark else "",
            row.verdict_text(),
            row.score_text(),
            (row.mark and row.mark.mistake_at) or "",
            row.mark.reason if row.mark else "",
        )
        for row in rows
        if not row.is_missing
    ]
    if lines:
        headings = [_("Student"), _("File"), _("Kind"), _("Verdict"), _("Score"), _("Mistake"), _("Reason")]
        print_table(headings, lines, numeric=[4, 5])
        print(f"\n{report.summary(rows)}")
    if mistakes := report.common_mistakes(rows):
        print()
        print_table([_("Commonest mistakes"), _("Students")], mistakes, numeric=[1])
