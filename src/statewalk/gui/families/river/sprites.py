"""Draws the travellers, and the small picture of a state that trees and maps use.

Each traveller's SVG file is 100 wide and 130 high, faces right and stands on y = 126. It has one group for
each mood, all hidden except `calm`. The first team's colour is replaced with the traveller's own.
"""

import math
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal, NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, fitted, square
from statewalk.gui.base.drawing.raster import bitmap, pixel_density, stamp
from statewalk.gui.base.drawing.shapes import draw_box, fill, polyline, saved, scaled_at
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.base.theme import GOLD, PAPER, TEAMS
from statewalk.gui.families.river.crossings import DARK_WOOD
from statewalk.gui.families.river.layout import ACROSS, heading_from
from statewalk.puzzles.river import ISLAND, LEFT, RIGHT, RiverPuzzle, RiverState, Traveller
from statewalk.support.paths import resource

Mood = Literal["calm", "glad", "scared", "fierce"]

_CANVAS = QRectF(0, 0, 100, 130)
_FEET = QPointF(50, 126)

_BANK_WIDTH, _BANK_HEIGHT = 39, 54
_TOKEN_SIZE = QSizeF(96, _BANK_HEIGHT)
_ISLAND_TOKEN_SIZE = QSizeF(129, 70)  # the boat has a strip of water below the three places
_MOST_DRAWN_SINGLY = 2  # more of one kind are drawn as one figure and a number
_MOST_UNCACHED_KINDS = 8  # with more kinds, each cell is cached as a bitmap
_MOST_BITMAPS = 2000
_WATER = "#a5e0ee"


class TravellerSprite(NamedTuple):
    """One traveller's picture, in their team's colour."""

    art: str
    colour: str
    initials: str  # drawn on the chest

    @classmethod
    def of(cls, traveller: Traveller, kind: int) -> "TravellerSprite":
        team = traveller.team
        if traveller.picture is None:
            words = traveller.label.split()
            initials = words[0][:1].upper() + (words[-1][:1] if words[1:] else words[0][1:2])
            return cls("pawn", TEAMS[(kind if team is None else team) % len(TEAMS)], initials)
        letter = "" if team is None else ascii_uppercase[team % len(ascii_uppercase)]
        return cls(f"cast/{traveller.picture}", TEAMS[(team or 0) % len(TEAMS)], letter)

    @property
    def initials_reach(self) -> float:
        """How far the plate with the initials reaches to each side, in widths of the figure."""
        return (6 + 5.5 * len(self.initials)) / _CANVAS.width() if self.initials else 0

    def bounds(self, feet: QPointF, width: float) -> QRectF:
        """The box that the figure fills, whichever way it faces."""
        drawn = _drawn_bounds(self.art)
        half = max(_FEET.x() - drawn.left(), drawn.right() - _FEET.x()) * width / _CANVAS.width()
        height = (_FEET.y() - drawn.top()) * width / _CANVAS.width()
        return QRectF(feet.x() - half, feet.y() - height, 2 * half, height)

    def draw(
        self, painter: QPainter, feet: QPointF, width: float, facing: int = 1, mood: Mood = "calm"
    ) -> None:
        scale = width / _CANVAS.width()
        corner = feet - _FEET * scale
        if density := pixel_density(painter):
            image = _bitmap(self, facing, mood, round(width * density))
            stamp(painter, corner.x(), corner.y(), image, density)
            return
        with scaled_at(painter, corner, scale):
            _draw_on_canvas(painter, self, facing, mood)


@lru_cache(128)
def _renderer(art: str, colour: str, mood: Mood) -> QSvgRenderer:
    svg = resource("art", f"{art}.svg").read_text(encoding="utf-8").replace(TEAMS[0], colour)
    svg = svg.replace('id="calm"', 'id="calm" display="none"')
    return QSvgRenderer(QByteArray(svg.replace(f'id="{mood}" display="none"', f'id="{mood}"').encode()))


@lru_cache(64)
def _drawn_bounds(art: str) -> QRectF:
    return _renderer(art, TEAMS[0], "calm").boundsOnElement("figure")


def _draw_on_canvas(painter: QPainter, sprite: TravellerSprite, facing: int, mood: Mood) -> None:
    with scaled_at(painter, QPointF(_FEET.x() * (1 - facing), 0), facing, 1):
        _renderer(sprite.art, sprite.colour, mood).render(painter, _CANVAS)
    if sprite.initials:
        badge = centred(QPointF(50, 89), 2 * sprite.initials_reach * _CANVAS.width(), 23)
        draw_box(painter, badge, 11.5, PAPER, 1.8)
        draw_text(painter, badge.adjusted(3, 0, -3, 0), sprite.initials, 17, theme.INK, bold=True)


@lru_cache(128)
def _bitmap(sprite: TravellerSprite, facing: int, mood: Mood, pixels: int) -> QImage:
    density = max(1, pixels) / _CANVAS.width()
    return bitmap(_CANVAS.size(), density, lambda painter: _draw_on_canvas(painter, sprite, facing, mood))


class RiverToken:
    """Draws a state as a very small picture."""

    def __init__(self, puzzle: RiverPuzzle) -> None:
        self._puzzle = puzzle
        self.size = _ISLAND_TOKEN_SIZE if puzzle.island else _TOKEN_SIZE
        self._sprites = [
            TravellerSprite.of(traveller, kind) for kind, traveller in enumerate(puzzle.travellers)
        ]
        self._cells = _cells(len(puzzle.travellers), 1.6 if max(puzzle.everyone) > _MOST_DRAWN_SINGLY else 1)
        self._bitmaps: dict[tuple[int, int, int], QImage] = {}

    def paint(self, painter: QPainter, area: QRectF, state: RiverState) -> None:
        box = fitted(self.size, area)
        with scaled_at(
            painter, box.topLeft(), box.width() / self.size.width(), box.height() / self.size.height()
        ):
            (self._paint_lake if self._puzzle.island else self._paint_river)(painter, state[1])
            density = pixel_density(painter) if len(self._cells) > _MOST_UNCACHED_KINDS else None
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for side in self._puzzle.places:
                for kind, count in enumerate(self._puzzle.bank(state, side)):
                    if count:
                        cell = self._cells[kind].translated(
                            ACROSS[side] * (self.size.width() - _BANK_WIDTH), 0
                        )
                        if density:
                            painter.drawImage(cell, self._cell_bitmap(kind, count, math.ceil(2 * density)))
                        else:
                            self._paint_kind(painter, cell, kind, count)

    def _cell_bitmap(self, kind: int, count: int, density: int) -> QImage:
        key, cell = (kind, count, density), QRectF(QPointF(), self._cells[kind].size())
        if key not in self._bitmaps:
            if len(self._bitmaps) == _MOST_BITMAPS:
                self._bitmaps.clear()
            self._bitmaps[key] = bitmap(
                cell.size(), density, lambda on: self._paint_kind(on, cell, kind, count)
            )
        return self._bitmaps[key]

    def _paint_river(self, painter: QPainter, side: int) -> None:
        fill(painter, _grass())
        painter.drawRoundedRect(QRectF(QPointF(), self.size), 5, 5)
        river = QRectF(_BANK_WIDTH, 0, self.size.width() - 2 * _BANK_WIDTH, self.size.height())
        painter.fillRect(river, QColor(_WATER))
        # The boat lies against its bank, with its sail pointing the way that it will go.
        with saved(painter):
            painter.translate(river.left() if side == LEFT else river.right(), 32)
            painter.scale(heading_from(side), 1)
            fill(painter, GOLD, 1.1)
            painter.drawPath(polyline((3, -3), (3, -16), (11, -9), (3, -3)))
            fill(painter, DARK_WOOD, 1.1)
            painter.drawPath(polyline((0, 0), (12, 0), (10, 6), (2, 6), (0, 0)))

    def _paint_lake(self, painter: QPainter, side: int) -> None:
        draw_box(painter, QRectF(QPointF(), self.size), 5, _WATER)
        lefts = {place: ACROSS[place] * (self.size.width() - _BANK_WIDTH) for place in (LEFT, ISLAND, RIGHT)}
        for place, left in lefts.items():
            top, corner = (2, 12) if place == ISLAND else (0, 5)
            draw_box(painter, QRectF(left, top, _BANK_WIDTH, _BANK_HEIGHT - top), corner, _grass())
        with scaled_at(painter, QPointF(lefts[side] + _BANK_WIDTH / 2, _BANK_HEIGHT + 7), 1):
            fill(painter, GOLD, 1.1)
            painter.drawPath(polyline((-2, -1), (-2, -10), (8, -1), (-2, -1)))
            fill(painter, DARK_WOOD, 1.1)
            painter.drawPath(polyline((-14, 0), (14, 0), (10, 7), (-10, 7), (-14, 0)))

    def _paint_kind(self, painter: QPainter, cell: QRectF, kind: int, count: int) -> None:
        traveller, sprite = self._puzzle.travellers[kind], self._sprites[kind]
        lettered = bool(sprite.initials) or not self._puzzle.unit_costs
        numbered = traveller.count > (1 if lettered else _MOST_DRAWN_SINGLY)
        if numbered:
            cell = QRectF(cell)
            number = QRectF(cell.center().x(), cell.top(), cell.width() / 2, cell.height())
            size = min(24, cell.height() * 0.95, cell.width() * 0.66)
            draw_text(painter, number, str(count), size, theme.INK, bold=True, least=0.3)
            cell.setRight(number.left() + 1)
        if lettered:
            self._paint_letter(painter, cell, kind)
            return
        drawn = sprite.bounds(QPointF(), 1)
        width = min(cell.width() * 1.1 / drawn.width(), cell.height() * 0.96 / drawn.height())
        shown = 1 if numbered else count
        for copy in range(shown):
            aside = (copy - (shown - 1) / 2) * min(cell.width() * 0.48, drawn.width() * width)
            sprite.draw(painter, cell.center() + QPointF(aside, drawn.height() * width / 2), width)

    def _paint_letter(self, painter: QPainter, cell: QRectF, kind: int) -> None:
        """Initials or a crossing time, in place of a face. A team's first member gets a dark square."""
        traveller, sprite = self._puzzle.travellers[kind], self._sprites[kind]
        leads = traveller.team is not None and all(
            other.team != traveller.team for other in self._puzzle.travellers[:kind]
        )
        side = min(cell.width(), cell.height()) * 0.94
        box, colour = square(cell.center(), side), QColor(sprite.colour if sprite.initials else GOLD)
        corner = side * (0.15 if leads else 0.5)
        draw_box(painter, box, corner, colour.darker(170) if leads else colour.lighter(135), side * 0.05)
        text = sprite.initials or str(traveller.time)
        ink = PAPER if leads else theme.INK
        draw_text(painter, square(cell.center(), side * 0.85), text, side * 0.78, ink, bold=True, least=0.3)


def _grass() -> str:
    return "#f1f9e4" if theme.current().high_contrast else "#e4f3cb"


def _cells(count: int, shape: float) -> list[QRectF]:
    """A cell on the left bank for each kind, as large as possible. `shape` is width over height."""
    width, height = _BANK_WIDTH - 3, _BANK_HEIGHT - 4
    columns = max(range(1, 5), key=lambda n: min(width / n / shape, height / math.ceil(count / n)))
    across, down = width / columns, height / math.ceil(count / columns)
    return [QRectF(1.5 + n % columns * across, 2 + n // columns * down, across, down) for n in range(count)]
