"""Chooses the puzzles on which a class's search functions are run."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from statewalk.classroom.homework.setting import best_solution
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.puzzle import nearest_states
from statewalk.search.run import Search
from statewalk.students.judge import Answer, Judge
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

_SOLVABLE = 4
_CANDIDATES, _MOST_TRIED = 40, 400
_MOST_STATES = 700  # so that a recursive search stays within Python's limit, whatever its order
_MOST_EXPANSIONS = 1_000
_MISTAKEN_FOR = ("bfs", "dfs", "ucs", "greedy", "astar")


class Trial(NamedTuple):
    puzzle: PuzzleModel
    judge: Judge
    size: int  # the expansions that it takes
    is_solvable: bool


def choosing_trials(puzzle: PuzzleModel, algorithm: str, random: Random) -> Work[list[Trial]]:
    """Small puzzles of this one's kind, the smallest first.

    One has no solution, if this kind can have none. Between them, the others tell `algorithm` from each other
    algorithm that differs from it on such puzzles.
    """
    solvable: list[Trial] = []
    unsolvable: list[Trial] = []
    for variant in islice(_new_puzzles(puzzle, random), _MOST_TRIED):
        yield Progress(_("Matching puzzles"), len(solvable), _CANDIDATES)
        for each in filter(None, (variant, variant.made_unsolvable())):
            if trial := (yield from _measuring(each, algorithm)):
                (solvable if trial.is_solvable else unsolvable).append(trial)
        if len(solvable) >= _CANDIDATES:
            break
    if not solvable:
        raise StatewalkError(
            _("No small puzzles like “{title}” were found to run it on.").format(title=puzzle.title)
        )
    chosen = yield from _separating(sorted(solvable, key=_size), algorithm)
    # One with a few states to visit shows more than one that ends at once.
    chosen += sorted(unsolvable, key=lambda trial: (trial.size < 4, trial.size))[:1]
    return sorted(chosen, key=_size)


def _size(trial: Trial) -> int:
    return trial.size


def _new_puzzles(puzzle: PuzzleModel, random: Random) -> Iterator[PuzzleModel]:
    """Small variants of the puzzle. If it has none, the puzzle itself, begun from other states."""
    seen = {identity(puzzle)}
    for variant in islice(puzzle.small_variants(random), _MOST_TRIED):
        if (key := identity(variant)) not in seen:
            seen.add(key)
            yield variant
    if len(seen) == 1:
        states = nearest_states(puzzle, _MOST_STATES + 1)
        yield from map(puzzle.starting_at, random.sample(states, len(states)))


def _measuring(puzzle: PuzzleModel, algorithm: str) -> Work[Trial | None]:
    """A trial of this puzzle. None if it is too easy, or so hard that a right function may time out."""
    if METHODS[algorithm].obstacle(puzzle) or len(nearest_states(puzzle, _MOST_STATES + 1)) > _MOST_STATES:
        return None
    # Most people write a deepening search with no table of the states that it has seen.
    search = Search(
        puzzle,
        Options(algorithm, duplicates="path" if METHODS[algorithm].bounded else None),
        for_replay=False,
    )
    result = yield from search.run(_MOST_EXPANSIONS)
    best = (yield from best_solution(puzzle)) if result.path else None
    if search.was_stopped or (best and best.length < 2):
        return None
    return Trial(puzzle, Judge(puzzle, algorithm), result.expanded, result.path is not None)


def _separating(candidates: list[Trial], algorithm: str) -> Work[list[Trial]]:
    """For each other algorithm, the smallest trial that it would fail; and then some larger ones."""
    chosen: list[Trial] = []
    for other in (name for name in _MISTAKEN_FOR if name != algorithm):
        for trial in (*chosen, *candidates):
            if (yield from _would_fail(trial, other)):
                chosen += [trial] * (trial not in chosen)
                break
    rest = [trial for trial in candidates if trial not in chosen]
    wanted = max(1, _SOLVABLE - len(chosen))
    return chosen + rest[:: -max(1, len(rest) // wanted)][:wanted]


def _would_fail(trial: Trial, other: str) -> Work[bool]:
    search = Search(trial.puzzle, Options(other, goal_test="select"))
    result = yield from search.run(_MOST_EXPANSIONS)
    answer = Answer(moves=result.path.moves if result.path else None, order=search.trace.expanded_states())
    return not (yield from trial.judge.judging(answer)).correct
