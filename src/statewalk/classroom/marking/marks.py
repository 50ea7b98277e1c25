"""The task that was set, and the mark that one file gets for it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.homework.assignment import Assignment, Student, TaskKind
from statewalk.classroom.marking.hand_ins import HandIn
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import algorithm_title
from statewalk.search.options import Options
from statewalk.search.result import Path as SolutionPath
from statewalk.support.i18n import _

HEURISTIC_SECONDS = 20.0
_MOST_CREDIT = 0.99

Kind = Literal["game", "moves", "trace", "exercise", "heuristic", "program", "unreadable"]


@dataclass(frozen=True)
class Task:
    """What the work is marked against. With neither students nor a puzzle, each file brings its own."""

    kind: TaskKind | None = None  # None if nothing was set, so that any kind of work may be right
    puzzle: PuzzleModel | None = None  # for everyone, where there is no roster
    options: Options = Options()  # noqa: RUF009
    steps: int | None = None  # how many expansions to trace; None for all
    students: tuple[Student, ...] = ()
    wants_best: bool = False  # a solution that is not the cheapest is wrong
    seconds: float = HEURISTIC_SECONDS  # for each student's Python

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        return cls(assignment.task, None, assignment.options, assignment.steps, assignment.students)

    @property
    def search(self) -> Options:
        """The search to trace. As in `statewalk trace`, it is BFS if none was named."""
        return self.options.for_tracing()

    @cached_property
    def student_keys(self) -> list[str]:
        """A different text for each student: the name, the id and, for namesakes, the sheet's number."""
        labels = [student.label for student in self.students]
        counts = Counter(labels)
        return [f"{label} #{sheet}" if counts[label] > 1 else label for sheet, label in enumerate(labels, 1)]

    @property
    def wants_python(self) -> bool:
        return self.accepts("heuristic") or self.accepts("program")

    def accepts(self, kind: TaskKind) -> bool:
        return self.kind in (None, kind)

    def puzzles_of(self, students: list[int]) -> list[PuzzleModel]:
        """The puzzles that were set for the students at these places in the roster."""
        return [self.puzzle] if self.puzzle else [self.students[index].puzzle for index in students]

    def what_was_asked(self) -> str:
        if self.kind == "solve":
            return _("The task was to solve the puzzle: a saved game, or the moves to the goal.")
        if self.kind == "heuristic":
            return _("The task was to write a heuristic in Python.")
        words = _("The task was a trace of {search}: the states in the order of expansion.")
        if self.kind == "program":
            words = _("The task was to write {search} as a Python function.")
        return words.format(search=algorithm_title(self.search.algorithm, short=True))


class Verdict(Enum):
    RIGHT = "right"
    CONVENTION = "convention"  # wrong as it was set, but right under other switches
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    NOT_RUN = "not-run"  # a Python file


@dataclass(frozen=True)
class Mark:
    kind: Kind
    verdict: Verdict
    reason: str  # for the student
    mistake_at: int | None = None  # the move or expansion, from 1
    matches: dict[str, str] | None = None
    credit: float = 0  # the share of the work that is right, where the whole is not
    mistakes: tuple[str, ...] = ()  # a few words for each sort of mistake, to count over the class
    is_unfinished: bool = False  # right as far as it goes
    is_other_search: bool = False  # a right trace of another algorithm
    is_other_kind: bool = False  # wrong because another kind of work was set

    # Whose it is.
    hand_in: HandIn = field(default=HandIn(Path(), Path()), repr=False)
    fingerprint: str = ""  # the hand-in's, when it was marked
    student: str | None = None
    roster_index: int | None = None  # since two students may share a name
    doubt: str = ""  # for the teacher: why the owner may be someone else
    is_owner_overruled: bool = False

    # What the window needs to open it.
    puzzle: PuzzleModel | None = field(default=None, repr=False)
    path: SolutionPath | None = field(default=None, repr=False)  # the moves before the mistake
    options: Options | None = None
    step: int | None = None  # of that search, from 0: the one that went wrong, or else the last
    attempt: ExerciseAttempt | None = field(default=None, repr=False)
    sources: dict[str, str] = field(default_factory=dict, repr=False)  # the Python that was run, by name

    @property
    def correct(self) -> bool:
        return self.verdict is Verdict.RIGHT

    @property
    def is_marked(self) -> bool:
        return self.verdict not in (Verdict.UNREADABLE, Verdict.NOT_RUN)

    @property
    def score(self) -> float:
        """From 0 to 1. Only right work gets 1."""
        return 1.0 if self.correct else min(_MOST_CREDIT, self.credit)

    @property
    def file(self) -> Path:
        return self.hand_in.path

    @property
    def shown(self) -> str:
        return self.hand_in.shown

    @property
    def fit(self) -> tuple[bool, bool, int]:
        """A key for comparing marks. Of two wrong answers, the one that got further is greater."""
        reached = self.path.length if self.path else self.mistake_at or 0
        return self.correct, self.verdict is Verdict.CONVENTION, 0 if self.correct else reached

    def verdict_text(self) -> str:
        return {
            Verdict.RIGHT: _("Correct"),
            Verdict.CONVENTION: _("Other convention"),
            Verdict.WRONG: _("Partly right") if self.score else _("Wrong"),
            Verdict.UNREADABLE: _("Not marked"),
            Verdict.NOT_RUN: _("Not run"),
        }[self.verdict]

    def kind_text(self) -> str:
        return {
            "game": _("Saved game"),
            "moves": _("Moves"),
            "trace": _("Trace"),
            "exercise": _("Exercise"),
            "heuristic": _("Heuristic"),
            "program": _("Program"),
            "unreadable": _("Unreadable"),
        }[self.kind]


def unmarked(reason: object, kind: Kind = "unreadable") -> Mark:
    return Mark(kind, Verdict.UNREADABLE, str(reason))


def other_task(kind: Kind, reason: str, mistake_at: int | None = None) -> Mark:
    """The mark for work on another puzzle or search than the one that was set."""
    mistakes = (_("Another puzzle or search than the one set"),)
    return Mark(kind, Verdict.WRONG, reason, mistake_at, mistakes=mistakes)


def other_kind(kind: Kind, task: Task) -> Mark:
    """The mark for work of another kind than the one that was set."""
    handed_in = {
        "game": _("This is a saved game."),
        "moves": _("This is a list of moves, or a route."),
        "trace": _("This is a trace of a search."),
        "exercise": _("This is an exercise from “Your turn”."),
        "heuristic": _("This is a Python file."),
        "program": _("This is a Python file."),
    }[kind]
    reason = f"{handed_in} {task.what_was_asked()}"
    return Mark(kind, Verdict.WRONG, reason, mistakes=(_("Another kind of work"),), is_other_kind=True)
