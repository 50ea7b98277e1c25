"""An assignment, its file `assignment.toml`, and the folder that holds it with the sheets and keys."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from statewalk.classroom.exercise.exercise import Exercise
from statewalk.classroom.exercise.files import exercise_text
from statewalk.classroom.homework import ASSIGNMENT_FILE, KEYS_FILE, SHEETS_FILE, STUDENTS_FOLDER
from statewalk.classroom.search_spec import SearchSpec
from statewalk.game.game import Game
from statewalk.game.saves import SUFFIX, save_text
from statewalk.puzzles.files import shareable_text
from statewalk.puzzles.loading import parse
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.documents import Table, checked, parse_toml, toml_text, within_limit, without_format
from statewalk.support.errors import StatewalkError, located
from statewalk.support.file_names import windows_forbids
from statewalk.support.i18n import _
from statewalk.support.text import folded, printable, read_text
from statewalk.support.work import Progress, Work
from statewalk.support.writing import write_atomically

TaskKind = Literal["trace", "solve", "program", "heuristic"]

FORMAT = 1
_MOST_MEGABYTES = 8
_LONGEST_FILE_NAME = 60  # characters, of which each may take four bytes


def task_title(kind: TaskKind) -> str:
    return {
        "trace": _("Trace a search"),
        "solve": _("Solve the puzzle"),
        "program": _("Program a search"),
        "heuristic": _("Write a heuristic"),
    }[kind]


class Student(NamedTuple):
    name: str
    puzzle: PuzzleModel
    id: str = ""  # the roster's number or address for them, if it has one

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


@dataclass(frozen=True)
class Assignment:
    title: str
    students: tuple[Student, ...]  # in the roster's order; two may share a name
    options: Options
    steps: int | None = None  # the expansions to trace; None for the whole search
    seed: int | None = None
    task: TaskKind = "trace"
    due: str = ""
    based_on: str = ""  # the puzzle's title, where the homework has a title of its own

    def exercise_of(self, student: Student) -> Exercise | None:
        """The student's exercise. None if the task is not a search that can be done in the window."""
        if self.task != "trace":
            return None
        try:
            exercise = exercise_for(student.puzzle, self.options, self.steps)
        except StatewalkError:  # it has two frontiers, or a node with too many children
            return None
        return replace(exercise, title=self.title, due=self.due, student=student.name, student_id=student.id)

    def file_text_of(self, student: Student) -> str:
        """The student's .statewalk file: their exercise, or else their puzzle as a game with no move made."""
        exercise = self.exercise_of(student)
        return exercise_text(exercise) if exercise else save_text(Game(student.puzzle))

    def file_names(self) -> list[str]:
        """A file name, without a suffix, for each student: the name and id, with a number for namesakes."""
        names = []
        for student in self.students:
            name, number = (re.sub(r'[\\/:*?"<>|]', " ", text) for text in (student.name, student.id))
            number = number.partition("@")[0][:_LONGEST_FILE_NAME]
            name = " ".join(f"{name[: _LONGEST_FILE_NAME - len(number)]} {number}".split()).strip(".~ ")
            names.append(f"_{name}" if not name or windows_forbids(name) else name)
        counts = Counter(map(folded, names))  # Windows and macOS ignore case
        return [
            f"{name} #{sheet}" if counts[folded(name)] > 1 else name for sheet, name in enumerate(names, 1)
        ]


def exercise_for(puzzle: PuzzleModel, options: Options, steps: int | None) -> Exercise:
    """As homework, all of the work is the student's, and no slip is corrected."""
    return Exercise(puzzle, options, corrections=False, expansions=steps)


class _SearchSpec(SearchSpec, frozen=True):
    limit: int = Options.limit


class _StudentSpec(Table, frozen=True):
    name: str
    puzzle: str  # a code; or a puzzle file's text, where there is no code
    id: str | int = ""


class _AssignmentSpec(Table, frozen=True):
    students: Annotated[tuple[_StudentSpec, ...], msgspec.Meta(min_length=1)]
    search: _SearchSpec = _SearchSpec("bfs")
    kind: Literal["assignment"] = "assignment"
    title: str = ""
    based_on: str = ""
    due: str = ""
    task: TaskKind = "trace"
    steps: Annotated[int, msgspec.Meta(ge=1)] | None = None
    seed: int | None = None


def assignment_text(assignment: Assignment) -> str:
    search = _SearchSpec(**_SearchSpec.search_keys_of(assignment.options))
    heading: dict[str, Any] = {"format": FORMAT, "kind": "assignment", "title": assignment.title}
    heading |= {"based_on": assignment.based_on or None, "due": assignment.due or None}
    heading["task"] = None if assignment.task == "trace" else assignment.task
    heading |= {"steps": assignment.steps, "seed": assignment.seed, "search": msgspec.to_builtins(search)}
    parts = [toml_text({key: value for key, value in heading.items() if value is not None})]
    for student in assignment.students:
        spec = _StudentSpec(student.name, shareable_text(student.puzzle), student.id)
        parts.append("[[students]]\n" + toml_text(msgspec.to_builtins(spec)))
    return within_limit("\n".join(parts), _MOST_MEGABYTES)


def read_assignment(path: Path) -> Assignment:
    """It never runs Python, and never opens another file."""
    with located(path):
        table = parse_toml(read_text(path, _MOST_MEGABYTES))
        spec = checked(without_format(table, FORMAT), _AssignmentSpec)
        options = spec.search.options()
        students = []
        for number, entry in enumerate(spec.students, 1):
            with located(_("Student {number}").format(number=number)):
                puzzle = parse(entry.puzzle)
                Search(puzzle, options)  # refuses a search that does not suit the puzzle
                options.heuristic_for(puzzle)
            students.append(Student(printable(entry.name), puzzle, printable(str(entry.id))))
    title = printable(spec.title) or students[0].puzzle.title
    due, based_on = printable(spec.due), printable(spec.based_on)
    return Assignment(title, tuple(students), options, spec.steps, spec.seed, spec.task, due, based_on)


def check_free(folder: Path) -> None:
    """Refuses a folder that holds homework already: its sheets could not be marked without it."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise StatewalkError(_("{folder} is a file. Choose a folder.").format(folder=folder))
    for name in (ASSIGNMENT_FILE, SHEETS_FILE, KEYS_FILE, STUDENTS_FOLDER):
        if os.path.lexists(folder / name):
            message = _("{file} already exists, and homework is never overwritten. Choose another folder.")
            raise StatewalkError(message.format(file=folder / name))


def saving_homework(folder: Path, assignment: Assignment, printed: Mapping[str, bytes]) -> Work[None]:
    """Writes all the files or none, so that the same folder can be tried again after a full disk.

    `printed` are the PDF files, by their paths within the folder.
    """
    files, count = dict(printed), len(assignment.students)
    for done, (student, name) in enumerate(zip(assignment.students, assignment.file_names(), strict=True)):
        files[f"{STUDENTS_FOLDER}/{name}{SUFFIX}"] = assignment.file_text_of(student).encode()
        yield Progress(_("Saving"), done, count)
    files[ASSIGNMENT_FILE] = assignment_text(assignment).encode()
    check_free(folder)
    written: list[Path] = []
    try:
        for name, content in files.items():
            yield Progress(_("Saving"), len(written), len(files))
            write_atomically(folder / name, content, make_folder=True, sync="/" not in name)
            written.append(folder / name)
    except BaseException:  # being cancelled is one
        for path in written:
            path.unlink(missing_ok=True)
        with suppress(OSError):
            (folder / STUDENTS_FOLDER).rmdir()
        raise
