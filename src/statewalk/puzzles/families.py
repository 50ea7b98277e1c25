"""The one place where a family of puzzles is registered with its file schema and its codes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from statewalk.puzzles import jugs, river, tiles
from statewalk.puzzles.jugs import spec as jugs_spec
from statewalk.puzzles.model import PuzzleModel, Spec
from statewalk.puzzles.river import codes as river_codes
from statewalk.puzzles.tiles import spec as tiles_spec
from statewalk.support.i18n import N_


@dataclass(frozen=True)
class Family:
    title: str
    schema: type[Spec]
    build: Callable[[Any], PuzzleModel]
    codes: Mapping[str, Callable[[str], Spec]]  # by the word before the first colon


FAMILIES = {
    "river": Family(N_("River crossings"), river.RiverSpec, river.RiverPuzzle, river_codes.READERS),
    "jugs": Family(N_("Water jugs"), jugs.JugsSpec, jugs.JugsPuzzle, {"jugs": jugs_spec.read_code}),
    "tiles": Family(N_("Sliding tiles"), tiles.TilesSpec, tiles.TilesPuzzle, {"tiles": tiles_spec.read_code}),
}
