"""The player's best game of each puzzle, move by move, kept so that it can be raced."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from statewalk.game.clock import MOST_SECONDS
from statewalk.game.game import Game
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.result import Path as Line
from statewalk.support.documents import Table, checked, parse_json, without_format
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.paths import data_folder
from statewalk.support.text import read_text, short_hash

FORMAT = 1
MOST_MOVES = 20_000  # reading a ghost replays it, while the window waits
_LARGEST_MEGABYTES = 16


class Ghost(NamedTuple):
    path: Line
    times: tuple[float, ...]  # on the game's clock, one for each move

    @classmethod
    def of(cls, game: Game) -> "Ghost | None":
        """The game's ghost. None unless it was played from the start to the goal without help."""
        if game.is_solved and not (game.was_helped or game.origin) and 0 < game.length <= MOST_MOVES:
            return cls(game.played(), game.move_times())
        return None

    def is_better_than(self, other: "Ghost | None") -> bool:
        return other is None or (self.path.cost, self.times[-1]) < (other.path.cost, other.times[-1])

    def text(self) -> str:
        table = {"format": FORMAT, "moves": list(self.path.moves), "times": self.times}
        return msgspec.json.encode(table).decode() + "\n"


class _StoredGhost(Table, frozen=True):
    moves: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MOST_MOVES)]
    times: list[Annotated[float, msgspec.Meta(ge=0, le=MOST_SECONDS)]]


def ghost_folder() -> Path:
    return data_folder() / "ghosts"


def ghost_file(puzzle: PuzzleModel) -> Path:
    return ghost_folder() / f"{short_hash(identity(puzzle))}.json"


def forget_ghosts() -> None:
    for path in ghost_folder().glob("*.json"):
        with suppress(OSError):
            path.unlink()


def read_ghost(path: Path, puzzle: PuzzleModel) -> Ghost:
    with located(path):
        table = without_format(parse_json(read_text(path, _LARGEST_MEGABYTES)), FORMAT)
        stored = checked(table, _StoredGhost)
        line = puzzle.replay(stored.moves)
        is_timed = len(stored.times) == line.length and stored.times == sorted(stored.times)
        if not (is_timed and puzzle.is_goal(line.end)):
            raise StatewalkError(_("This is not a finished game."))
        return Ghost(line, tuple(stored.times))
