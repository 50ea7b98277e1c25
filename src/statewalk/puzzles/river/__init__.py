"""River crossings, and the bridge and torch."""

from statewalk.puzzles.family import Family
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.river import codes
from statewalk.puzzles.river.daily import daily_river
from statewalk.puzzles.river.island_learners import IslandLearnerSupport
from statewalk.puzzles.river.learners import RiverLearnerSupport
from statewalk.puzzles.river.model import RiverPuzzle
from statewalk.puzzles.river.rules import ISLAND, LEFT, RIGHT, Group, RiverState, Trouble
from statewalk.puzzles.river.spec import PICTURES, Boat, RiverRule, RiverSpec, TravellerSpec
from statewalk.puzzles.river.travellers import Traveller
from statewalk.support.i18n import N_

__all__ = [
    "FAMILY", "ISLAND", "LEFT", "PICTURES", "RIGHT", "Boat", "Group", "RiverPuzzle", "RiverRule",
    "RiverSpec", "RiverState", "Traveller", "TravellerSpec", "Trouble",
]  # fmt: skip


def _learners(puzzle: PuzzleModel) -> RiverLearnerSupport:
    has_island = isinstance(puzzle, RiverPuzzle) and puzzle.island
    return IslandLearnerSupport(puzzle) if has_island else RiverLearnerSupport(puzzle)


FAMILY = Family(
    "river",
    N_("River crossings"),
    RiverSpec,
    RiverPuzzle,
    codes.READERS,
    keeps_case=True,
    short_title=N_("Rivers"),
    daily=daily_river,
    learners=_learners,
    classics=("missionaries", "wolf-goat-cabbage"),
)
