"""Exercises for a learner who is practising alone: short enough to finish, and fresh when they want."""

from dataclasses import replace
from itertools import chain, islice
from random import Random

from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.exercise import EVERYTHING, Exercise, Part
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.shuffling import making_one
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.i18n import N_, _
from statewalk.support.work import Progress, Work, finish

LEVELS: dict[tuple[Part, ...], str] = {
    ("take",): N_("Pick the nodes"),
    ("take", "children"): N_("Make the children too"),
    ("take", "children", "duplicates"): N_("Spot the duplicates too"),
    EVERYTHING: N_("Do everything"),
}

_MOST_IN_A_WHOLE_SEARCH, _OF_A_LONGER_SEARCH = 16, 10  # expansions
_CLICKS = {"move": 2, "number": 3}  # for one action; the others take one
_MOST_CLICKS_TO_THE_GOAL, _MOST_CLICKS = 75, 50  # a click and its thought take two or three seconds
_NEVER_SHORTENED, _FEWEST = 5, 3  # expansions
_MOST_ROUNDS, _VARIANTS_A_ROUND, _ENOUGH_FOUND = 5, 400, 3


def practice(puzzle: PuzzleModel, options: Options, parts: tuple[Part, ...]) -> Exercise:
    """The whole search if it is short, and otherwise its beginning."""
    search = Search(puzzle, options, for_replay=False)
    finish(search.run(_MOST_IN_A_WHOLE_SEARCH + 1))
    return Exercise(puzzle, options, parts, expansions=_OF_A_LONGER_SEARCH if search.was_stopped else None)


def shortened(exercise: Exercise) -> Exercise:
    """With as many expansions as take about two minutes. A little more is allowed if it reaches the goal."""
    if exercise.usual_expansions <= _NEVER_SHORTENED:
        return exercise
    attempt, clicks, expansions = ExerciseAttempt(exercise), 0, _FEWEST
    while not attempt.is_finished and clicks <= _MOST_CLICKS_TO_THE_GOAL:
        action = attempt.right_action()
        if action.kind == "take" and clicks <= _MOST_CLICKS:
            expansions = max(expansions, attempt.tree.search.expanded)
        clicks += _CLICKS.get(action.kind, 1)
        attempt.act(action)
    is_short = clicks <= (_MOST_CLICKS if exercise.expansions else _MOST_CLICKS_TO_THE_GOAL)
    return exercise if is_short else replace(exercise, expansions=expansions)


def finding_another(exercise: Exercise, random: Random) -> Work[PuzzleModel]:
    """A puzzle of the same family, whose search reaches the goal in about as many expansions."""
    puzzle, wanted = exercise.puzzle, exercise.usual_expansions
    options = replace(exercise.options, heuristic=None)  # the new puzzle may not have the same ones
    by_gap: dict[int, list[PuzzleModel]] = {}
    rounds = (puzzle.variants(_VARIANTS_A_ROUND, wanted, random) for _round in range(_MOST_ROUNDS))
    for tried, other in enumerate(islice(chain.from_iterable(rounds), _MOST_ROUNDS * _VARIANTS_A_ROUND)):
        yield Progress(_("Shuffling"), tried)
        result = yield from Search(other, options, for_replay=False).run(_MOST_IN_A_WHOLE_SEARCH + 1)
        if result.path and identity(other) != identity(puzzle):
            by_gap.setdefault(abs(result.expanded - wanted), []).append(other)
        if len(by_gap.get(0, ())) + len(by_gap.get(1, ())) >= _ENOUGH_FOUND:
            break
    if by_gap:
        return random.choice(by_gap[min(by_gap)])
    return (yield from making_one(puzzle, "easy", random)).puzzle
