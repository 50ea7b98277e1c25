"""Draws a bundled picture or the player's own: on the tiles, on the goal, and whole when solved."""

from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPainterPath, QTransform
from PySide6.QtSvg import QSvgRenderer

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, fitted, grown, square
from statewalk.gui.base.drawing.motion import eased, mix
from statewalk.gui.base.drawing.raster import bitmap, pixel_density
from statewalk.gui.base.drawing.shapes import draw_box, pen, saved
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.families.own_picture import OwnPicture
from statewalk.gui.families.tiles import art
from statewalk.gui.families.tiles.layout import TrayCells
from statewalk.puzzles.tiles import TilesPuzzle
from statewalk.support.paths import resource

NAMES = ("balloons", "reef", "rocket")

_TILE, _CORNER, _DEPTH = 0.965, 0.09, 0.04  # of a cell; tighter than numbered tiles, so that the lines join
_LEAST_NUMERAL = 11  # pixels
_TILE_NUMERAL, _GOAL_NUMERAL = 0.19, 0.36  # a number's size, as a share of its cell's side
_LEAST_SIDE_WITH_NUMERAL, _LEAST_SIDE_WITH_TAB = 16, 44


@dataclass(frozen=True)
class Picture:
    """A picture, cropped to the board's shape. It is complete when the tiles are in `goal`."""

    source: str | OwnPicture  # one of NAMES, or the player's
    columns: int
    rows: int
    goal: bytes

    @classmethod
    def of(cls, puzzle: TilesPuzzle, own: OwnPicture | None = None) -> "Picture":
        """Without the player's own, the start board chooses the picture, so it always has the same one."""
        source = own if own and not _own_image(own).isNull() else NAMES[crc32(puzzle.start) % len(NAMES)]
        return cls(source, puzzle.width, puzzle.height, puzzle.goal_state)

    def draw_tile(self, painter: QPainter, centre: QPointF, side: float, outline: float, tile: int) -> None:
        row, column = divmod(self.goal.index(tile), self.columns)
        origin = centre - QPointF(column + 0.5, row + 0.5) * side
        body, corner = square(centre, side * _TILE), side * _CORNER
        face = body.adjusted(0, 0, 0, -side * _DEPTH)
        brush = self._brush(painter, origin, side)
        draw_box(painter, body, corner, brush)
        draw_box(painter, body, corner, theme.faded(art.SHADE, 0.35))
        draw_box(painter, face, corner, brush)
        draw_box(painter, grown(face, -outline * 0.6), corner, None, pen(theme.faded("#fff", 0.4), outline))
        draw_box(painter, body, corner, None, outline * 0.7)

    def draw_goal(self, painter: QPainter, grid: TrayCells, *, numbered: bool) -> None:
        """Numbers would hide the picture, so they are drawn only if the goal is not in ascending order."""
        corner = grid.side * _CORNER
        draw_box(painter, grid.box, corner, self._brush(painter, grid.box.topLeft(), grid.side))
        gap = grown(grid.cell_box(self.goal.index(0)), -grid.side * 0.06)
        draw_box(painter, gap, corner, theme.faded(art.palette().card, 0.85))
        order = self.goal.replace(b"\0", b"")
        if numbered and list(order) != sorted(order):
            for tile in order:
                centre = grid.point(self.goal.index(tile))
                draw_numeral(painter, centre, grid.side, tile, home=True, share=_GOAL_NUMERAL)

    def draw_whole(self, painter: QPainter, grid: TrayCells, outline: float, opacity: float) -> None:
        """With no seams, and the missing piece in its place."""
        with saved(painter):
            painter.setOpacity(painter.opacity() * opacity)
            brush = self._brush(painter, grid.box.topLeft(), grid.side)
            draw_box(painter, grid.box, grid.side * art.CORNER, brush, outline)

    def _brush(self, painter: QPainter, origin: QPointF, side: float) -> QBrush:
        pixels = max(1, round(side * (pixel_density(painter) or 2)))
        brush = QBrush(picture_image(self.source, self.columns, self.rows, pixels))
        brush.setTransform(
            QTransform.fromTranslate(origin.x(), origin.y()).scale(side / pixels, side / pixels)
        )
        return brush


def draw_numeral(
    painter: QPainter, centre: QPointF, side: float, tile: int, *, home: bool, share: float = _TILE_NUMERAL
) -> None:
    """The number on a tab in the tile's corner, dark once it is home. A small tile has no tab."""
    if side < _LEAST_SIDE_WITH_NUMERAL:
        return
    colours, size = art.palette().home if home else art.palette().away, max(_LEAST_NUMERAL, side * share)
    corner = centre - QPointF(side, side) * 0.43
    if side < _LEAST_SIDE_WITH_TAB:
        digits = QPainterPath()
        digits.addText(corner + QPointF(1, size * 0.85), theme.font(size, bold=True), str(tile))
        painter.strokePath(digits, pen(colours.face, size * 0.3))
        painter.fillPath(digits, QColor(colours.numeral))
        return
    tab = QRectF(corner, QSizeF(size * (1.25 if tile < 10 else 1.65), size * 1.25))
    draw_box(painter, tab, size * 0.35, colours.face, max(0.8, size * 0.07))
    draw_text(painter, tab, str(tile), size, colours.numeral, bold=True)


def draw_spotlight(painter: QPainter, grid: TrayCells, cell: int) -> None:
    """Dims every cell but one. Otherwise a hint's ring would be hard to see on the picture."""
    shade = QPainterPath()
    for box in (grid.box, grid.cell_box(cell)):
        shade.addRoundedRect(box, grid.side * _CORNER, grid.side * _CORNER)
    painter.fillPath(shade, theme.faded(art.SHADE, 0.35))


def draw_shine(painter: QPainter, grid: TrayCells, progress: float) -> None:
    """A band of light that crosses the finished picture from corner to corner."""
    box, width = grid.box, 0.22
    diagonal = box.bottomRight() - box.topLeft()
    middle = box.topLeft() + diagonal * mix(-width, 1 + width, eased(progress))
    light = QLinearGradient(middle - diagonal * width, middle + diagonal * width)
    light.setStops([(stop, theme.faded("#ffffff", glow)) for stop, glow in ((0, 0), (0.5, 0.7), (1, 0))])
    draw_box(painter, box, grid.side * art.CORNER, QBrush(light))


@lru_cache(6)
def picture_image(source: str | OwnPicture, columns: int, rows: int, side: int) -> QImage:
    """The picture at `side` pixels to a cell."""
    size, longest = QSizeF(columns * side, rows * side), max(columns, rows) * side
    if isinstance(source, OwnPicture):
        whole = _own_image(source)
        middle = whole.copy(fitted(size, QRectF(whole.rect())).toAlignedRect() & whole.rect())
        return middle.scaled(size.toSize(), mode=Qt.TransformationMode.SmoothTransformation)
    canvas = centred(QRectF(QPointF(), size).center(), longest, longest)
    return bitmap(size, 1, lambda painter: _renderer(source).render(painter, canvas))


@lru_cache(1)
def _own_image(own: OwnPicture) -> QImage:
    return QImage(str(own.path))


@cache
def _renderer(name: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(resource("art", "pictures", f"{name}.svg").read_bytes()))
