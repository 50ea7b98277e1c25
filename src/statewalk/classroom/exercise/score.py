"""The score of an attempt, from 0 to 1."""

from typing import NamedTuple

from statewalk.classroom.exercise.attempt import MOST_ACTIONS, ExerciseAttempt
from statewalk.classroom.exercise.exercise import Part
from statewalk.classroom.exercise.slips import Slip

TAKING_POINTS = 2  # the choice of node is what tells one search from another


class Score(NamedTuple):
    share: float  # 1 only for a finished attempt with no slip and no help
    slips: tuple[Slip, ...]
    is_finished: bool
    expanded: int

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of slip, each once, in the order in which they were first made."""
        return tuple(dict.fromkeys(slip.kind for slip in self.slips))


def score(attempt: ExerciseAttempt) -> Score:
    """Each step has a point for each part that the learner does. Steps that were not done earn none."""
    whole = _completed(attempt)
    possible = _points(whole.verdicts)
    if attempt.slips and not whole.path and not whole.tree.waiting:  # a slip emptied the frontier early
        possible = max(possible, _points(_completed(ExerciseAttempt(attempt.exercise)).verdicts))
    verdicts = dict(attempt.verdicts)
    if not attempt.is_finished and attempt.phase != "take":  # the last step's work is not all in
        verdicts = {key: each for key, each in verdicts.items() if key[0] < attempt.tree.search.steps}
    earned = _points({key: each for key, each in verdicts.items() if each})
    share = earned / possible if possible else 1.0
    return Score(share, tuple(attempt.slips), attempt.is_finished, attempt.tree.search.expanded)


def _points(verdicts: dict[tuple[int, Part], bool]) -> int:
    return sum(TAKING_POINTS if part == "take" else 1 for _step, part in verdicts)


def _completed(attempt: ExerciseAttempt) -> ExerciseAttempt:
    """The attempt as it would end if everything that is left were done correctly."""
    if not attempt.is_finished:
        attempt = ExerciseAttempt(attempt.exercise, attempt.actions)
    while not attempt.is_finished and len(attempt.actions) < MOST_ACTIONS:
        attempt.act(attempt.right_action())
    return attempt
