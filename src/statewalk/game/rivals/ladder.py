"""The ladder: four races for each family, each on a fresh puzzle and for a medal.

Each rung's puzzle is longer than the last one's, and its rival leaves less room for wasted moves.
"""

from collections.abc import Callable, Collection
from functools import cache
from random import Random
from time import thread_time
from typing import NamedTuple

from statewalk.game.rivals.lineup import Lineup
from statewalk.game.rivals.rival import DUCKLING, FOX, OWL, RABBIT, Rival, RivalSolution
from statewalk.puzzles.catalogue import built_in, built_in_levels
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.shuffling import making_one
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import N_, _
from statewalk.support.work import Work

_MOST_TRIES, _SECONDS = 60, 5.0  # after either, the nearest puzzle so far will do


class Rung(NamedTuple):
    rival: Rival
    untranslated_medal: str
    least: float  # the rival's cost is from `least` to `most` times par
    most: float

    @property
    def medal(self) -> str:
        return _(self.untranslated_medal)

    def miss(self, times_par: float) -> float:
        """How far a rival's cost, as a multiple of par, lies outside this rung's range."""
        return max(0, self.least - times_par, times_par - self.most)


RUNGS = (
    Rung(DUCKLING, N_("Wooden medal"), 2.2, 8),
    Rung(RABBIT, N_("Bronze medal"), 1.45, 2.15),
    Rung(FOX, N_("Silver medal"), 1.05, 1.4),
    Rung(OWL, N_("Gold medal"), 1, 1),
)


class MedalRace(NamedTuple):
    rung: Rung
    lineup: Lineup  # of the fresh puzzle, with the rung's rival ready


@cache
def ladder_puzzle(kind: str) -> PuzzleModel | None:
    """The puzzle that a family's ladder shuffles: its first of medium level. None if it has no ladder.

    It is never the open puzzle, or a tiny board would make every medal easy.
    """
    puzzles = (built_in(name) for name, level in built_in_levels().items() if level == "medium")
    return next((puzzle for puzzle in puzzles if puzzle.kind == kind and puzzle.most_shuffle_moves), None)


def next_rung(medals: Collection[str]) -> Rung:
    """The lowest rung whose medal is not won. The top one can be raced again and again."""
    return next((rung for rung in RUNGS if rung.rival.key not in medals), RUNGS[-1])


def preparing_medal_race(
    like: PuzzleModel, rung: Rung, is_known: Callable[[PuzzleModel], bool], random: Random
) -> Work[MedalRace]:
    """Shuffle until the rival plays as well as its rung asks, on a puzzle that is new to the player."""
    moves, deadline = like.ladder_moves()[RUNGS.index(rung)], thread_time() + _SECONDS
    candidates: list[tuple[tuple[bool, float], Lineup]] = []
    for _try in range(_MOST_TRIES):
        lineup = Lineup((yield from making_one(like, moves, random)).puzzle)
        best, entry = (yield from lineup.preparing(OWL)), (yield from lineup.preparing(rung.rival))
        if isinstance(best, RivalSolution) and isinstance(entry, RivalSolution):
            faults = is_known(lineup.puzzle), rung.miss(entry.path.cost / best.path.cost)
            candidates.append((faults, lineup))
            if not any(faults) or thread_time() > deadline:
                break
    if not candidates:
        raise StatewalkError(_("No puzzle was found for this rung. Try again."))
    return MedalRace(rung, min(candidates, key=lambda each: each[0])[1])
