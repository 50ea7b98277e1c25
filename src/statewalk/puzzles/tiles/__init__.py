"""Sliding tiles."""

from functools import partial

from statewalk.puzzles.family import Family, TextReader
from statewalk.puzzles.tiles.board import Board, can_reach, named_goal
from statewalk.puzzles.tiles.daily import daily_tiles
from statewalk.puzzles.tiles.learners import TilesLearnerSupport
from statewalk.puzzles.tiles.model import TilesPuzzle
from statewalk.puzzles.tiles.reader.rows import holds_tiles
from statewalk.puzzles.tiles.shuffle import shuffling_codes
from statewalk.puzzles.tiles.spec import TilesSpec, read_code
from statewalk.support.i18n import N_

__all__ = ["FAMILY", "Board", "TilesPuzzle", "TilesSpec", "can_reach", "named_goal"]

FAMILY = Family(
    "tiles",
    N_("Sliding tiles"),
    TilesSpec,
    TilesPuzzle,
    {"tiles": read_code},
    short_title=N_("Tiles"),
    text_reader=TextReader(holds_tiles, TilesSpec),
    shuffler=partial(shuffling_codes, TilesPuzzle),
    daily=daily_tiles,
    learners=TilesLearnerSupport,
    classics=("eight-puzzle", "fifteen-puzzle"),
)
