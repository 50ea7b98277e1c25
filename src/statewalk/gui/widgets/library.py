"""The list of puzzles, with thumbnails and stars."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QLayout,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from statewalk.gui import theme
from statewalk.gui.desk import Desk, Notice
from statewalk.gui.scenes.drawing import draw_text, pen, saved, smooth
from statewalk.gui.scenes.registry import scene_for
from statewalk.gui.scenes.scene import Frame
from statewalk.gui.widgets import basics
from statewalk.gui.widgets.basics import Button, tooltip
from statewalk.gui.widgets.finish import paint_stars
from statewalk.gui.widgets.rows import Index
from statewalk.puzzles.catalogue import LEVELS, built_in_levels, read_library
from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.support.i18n import _

_THUMBNAIL = QSize(66, 52)
_ROW_HEIGHT, _HEADING_HEIGHT = 62, 30


class _Entry(NamedTuple):
    puzzle: PuzzleModel
    identity: str
    level: str


class Library(QListWidget):
    chosen = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.entries: dict[int, _Entry] = {}  # by row; the other rows are headings
        self.stars: dict[str, int] = {}
        self._thumbnails: dict[tuple[int, theme.Theme, float], QPixmap] = {}
        self._wanted: list[int] = []
        self._reader = QTimer(self, singleShot=True, interval=1)
        self._reader.timeout.connect(self.reload)
        self._painter = QTimer(self, singleShot=True, interval=1)
        self._painter.timeout.connect(self._draw_one_thumbnail)
        self.setAccessibleName(_("Library"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(_Delegate(self))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.itemClicked.connect(lambda item: self._choose(self.row(item)))
        desk.puzzle_changed.connect(self.mark_open_puzzle)
        desk.records_changed.connect(self._count_stars)

    def make_index(self) -> QLayout:
        """A button for each family, since the list shows only a few puzzles at a time."""
        titles = {"river": _("Rivers"), "jugs": _("Jugs"), "tiles": _("Tiles")}
        return basics.row(
            *(Button(titles.get(kind, kind), partial(self._scroll_to, kind), "flat") for kind in FAMILIES),
            spacing=0,
        )

    def _scroll_to(self, kind: str) -> None:
        first = next((place for place, entry in self.entries.items() if entry.puzzle.kind == kind), None)
        if first is not None:
            self.scrollToItem(self.item(first - 1), QListWidget.ScrollHint.PositionAtTop)

    def reload(self) -> None:
        puzzles, problems = read_library()
        for problem in problems:
            self._desk.post(Notice(str(problem)))
        self.clear()
        self.entries, self._thumbnails, self._wanted = {}, {}, []
        levels = built_in_levels()
        groups = {
            _(family.title): [p for p in puzzles if p.kind == kind and p.name in levels]
            for kind, family in FAMILIES.items()
        }
        groups[_("Your puzzles")] = [puzzle for puzzle in puzzles if puzzle.name not in levels]
        for heading, members in groups.items():
            if members:
                QListWidgetItem(heading, self).setFlags(Qt.ItemFlag.NoItemFlags)
            for puzzle in members:
                level = _(LEVELS[levels[puzzle.name]]) if puzzle.name in levels else ""
                self.entries[self.count()] = _Entry(puzzle, identity(puzzle), level)
                QListWidgetItem(puzzle.title, self).setToolTip(tooltip(f"{puzzle.title}\n{puzzle.aim()}"))
        self._count_stars()
        self.mark_open_puzzle()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.count():  # reading every puzzle can wait until the window is up
            self._reader.start()
        super().paintEvent(event)

    def _count_stars(self) -> None:
        self.stars = {key: best.stars for key, best in self._desk.keeper.bests().items()}
        for row, entry in self.entries.items():
            stars = _("Stars: {stars} of 3").format(stars=self.stars.get(entry.identity, 0))
            self.item(row).setData(Qt.ItemDataRole.AccessibleDescriptionRole, f"{entry.level} {stars}")
        self.viewport().update()

    def row_of(self, name: str | None) -> int:
        return next((row for row, entry in self.entries.items() if entry.puzzle.name == name), -1)

    def mark_open_puzzle(self) -> None:
        self.clearSelection()
        self.setCurrentRow(self.row_of(self._desk.puzzle.name))

    def _choose(self, row: int) -> None:
        if row in self.entries:
            self.chosen.emit(self.entries[row].puzzle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(self.currentRow())
        else:
            super().keyPressEvent(event)

    def thumbnail(self, row: int) -> QPixmap | None:
        """None until it is drawn. They are drawn one at a time, so that the window never waits for them."""
        picture = self._thumbnails.get((row, theme.current(), self.devicePixelRatio()))
        if picture is None and row not in self._wanted:
            self._wanted.append(row)
            self._painter.start()
        return picture

    def _draw_one_thumbnail(self) -> None:
        if not self._wanted:
            return
        row, ratio = self._wanted.pop(0), self.devicePixelRatio()
        puzzle, picture = self.entries[row].puzzle, QPixmap(_THUMBNAIL * ratio)
        picture.setDevicePixelRatio(ratio)
        with QPainter(picture) as painter:
            smooth(painter)
            scene_for(puzzle).paint(painter, QRectF(QPointF(), _THUMBNAIL), Frame.still(puzzle.start))
        self._thumbnails[row, theme.current(), ratio] = picture
        self.update(self.model().index(row, 0))
        self._painter.start()


class _Delegate(QStyledItemDelegate):
    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._library = library

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW_HEIGHT if index.row() in self._library.entries else _HEADING_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, box, left = theme.current(), QRectF(option.rect), Qt.AlignmentFlag.AlignLeft
        entry = self._library.entries.get(index.row())
        with saved(painter):
            smooth(painter)
            if entry is None:
                draw_text(
                    painter, box.adjusted(5, 6, 0, 0), index.data(), 13, colours.muted, bold=True, align=left
                )
                return
            is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
            if is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
                painter.setPen(pen(colours.accent, 1.5) if is_chosen else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.accent_soft if is_chosen else colours.sunken))
                painter.drawRoundedRect(box.adjusted(1, 1, -2, -1), 10, 10)
            painter.translate(box.topLeft() + QPointF(5, 5))
            picture = self._library.thumbnail(index.row())
            painter.setPen(pen(colours.border, 1))
            painter.setBrush(QBrush(picture) if picture else QColor(colours.sunken))
            painter.drawRoundedRect(QRectF(QPointF(), _THUMBNAIL), 7, 7)
            words = QRectF(_THUMBNAIL.width() + 8, 0, box.width() - _THUMBNAIL.width() - 19, 34)
            painter.setFont(theme.font(13))
            painter.setPen(QColor(colours.text))
            title = painter.fontMetrics().elidedText(
                index.data(), Qt.TextElideMode.ElideRight, int(words.width() * 1.8)
            )
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, title)
            draw_text(
                painter,
                QRectF(words.left(), 35, words.width() - 42, 16),
                entry.level,
                12,
                colours.muted,
                align=left,
            )
            paint_stars(
                painter, QPointF(words.right() - 33, 43), 6, self._library.stars.get(entry.identity, 0)
            )
