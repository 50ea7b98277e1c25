"""Finds the title of the puzzle that a record is for. The record holds only a library name or a code."""

from contextlib import suppress
from datetime import timedelta

from statewalk.game.daily_results import daily_identity, day_finished
from statewalk.game.records import Record
from statewalk.puzzles.catalogue import read_library
from statewalk.puzzles.daily import daily_puzzle
from statewalk.puzzles.files import identity
from statewalk.puzzles.loading import parse
from statewalk.support.errors import StatewalkError

_DAYS_LATE = 62  # a daily puzzle is recognised if it was finished within so many days of its date


class RecordTitles:
    """Reads the library once, and remembers each title that it finds."""

    def __init__(self) -> None:
        self._by_identity = {identity(puzzle): puzzle.title for puzzle in read_library()[0]}

    def of(self, record: Record) -> str:
        if record.identity not in self._by_identity:
            self._by_identity[record.identity] = _title_outside_library(record)
        return self._by_identity[record.identity]


def _title_outside_library(record: Record) -> str:
    with suppress(OverflowError):
        for late in range(_DAYS_LATE):
            if daily_identity(day := day_finished(record) - timedelta(late)) == record.identity:
                return daily_puzzle(day).title
    with suppress(StatewalkError):
        if ":" in record.puzzle and identity(puzzle := parse(record.puzzle)) == record.identity:
            return puzzle.title
    return record.puzzle
