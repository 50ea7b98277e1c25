"""Sliding tiles."""

from statewalk.puzzles.tiles.board import Board, can_reach, named_goal
from statewalk.puzzles.tiles.model import TilesPuzzle
from statewalk.puzzles.tiles.spec import TilesSpec

__all__ = ["Board", "TilesPuzzle", "TilesSpec", "can_reach", "named_goal"]
