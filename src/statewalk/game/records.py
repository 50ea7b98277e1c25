"""Finished games, kept in SQLite, which lets several windows add to them at once."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import astuple, dataclass, fields, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from statewalk.game.advisor import Advice
from statewalk.game.game import Game
from statewalk.game.race import RaceResult
from statewalk.puzzles.files import identity
from statewalk.support.documents import checked, set_aside, without_format
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.paths import data_folder

FORMAT = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    identity TEXT NOT NULL, puzzle TEXT NOT NULL, start TEXT, finished TEXT NOT NULL,
    length INTEGER NOT NULL, cost INTEGER NOT NULL, par INTEGER, seconds REAL NOT NULL,
    hints INTEGER NOT NULL, watched INTEGER NOT NULL, coached INTEGER NOT NULL, stars INTEGER NOT NULL,
    opponent TEXT, on_moves TEXT, on_time TEXT
)"""
_LOCK_SECONDS = 1.0  # the window waits for this
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@dataclass(frozen=True)
class Record:
    identity: str
    puzzle: str  # its library name, else its code, else its title
    start: str | None  # the state as JSON, for a game that did not begin at the puzzle's own start
    finished: str
    length: int
    cost: int
    par: int | None  # None where it was not proved
    seconds: float
    hints: int
    watched: bool
    coached: bool
    stars: int
    opponent: str | None = None
    on_moves: str | None = None
    on_time: str | None = None

    @classmethod
    def of(cls, game: Game, par: Advice | None, race: RaceResult | None = None) -> "Record":
        puzzle = game.puzzle
        is_from_start = game.origin_state == puzzle.start
        return cls(
            identity(puzzle),
            puzzle.name or puzzle.code() or puzzle.title,
            None if is_from_start else json.dumps(puzzle.state_json(game.origin_state)),
            datetime.now(UTC).isoformat(timespec="seconds"),
            game.length,
            game.cost,
            None,
            round(game.clock.seconds, 2),
            game.hints,
            game.watched,
            game.coached,
            1,
            *((race.opponent, race.on_moves, race.on_time) if race and race.counts else ()),
        ).with_par(par)

    @property
    def was_helped(self) -> bool:
        return bool(self.hints or self.watched or self.coached)

    def with_par(self, par: Advice | None) -> "Record":
        least = par.distance.cost if par and par.distance and par.is_exact else None
        could_copy = self.on_time == "lost"  # the opponent had played its whole solution
        return replace(self, par=least, stars=stars(self.cost, least, self.was_helped or could_copy))


_COLUMNS = [field.name for field in fields(Record)]


def stars(cost: int, par: int | None, helped: bool) -> int:
    """Three for par without help; two for up to half as much again; one for finishing."""
    if par is None or 2 * cost > 3 * par:
        return 1
    return 3 if cost == par and not helped else 2


class Best(NamedTuple):
    stars: int
    cost: int | None  # these two count only games without help
    seconds: float | None


class Tally(NamedTuple):
    opponent: str
    races: int
    won_on_moves: int
    won_on_time: int


class Records:
    """Each call opens the file afresh. `notify` hears of a damaged store; other failures are raised."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.path = data_folder() / "records.sqlite"
        self._notify = notify

    def add(self, record: Record) -> None:
        marks = ", ".join("?" * len(_COLUMNS))
        self._run(f"INSERT INTO games ({', '.join(_COLUMNS)}) VALUES ({marks})", astuple(record), writes=True)

    def amend(self, record: Record) -> None:
        """Give a game its par and stars, now that par is proved."""
        statement = "UPDATE games SET par = ?, stars = ? WHERE (identity, finished, seconds) = (?, ?, ?)"
        values = (record.par, record.stars, record.identity, record.finished, record.seconds)
        self._run(statement, values, writes=True)

    def clear(self) -> None:
        self._run("DELETE FROM games", writes=True)

    def games(self) -> list[Record]:
        rows = self._run(f"SELECT {', '.join(_COLUMNS)} FROM games ORDER BY rowid")
        with located(self.path):
            return checked([dict(zip(_COLUMNS, row, strict=True)) for row in rows], list[Record])

    def bests(self) -> dict[str, Best]:
        """By the puzzle's identity."""
        unaided = "FILTER (WHERE NOT hints AND NOT watched AND NOT coached)"
        rows = self._run(
            f"SELECT identity, max(stars), min(cost) {unaided}, min(seconds) {unaided} FROM games "
            "WHERE start IS NULL GROUP BY 1"
        )
        with located(self.path):
            return checked({row[0]: row[1:] for row in rows}, dict[str, Best])

    def tallies(self) -> list[Tally]:
        rows = self._run(
            "SELECT opponent, count(*), sum(on_moves = 'won'), sum(on_time = 'won') FROM games "
            "WHERE opponent IS NOT NULL GROUP BY 1 ORDER BY 2 DESC"
        )
        return [Tally(*row) for row in rows]

    def _run(self, statement: str, values: Sequence[object] = (), *, writes: bool = False) -> list[Any]:
        try:
            try:
                return self._execute(statement, values, writes)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                self._notify(set_aside(self.path))
                return self._execute(statement, values, writes)
        except (sqlite3.Error, OSError) as error:
            message = _("The records in {file} cannot be used: {reason}.")
            raise StatewalkError(message.format(file=self.path, reason=error)) from error

    def _execute(self, statement: str, values: Sequence[object], writes: bool) -> list[Any]:
        if not writes and not self.path.exists():
            return []
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_LOCK_SECONDS)) as store, store:
            version = store.execute("PRAGMA user_version").fetchone()[0]
            if version:
                with located(self.path):
                    without_format({"format": version}, FORMAT)
            elif writes:
                store.executescript(f"BEGIN IMMEDIATE; {_SCHEMA}; PRAGMA user_version = {FORMAT}; COMMIT")
            else:
                return []
            return store.execute(statement, values).fetchall()
