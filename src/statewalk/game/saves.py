"""A saved game: a puzzle and its moves. Opening one replays every move, so it cannot claim a false result."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from statewalk.game.clock import MOST_SECONDS, Clock
from statewalk.game.game import Game
from statewalk.game.replaying import ReplayedGame, replayed
from statewalk.puzzles.catalogue import library_files, library_puzzle
from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.files import from_table, identity, to_table
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.result import Path as Line
from statewalk.support.documents import Table, checked, parse_json, within_limit, without_format
from statewalk.support.errors import StatewalkError, located
from statewalk.support.exact import plain_number
from statewalk.support.file_names import stored_name
from statewalk.support.i18n import _
from statewalk.support.paths import data_folder
from statewalk.support.spliced import Spliced
from statewalk.support.text import read_text, short_hash

FORMAT = 1
SUFFIX = ".statewalk"
LARGEST_MEGABYTES = 16

_MOVE = rb'\s*+"(?:[^"\\]|\\.)*+"\s*+'
_SOME_MOVES = re.compile(rb"((?:%b,){0,4000}%b)[,\]]" % (_MOVE, _MOVE))

_MOST = 10**9
Count = Annotated[int, msgspec.Meta(ge=0, le=_MOST)]


def games_folder() -> Path:
    return data_folder() / "games"


def unfinished_game_file(puzzle_identity: str) -> Path:
    return games_folder() / (short_hash(puzzle_identity) + SUFFIX)


class StoredPuzzle(Table, frozen=True):
    """A whole puzzle, so that a game opens where its library does not; or the path of a Python one."""

    table: dict[str, Any] | None = None
    name: str | None = None
    python: str | None = None

    @classmethod
    def of(cls, puzzle: PuzzleModel, *, as_json: bool = False) -> "StoredPuzzle":
        if puzzle.kind not in FAMILIES:
            return cls(python=stored_name(Path(str(puzzle.file))))
        return cls(to_table(puzzle, as_json=as_json), puzzle.name)

    def build(self) -> PuzzleModel:
        """The puzzle. This never runs Python: for that, the caller must ask the user and load the file."""
        puzzle = from_table(self.table or {})
        if self.name and (path := library_files().get(self.name)):
            try:
                in_library = library_puzzle(self.name, path)
            except StatewalkError:
                return puzzle
            if identity(in_library) == identity(puzzle):
                return in_library
        return puzzle


class SavedGame(Table, frozen=True):
    kind: Literal["game"]
    puzzle: StoredPuzzle
    moves: Sequence[str]  # from the puzzle's start, undone ones included
    origin: Count = 0
    undone: Count = 0
    seconds: Annotated[float, msgspec.Meta(ge=0, le=MOST_SECONDS)] = 0.0
    hints: Count = 0
    watched: bool = False
    coached: bool = False
    best_finish: int | float | None = None

    def restore(self, puzzle: PuzzleModel) -> Game:
        line, last_goal_passed = self._replayed(puzzle)
        if self.origin + self.undone > line.length:
            raise StatewalkError(_("The saved position lies outside the saved moves."))
        if last_goal_passed > self.origin:
            raise StatewalkError(_("The saved moves go on past the goal."))
        game = Game(puzzle, line.first(self.origin))
        game.follow(line)
        game.go_to(game.length - self.undone)
        game.clock, game.hints, game.coached = Clock(self.seconds), self.hints, self.coached
        game.best_finish = self.best_finish
        if line.length > self.origin and puzzle.is_goal(line.end):
            game.best_finish = line.cost - line.totals[self.origin]
        if self.watched:
            game.note_watching()
        return game

    def _replayed(self, puzzle: PuzzleModel) -> ReplayedGame:
        written = _last_long_game
        if written and written.saved is self and written.identity == identity(puzzle):
            return ReplayedGame(written.line, 0)
        return replayed(puzzle, self.moves)


class _Written(NamedTuple):
    text: str
    saved: SavedGame
    identity: str
    line: Line


# The window often reads back the game that it has just stored, and replaying a long one takes seconds.
_last_long_game: _Written | None = None


def save_text(game: Game) -> str:
    global _last_long_game
    saved = SavedGame(
        "game",
        StoredPuzzle(),
        [],
        game.origin,
        game.line.length - game.cursor,
        round(game.clock.seconds, 2),
        min(game.hints, _MOST),
        game.watched,
        game.coached,
        game.best_finish and plain_number(game.best_finish),
    )
    large_parts = {"puzzle": StoredPuzzle.of(game.puzzle, as_json=True), "moves": _encoded(game.line.moves)}
    table = {"format": FORMAT, **msgspec.to_builtins(saved), **large_parts}
    text = within_limit(msgspec.json.encode(table).decode() + "\n", LARGEST_MEGABYTES)
    if isinstance(game.line.moves, Spliced):
        saved = msgspec.structs.replace(saved, puzzle=StoredPuzzle.of(game.puzzle), moves=game.line.moves)
        _last_long_game = _Written(text, saved, identity(game.puzzle), game.line)
    return text


def _encoded(moves: Sequence[str]) -> msgspec.Raw:
    batches = moves.batches() if isinstance(moves, Spliced) else [moves]
    return msgspec.Raw(b"[%b]" % b",".join(msgspec.json.encode(batch)[1:-1] for batch in batches))


def read_save(path: Path) -> SavedGame:
    with located(path):
        return parse_save(read_text(path, LARGEST_MEGABYTES))


def parse_save(text: str) -> SavedGame:
    if (written := _last_long_game) and written.text == text:
        return written.saved
    try:
        parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        moves = _decoded(parts["moves"])
    except (ValueError, msgspec.DecodeError, RecursionError, KeyError):
        return _checked_save(text)  # there are no moves, or there is a fault for this to name
    saved = _checked_save(msgspec.json.encode({**parts, "moves": []}).decode())
    return msgspec.structs.replace(saved, moves=moves)


def _checked_save(text: str) -> SavedGame:
    return checked(without_format(parse_json(text), FORMAT), SavedGame)


def _decoded(array: msgspec.Raw) -> list[str]:
    """A few thousand at a time, sharing equal moves: all at once takes twenty times the file's size."""
    content, place = bytes(array), 1
    moves: list[str] = []
    known: dict[str, str] = {}
    while content.startswith(b"[") and (found := _SOME_MOVES.match(content, place)):
        batch = msgspec.json.decode(b"[%b]" % found[1])
        moves += map(known.setdefault, batch, batch)
        place = found.end()
    if not moves or place < len(content):
        raise ValueError("not a list of moves")
    return moves


def is_save(path: Path) -> bool:
    """By its suffix or, since people rename files, by what it holds."""
    if path.suffix.lower() == SUFFIX:
        return True
    with located(path):
        text = read_text(path, LARGEST_MEGABYTES)
    return bool(re.match(r'\s*\{\s*"', text) and re.search(r'"(kind|moves)"\s*:\s*("game"|\[)', text))
