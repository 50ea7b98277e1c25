"""Learners' programs for sliding tiles. They print rows or columns, with any mark for the gap."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from statewalk.puzzles.learners import Alphabet, LearnerSupport, Record, StateNotation
from statewalk.puzzles.tiles.board import GOAL_NAMES, named_goal
from statewalk.puzzles.tiles.model import TilesPuzzle
from statewalk.puzzles.tiles.spec import TilesSpec
from statewalk.support.i18n import _

_GAP = "0"
_MARK = r"none|null|-1|_+|[□■·]|(['\"]) ?\1|(?<![^\s|,(<{\['\"])(?!->)[-.*#xb](?![^\s|,)>}\]'\"])"
_SYMBOL = re.compile(rf"{_MARK}|(?<=\d)[-*#x](?=\d{{2}})|(?<=\d{{2}})[-*#x](?=\d)|\d+")
_EMPTY_CELL = re.compile(r"(?<=\|) {1,9}(?=\|)")
_WORD = re.compile(r"(?!none|null)\b[^\W\d_]{2}")


class TilesLearnerSupport(LearnerSupport):
    puzzle: TilesPuzzle

    def alphabets(self, sample: Sequence[str]) -> list[Alphabet]:
        rows = (
            [found.end() for found in re.finditer(r"\d+", line)] for line in sample if not _WORD.search(line)
        )
        ends = next((row for row in rows if len(row) == self.puzzle.width), [])
        return [Alphabet(partial(self._symbols, ends), [len(self.puzzle.start)], self._notations)]

    def _symbols(self, column_ends: Sequence[int], text: str) -> list[str]:
        """`column_ends` are those of a full row. They tell where the gap is, if it is printed as a space."""
        width, cells = self.puzzle.width, len(self.puzzle.start)
        found = list(_SYMBOL.finditer(_EMPTY_CELL.sub(lambda cell: _GAP.center(len(cell[0])), text)))
        symbols = [each[0] if each[0].isdecimal() else _GAP for each in found]
        if cells <= 10 and len(symbols) < cells and len(digits := "".join(symbols)) in (width, cells):
            symbols = list(digits)  # such as 123/456/780
        elif cells <= 10 and len(symbols) != cells:
            symbols = [
                digit for symbol in symbols for digit in (symbol if len(symbol) == cells else [symbol])
            ]
        if len(symbols) < cells and (_WORD.search(text) or not any(each[0].isdecimal() for each in found)):
            return []
        if len(symbols) == len(found) == width - 1 and column_ends:
            distances = [min(abs(each.end() - end) for each in found) for end in column_ends]
            if max(distances) and sorted(distances)[-2] <= (cells > 10):
                symbols.insert(distances.index(max(distances)), _GAP)
        return symbols

    def _notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        width, height, cells = self.puzzle.width, self.puzzle.height, len(self.puzzle.start)
        by_columns = [column * height + row for row in range(height) for column in range(width)]
        for first in range(len(start) - cells + 1):
            by_rows = range(first, first + cells)
            yield StateNotation(partial(self._read, by_rows), lambda: _("the tiles, row by row"))
            places = [first + place for place in by_columns]
            yield StateNotation(partial(self._read, places), lambda: _("the tiles, column by column"))

    def _read(self, places: Sequence[int], record: Record, is_odd: bool) -> bytes | None:
        cells = len(places)
        tiles = [int(record[place][:9]) for place in places]
        if max(tiles) > cells:
            return None
        board = bytes(tiles).replace(bytes([cells]), b"\0")  # the 8-puzzle's gap may be called 9
        return board if len(set(board)) == cells else None

    def puzzles_like(self, records: Sequence[Record]) -> Iterator[str]:
        """The start is the first board, or the last if the first is a goal."""
        puzzle, cells = self.puzzle, len(self.puzzle.start)
        read = (self._read(range(cells), record, False) for record in records if len(record) == cells)
        boards = [board for board in read if board]
        goals = [named_goal(name, puzzle.width, puzzle.height) for name in GOAL_NAMES]
        if len(boards) < 2:
            return
        start = boards[-1] if boards[0] in goals else boards[0]
        for goal in sorted(goals, key=lambda goal: goal not in boards):
            other = TilesPuzzle(TilesSpec(puzzle.board(start).rows(), puzzle.board(goal).rows()))
            if goal in boards or not other.why_unsolvable():
                yield other.code()
                return

    def move_kind(self, state: bytes, move: str) -> str:
        return self.puzzle.direction(state, move)

    def never_made(self, state: bytes, move: str) -> str:
        return {
            "up": _("The gap never goes down."),
            "down": _("The gap never goes up."),
            "left": _("The gap never goes right."),
            "right": _("The gap never goes left."),
        }[self.puzzle.direction(state, move)]
