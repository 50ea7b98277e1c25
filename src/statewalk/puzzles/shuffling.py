"""Shuffle, for any family that can make fresh puzzles."""

from collections.abc import Callable
from random import Random

from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel, ShuffledPuzzle
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import N_, _
from statewalk.support.work import Progress, Work

SHUFFLE_LEVELS = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), "random": N_("Random")}

Difficulty = str | int  # a key of SHUFFLE_LEVELS, or an exact number of moves

_MOST_PUZZLES = 100
_MOST_REPEATS = 40
_MOST_KNOWN = 8  # a hard river takes a second to make, so after this many a known one will do


def making_one(
    like: PuzzleModel,
    difficulty: Difficulty,
    random: Random,
    is_known: Callable[[PuzzleModel], bool] = lambda puzzle: False,
) -> Work[ShuffledPuzzle]:
    """A puzzle that differs from `like`, unless there is no other. It tries to avoid known ones too."""
    for attempt in range(_MOST_REPEATS):
        fresh = yield from _making(like, difficulty, random)
        is_stale = attempt < _MOST_KNOWN and is_known(fresh.puzzle)
        if identity(fresh.puzzle) != identity(like) and not is_stale:
            break
    return fresh


def making_many(
    like: PuzzleModel, difficulty: Difficulty, count: int, random: Random
) -> Work[list[ShuffledPuzzle]]:
    """Different puzzles. At a level they all take the same number of moves, so that a class set is fair."""
    if not like.most_shuffle_moves:
        raise StatewalkError(_("“{title}” cannot be shuffled.").format(title=like.title))
    if not 1 <= count <= _MOST_PUZZLES or (
        isinstance(difficulty, int) and not 1 <= difficulty <= like.most_shuffle_moves
    ):
        message = _("The limits are 1 to {moves:,} moves and 1 to {puzzles:,} puzzles.")
        raise StatewalkError(message.format(moves=like.most_shuffle_moves, puzzles=_MOST_PUZZLES))
    if isinstance(difficulty, str) and difficulty != "random":
        difficulty = like.usual_moves(difficulty)
    found: dict[str, ShuffledPuzzle] = {}
    repeats = 0
    while len(found) < count:
        fresh = yield from _making(like, difficulty, random)
        repeats = repeats + 1 if identity(fresh.puzzle) in found else 0
        if repeats > _MOST_REPEATS:
            message = _("Not enough different puzzles were found: only {count:,}. Ask for fewer.")
            raise StatewalkError(message.format(count=len(found)))
        found[identity(fresh.puzzle)] = fresh
        yield Progress(_("Shuffling"), len(found), count)
    return list(found.values())


def _making(like: PuzzleModel, difficulty: Difficulty, random: Random) -> Work[ShuffledPuzzle]:
    if difficulty == "random":
        return like.making_random(random)
    moves = difficulty if isinstance(difficulty, int) else random.choice(like.shuffle_moves(difficulty))
    return like.making_shuffled(moves, random)
