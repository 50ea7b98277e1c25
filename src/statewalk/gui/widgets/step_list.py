"""A path as a clickable list of moves."""

from collections.abc import Callable, Iterable
from itertools import islice

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.phrases import in_phrases
from statewalk.gui.base.drawing.text import text_width
from statewalk.gui.widgets.lazy_table import Cell, Column, LazyTable
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.search.result import Path
from statewalk.support.exact import Cost
from statewalk.support.i18n import _

_MEASURED = 200  # of a game's rows, which may be millions
_PADDING = 14  # pixels, on both sides of a cell's text together


def room_for(costs: Iterable[Cost], sign: str = "") -> float:
    """The width of a column of numbers. With decimals, the largest number need not be the longest."""
    texts = (f"{sign}{cost:,}" for cost in islice(costs, _MEASURED))
    return text_width(max(texts, key=len, default=""), 14) + 14


def move_cell(puzzle: PuzzleModel, state: State, move: str) -> Cell:
    return Cell(in_phrases(puzzle.move_label(state, move)), tip=puzzle.describe(state, move))


class MoveTable(LazyTable):
    """A list of moves, in which a long one wraps on to more lines, unless the list is long too."""

    def __init__(self, name: str, *, follows_arrows: bool = True, most_rows: int = 0) -> None:
        """With `most_rows`, it is just tall enough for its rows, up to that many."""
        self._most_rows = most_rows
        super().__init__(name, follows_arrows=follows_arrows)
        self.setWordWrap(True)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    def measure(self) -> None:
        super().measure()
        self._fit_rows()

    def _fit_rows(self) -> None:
        metrics, one_line = self.fontMetrics(), theme.px(self.row_height)
        for index, column in enumerate(self.source.columns):
            # With one row of another height, Qt keeps a height for every row, and there may be millions.
            if column.width is None and self.source.count <= _MEASURED:
                room = QRect(0, 0, self.columnWidth(index) - _PADDING, 0)
                for row in range(self.source.count):
                    text = self.text(row, index)
                    wrapped = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text)
                    extra = wrapped.height() - metrics.boundingRect(room, 0, text).height()
                    self.setRowHeight(row, one_line + extra)
        if self._most_rows:
            rows = range(min(self.source.count, self._most_rows))
            self.setFixedHeight(max(one_line, sum(map(self.rowHeight, rows))) + 6)


class StepList(MoveTable):
    """Row 0 is the start, and row n the position after n moves."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def show_path(
        self,
        puzzle: PuzzleModel,
        path: Path,
        note: Callable[[int], Cell] | None = None,
        note_width: float = 0,
    ) -> None:
        def cells(row: int) -> list[Cell]:
            if row == 0:
                return [Cell(""), Cell(_("Start"), "muted"), Cell("")]
            state, move = path.states[row - 1], path.moves[row - 1]
            spent = Cell("" if puzzle.unit_costs else f"{path.totals[row]:,}", "muted")
            return [Cell(f"{row:,}.", "muted"), move_cell(puzzle, state, move), note(row) if note else spent]

        last_width = note_width or (0 if puzzle.unit_costs else room_for(path.totals[-_MEASURED:]))
        columns = [Column(width=text_width(f"{max(10, path.length):,}.", 14) + 14, is_numeric=True), Column()]
        if last_width:
            columns.append(Column(width=last_width, is_numeric=True))
        self.fill(path.length + 1, cells, columns)
