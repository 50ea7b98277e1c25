"""Marks a class's files one by one. Whatever is wrong with a file affects only its own mark."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PureWindowsPath
from random import Random
from typing import NamedTuple

from statewalk.classroom.homework.setting import check_programmable
from statewalk.classroom.marking.answers import marking_answer
from statewalk.classroom.marking.exercises import mark_exercise
from statewalk.classroom.marking.hand_ins import (
    DoneExercise,
    HandIn,
    HandInContents,
    Program,
    TypedAnswer,
    read_hand_in,
)
from statewalk.classroom.marking.marks import Kind, Mark, Task, Verdict, other_kind, other_task, unmarked
from statewalk.classroom.marking.overrules import Overrules
from statewalk.classroom.marking.owners import Owners, narrowed
from statewalk.classroom.marking.programs import marking_heuristic, marking_search, with_imports
from statewalk.classroom.marking.solutions import ComparisonWithBest, help_taken, marking_game
from statewalk.classroom.marking.trials import Trial, choosing_trials
from statewalk.game.saves import SavedGame
from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.files import identity
from statewalk.puzzles.loading import parse
from statewalk.puzzles.model import PuzzleModel
from statewalk.students.printed.lines import Line, name_given, value_of
from statewalk.students.printed.sheet import AnswerReader
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, printable
from statewalk.support.work import Progress, Work

_USUAL_PUZZLE = "eight-puzzle"  # for Python, as in check-heuristic


class _Outcome(NamedTuple):
    mark: Mark
    owners: list[int]  # indexes in the roster
    answered: Sequence[int] = ()  # other students, if it is their puzzle that the work answers


class Marking:
    """Another thread may read `marks` while this runs."""

    def __init__(
        self,
        task: Task,
        hand_ins: Sequence[HandIn],
        runs_python: bool = False,
        overrules: Overrules | None = None,
    ) -> None:
        self.overrules = overrules or Overrules()
        self._index_of_key = {key: index for index, key in enumerate(task.student_keys)}
        own_file = task.puzzle and task.puzzle.file
        self.task, self._runs_python = task, runs_python
        self.hand_ins = [each for each in hand_ins if not own_file or each.path.resolve() != own_file]
        self.marks: list[Mark] = []
        self._owners, self._best = Owners(task), ComparisonWithBest(task.wants_best)
        self._trials: list[Trial] = []
        self._reader_for = cache(AnswerReader)
        # For each folder, its Python files: the name, the source, and the students whose it may be.
        self._programs: dict[Path, list[tuple[str, str, list[int]]]] = defaultdict(list)

    def run(self) -> Work[list[Mark]]:
        """Reads every file before any Python runs, so that no student's code can change another's work."""
        programs = []
        for hand_in in self.hand_ins:
            yield self._progress()
            contents = read_hand_in(hand_in)
            if isinstance(contents.work, Program):
                programs.append((hand_in, contents))
                owners = self._owners.claim(hand_in, contents.head).students
                self._programs[hand_in.path.parent].append((hand_in.path.name, contents.work.source, owners))
            else:
                yield from self._with_class_progress(self._marking(hand_in, contents))
        if programs and self._runs_python and self.task.kind == "program":
            yield from self._with_class_progress(self._choosing_trials())
        for hand_in, contents in programs:
            yield self._progress()
            yield from self._with_class_progress(self._marking(hand_in, contents))
        order = {(hand_in.path, hand_in.row): index for index, hand_in in enumerate(self.hand_ins)}
        self.marks = sorted(self.marks, key=lambda mark: order[mark.file, mark.hand_in.row])
        return self.marks

    def _choosing_trials(self) -> Work[None]:
        """The whole class gets the same trials at every marking. No student knows enough to predict them."""
        puzzles = [each.puzzle for each in self.task.students] or [self.task.puzzle or parse(_USUAL_PUZZLE)]
        random = Random(" ".join(map(identity, puzzles)))
        self._trials = yield from choosing_trials(
            puzzles[0], check_programmable(self.task.search.algorithm), random
        )

    def _progress(self) -> Progress:
        return Progress(_("Marking"), len(self.marks), len(self.hand_ins))

    def _with_class_progress(self, work: Work[None]) -> Work[None]:
        with closing(work):  # which ends a student's Python at once if marking is stopped
            for _step in work:
                yield self._progress()

    def _marking(self, hand_in: HandIn, contents: HandInContents) -> Work[None]:
        students, claim = self.task.students, self._owners.claim(hand_in, contents.head)
        fingerprint = hand_in.fingerprint()
        chosen = self._index_of_key.get(self.overrules.owner_of(fingerprint, hand_in.folder) or "")
        named = narrowed(claim.students, self._owners.by_code(contents.head)) if chosen is None else [chosen]
        try:
            mark, owners, answered = yield from self._judging(hand_in, contents, named)
            mark = yield from self._best.comparing(mark)
            if isinstance(contents.work, SavedGame) and mark.path:
                mark = replace(mark, reason=" ".join([mark.reason, *help_taken(contents.work)]))
        except StatewalkError as error:
            mark, owners, answered = unmarked(error), named, ()
        except Exception as error:  # such as running out of memory: the other students are still marked
            reason = _("The file could not be marked ({error}).").format(error=excerpt(repr(error)))
            mark, owners, answered = unmarked(reason), named, ()
        names = {students[index].name for index in owners}
        if not students and (given := name_given(contents.head)):
            names = {excerpt(given)}
        is_confirmed = mark.attempt is not None or (not mark.sources and mark.fit > (False, False, 2))
        is_open = bool(students) and chosen is None
        self.marks.append(
            replace(
                mark,
                reason=printable(mark.reason),
                hand_in=hand_in,
                fingerprint=fingerprint,
                student=names.pop() if len(names) == 1 else None,
                roster_index=owners[0] if len(owners) == 1 else None,
                doubt=self._owners.doubt(claim, owners, is_confirmed, answered) if is_open else "",
                is_owner_overruled=chosen is not None,
            )
        )

    def _judging(self, hand_in: HandIn, contents: HandInContents, named: list[int]) -> Work[_Outcome]:
        work = contents.work
        if isinstance(work, StatewalkError):
            raise work
        if isinstance(work, SavedGame):
            return (yield from self._judging_game(work, named))
        if isinstance(work, DoneExercise):
            return self._judge_exercise(work, named)
        if isinstance(work, Program):
            return _Outcome((yield from self._judging_program(hand_in.path, named)), named)
        return (yield from self._judging_answers(work, contents.head, named))

    def _judging_answers(self, typed: TypedAnswer, head: list[str], named: list[int]) -> Work[_Outcome]:
        """Marks each cell of a form's row that may be the answer, and keeps the best mark."""
        outcomes = []
        for lines in typed.answers:
            if self.task.students:
                outcomes.append((yield from self._judging_typed(lines, named)))
            else:
                reader = self._reader_for(self.task.puzzle or _puzzle_named_in(head))
                outcomes.append(_Outcome((yield from marking_answer(self.task, reader, lines)), []))
        return max(outcomes, key=lambda outcome: outcome.mark.score)

    def _judge_exercise(self, done: DoneExercise, named: list[int]) -> _Outcome:
        owners, answered = self._owners.of_puzzle(done.exercise.puzzle, named)
        if not self.task.accepts("trace"):
            return _Outcome(other_kind("exercise", self.task), owners, answered)
        return _Outcome(mark_exercise(self.task, self.task.puzzles_of(owners), *done), owners, answered)

    def _judging_game(self, saved: SavedGame, named: list[int]) -> Work[_Outcome]:
        task = self.task
        played = None if saved.puzzle.python else saved.puzzle.build()
        owners, answered = self._owners.of_puzzle(played, named) if played else (named, [])
        if not task.accepts("solve"):
            return _Outcome(other_kind("game", task), owners, answered)
        if played is None:  # its Python is never loaded: the moves are tried on the teacher's own file
            name = PureWindowsPath(saved.puzzle.python or "").name
            if task.puzzle and task.puzzle.file and task.puzzle.file.name == name:
                return _Outcome((yield from marking_game(task.puzzle, saved)), owners)
            words = _("This game’s puzzle is a Python file, {file}, which marking does not run.")
            return _Outcome(unmarked(words.format(file=excerpt(name)), "game"), owners)
        allowed = task.puzzles_of(owners)
        same = [each for each in allowed if each.kind in FAMILIES and identity(each) == identity(played)]
        if not same and (task.puzzle or task.students):
            words = _("This is a game of another puzzle than the one that was set: {puzzle}.")
            reason = words.format(puzzle=excerpt(played.code() or played.title))
            return _Outcome(other_task("game", reason), owners, answered)
        return _Outcome((yield from marking_game(same[0] if same else played, saved)), owners)

    def _judging_program(self, file: Path, owners: list[int]) -> Work[Mark]:
        task = self.task
        kind: Kind = "program" if task.kind == "program" else "heuristic"
        if not self._runs_python:
            said = [_("This Python file was not run."), *[task.what_was_asked()] * (not task.wants_python)]
            return Mark(kind, Verdict.NOT_RUN, " ".join(said))
        if not task.wants_python:
            return other_kind(kind, task)
        puzzle = task.students[owners[0] if owners else 0].puzzle if task.students else task.puzzle
        neighbours = {
            name: source
            for name, source, claimed in self._programs[file.parent]
            if name == file.name or not claimed or claimed == owners  # never a classmate's
        }
        sources = with_imports(file.name, neighbours)
        if kind == "program":
            return (yield from marking_search(self._trials, file.name, sources, task.seconds))
        return (
            yield from marking_heuristic(puzzle or parse(_USUAL_PUZZLE), file.name, sources, task.seconds)
        )

    def _judging_typed(self, lines: list[Line], named: list[int]) -> Work[_Outcome]:
        """Marks the answer on the puzzle of each student whose it may be, and takes the best fit."""
        is_solution = self.task.kind == "solve"
        if named:
            mark, owners = yield from self._fitting(lines, named)
            if mark.correct or is_solution or mark.is_other_kind:
                return _Outcome(mark, owners)
            classmates = [index for index in self._owners.by_opening(lines) if index not in named]
            if len(classmates) == 1:  # no two students have the same right answer
                theirs, answered = yield from self._fitting(lines, classmates)
                if theirs.correct:
                    return _Outcome(_for_another_puzzle(mark), owners, answered)
            return _Outcome(mark, owners)
        # Moves say nothing about their puzzle, except by solving it.
        candidates = range(len(self.task.students)) if is_solution else self._owners.by_opening(lines)
        if candidates:
            mark, owners = yield from self._fitting(lines, candidates)
            is_only_candidate = len(candidates) == 1 and not is_solution
            if len(owners) == 1 and (is_only_candidate or mark.correct or mark.verdict is Verdict.CONVENTION):
                return _Outcome(mark, owners)
        advice = _(
            "To mark it, choose its owner in the window, or put the student’s name in the file’s name."
        )
        return _Outcome(unmarked(advice), [])

    def _fitting(self, lines: list[Line], candidates: Sequence[int]) -> Work[tuple[Mark, list[int]]]:
        """Returns the best mark on these students' puzzles, and the students for whom it is as good."""
        marks = {}
        for index in candidates:
            reader = self._reader_for(self.task.students[index].puzzle)
            marks[index] = yield from marking_answer(self.task, reader, lines)
        best = max(marks.values(), key=lambda mark: mark.fit)
        return best, [index for index, mark in marks.items() if mark.fit == best.fit]


def _for_another_puzzle(mark: Mark) -> Mark:
    """Turns a mark into that for a correct trace of a classmate's puzzle, which earns nothing."""
    wrong = other_task("trace", _("This is a trace of another puzzle than the one that was set."), 1)
    return wrong if mark.verdict is Verdict.UNREADABLE else replace(mark, credit=0, mistakes=wrong.mistakes)


def _puzzle_named_in(head: list[str]) -> PuzzleModel:
    for line in head:
        if code := value_of("puzzle|code", [line]):
            with suppress(StatewalkError):
                return parse(code)
    raise StatewalkError(
        _("Only a saved game holds its puzzle. To mark this, give the assignment or the puzzle.")
    )
