"""Marks an exercise that was done in the window, by replaying its actions on the exercise that was set."""

from dataclasses import replace

from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.exercise import Action, Exercise
from statewalk.classroom.exercise.files import task_identity
from statewalk.classroom.exercise.score import score
from statewalk.classroom.exercise.slips import kind_title
from statewalk.classroom.homework.assignment import exercise_for
from statewalk.classroom.marking.marks import Mark, Task, Verdict, other_task
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.trace import Fate
from statewalk.support.i18n import _, ngettext

_SLIPS_EXPLAINED = 3


def mark_exercise(
    task: Task, puzzles: list[PuzzleModel], exercise: Exercise, actions: tuple[Action, ...]
) -> Mark:
    """`puzzles` are those that the student may have been set."""
    if task.students or task.puzzle:
        same = [each for each in puzzles if identity(each) == identity(exercise.puzzle)]
        if not same:
            return other_task(
                "exercise", _("This is an exercise on another puzzle than the one that was set.")
            )
        asked = exercise_for(same[0], task.search, task.steps)
        if task.puzzle:  # with no assignment, only the puzzle and the search are known
            own = {key: getattr(exercise, key) for key in ("parts", "fixed_order", "corrections")}
            asked = replace(asked, **own)
        if task_identity(asked) != task_identity(exercise):
            words = _("This exercise has another search, or other settings, than the one that was set.")
            return other_task("exercise", f"{words} {task.what_was_asked()}")
    return _scored(ExerciseAttempt(exercise, actions))


def _scored(attempt: ExerciseAttempt) -> Mark:
    result, fates = score(attempt), attempt.tree.trace.fates
    mark = Mark("exercise", Verdict.RIGHT, "", puzzle=attempt.exercise.puzzle, attempt=attempt)
    if result.share == 1:
        words = ngettext(
            "The {count:,} expansion is right.", "All {count:,} expansions are right.", result.expanded
        )
        return replace(mark, reason=words.format(count=result.expanded))
    numbers = [fates[: slip.step - 1].count(Fate.EXPANDED) + 1 for slip in result.slips[:_SLIPS_EXPLAINED]]
    said = [
        slip.words
        if number == last
        else _("Expansion {number}: {slip}").format(number=number, slip=slip.words)
        for last, number, slip in zip([0, *numbers], numbers, result.slips, strict=False)
    ]
    mistakes = list(map(kind_title, result.kinds))
    if more := len(result.slips) - len(said):
        said.append(
            ngettext("There is {count:,} more slip.", "There are {count:,} more slips.", more).format(
                count=more
            )
        )
    if any(action.kind == "show" for action in attempt.actions):
        said.append(_("The steps that the program was asked to show earn nothing."))
    if not result.is_finished:
        said.append(
            _("The search is not finished.") if attempt.actions else _("The search has not been begun.")
        )
        mistakes.append(_("Stopped too soon"))
    return replace(
        mark,
        verdict=Verdict.WRONG,
        reason=" ".join(said),
        mistake_at=numbers[0] if numbers else None if result.is_finished else result.expanded + 1,
        credit=result.share,
        mistakes=tuple(mistakes),
    )
