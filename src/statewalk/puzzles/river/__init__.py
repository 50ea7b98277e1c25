"""River crossings, and the bridge and torch."""

from statewalk.puzzles.river.model import RiverPuzzle
from statewalk.puzzles.river.rules import LEFT, RIGHT, Group, RiverState, Trouble
from statewalk.puzzles.river.spec import PICTURES, Boat, RiverRule, RiverSpec, TravellerSpec
from statewalk.puzzles.river.travellers import Traveller

__all__ = [
    "LEFT", "PICTURES", "RIGHT", "Boat", "Group", "RiverPuzzle", "RiverRule", "RiverSpec", "RiverState",
    "Traveller", "TravellerSpec", "Trouble",
]  # fmt: skip
