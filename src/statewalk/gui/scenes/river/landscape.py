"""The backdrop, which never moves: sky, hills, and two banks with water or a gorge between them."""

import math
import random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen

from statewalk.gui import theme
from statewalk.gui.scenes.drawing import pen, saved
from statewalk.gui.scenes.river.colours import GOLD, PAPER, PLAIN, Light
from statewalk.gui.scenes.river.layout import Layout
from statewalk.gui.scenes.river.shapes import fill, flowing, straight
from statewalk.puzzles.river import LEFT, RIGHT


class Landscape:
    def __init__(self, painter: QPainter, layout: Layout, light: Light, *, gorge: bool) -> None:
        self.painter, self.layout, self.light, self.gorge = painter, layout, light, gorge
        self.width, self.height, self.horizon = layout.width, layout.height, layout.horizon
        self.size = min(self.width, self.height * 1.5) / 100  # scenery's own unit of length
        self.chance = random.Random(7)  # so that the same flowers grow each time
        self.plain = light is PLAIN
        self.detailed = bool(layout.text) and not self.plain

    def paint(self) -> None:
        self._sky()
        self._hills()
        self._water()
        for side in (LEFT, RIGHT):
            self._bank(side)
        if not self.plain:
            self._trees()

    def _wash(self, top: str, bottom: str, start: float, end: float) -> QBrush:
        if top == bottom:
            return QBrush(QColor(top))
        gradient = QLinearGradient(0, start, 0, end)
        gradient.setColorAt(0, QColor(top))
        gradient.setColorAt(1, QColor(bottom))
        return QBrush(gradient)

    def _sky(self) -> None:
        painter, light = self.painter, self.light
        sky = QRectF(0, 0, self.width, self.horizon + 1)
        painter.fillRect(sky, self._wash(light.zenith, light.horizon, 0, self.horizon * 0.85))
        if self.plain:
            return
        if light.starry:
            for _star in range(50):
                fill(painter, theme.faded(PAPER, self.chance.uniform(0.3, 0.9)))
                radius = self.size * self.chance.uniform(0.07, 0.2)
                spot = QPointF(self.chance.random() * self.width, self.chance.random() * self.horizon * 0.6)
                painter.drawEllipse(spot, radius, radius)
        orb, radius = QPointF(self.width * 0.8, self.horizon * 0.32), min(4 * self.size, self.horizon * 0.17)
        for reach, opacity in ((1.8, 0.12), (1.38, 0.2), (1, 1)):
            fill(painter, theme.faded(light.orb, opacity))
            painter.drawEllipse(orb, radius * reach, radius * reach)
        if light.starry:
            fill(painter, QColor(light.orb).darker(112))
            for x, y, crater in ((-0.35, -0.25, 0.22), (0.3, 0.3, 0.28), (0.3, -0.45, 0.12)):
                painter.drawEllipse(orb + QPointF(x, y) * radius, crater * radius, crater * radius)
        for x, y, size in ((0.14, 0.33, 0.8), (0.37, 0.2, 0.5), (0.63, 0.43, 0.62), (0.94, 0.24, 0.45)):
            self._cloud(QPointF(x * self.width, y * self.horizon), size * radius)

    def _cloud(self, base: QPointF, size: float) -> None:
        fill(self.painter, self.light.cloud)
        body = QRectF(base.x() - 2.4 * size, base.y() - size, 4.8 * size, size)
        self.painter.drawRoundedRect(body, size / 2, size / 2)
        for x, y, radius in ((-1, -0.95, 0.75), (0.15, -1.15, 1.0), (1.2, -0.8, 0.6)):
            self.painter.drawEllipse(base + QPointF(x, y) * size, radius * size, radius * size)

    def _hills(self) -> None:
        tall = min(self.horizon, 26 * self.size)
        for colour, heights in (
            (self.light.far_hills, (0.3, 0.62, 0.2, 0.52, 0.3, 0.18, 0.36, 0.62, 0.34)),
            (self.light.near_hills, (0.3, 0.2, 0.34, 0.12, 0.02, 0.08, 0.32, 0.14, 0.26)),
        ):
            ridge = flowing(*((self.width * n / 8, self.horizon - tall * up) for n, up in enumerate(heights)))
            ridge.lineTo(self.width + 9, self.horizon + 1)
            ridge.lineTo(-9, self.horizon + 1)
            fill(self.painter, colour)
            self.painter.drawPath(ridge)
        if self.plain:
            self.painter.strokePath(straight((0, self.horizon), (self.width, self.horizon)), self._ink())

    def _ink(self) -> QPen:
        return pen(theme.INK, max(1.0, self.size * 0.3))

    def _water(self) -> None:
        painter, depth = self.painter, self.height - self.horizon
        end = self.horizon + depth * (0.6 if self.gorge else 1)
        wash = self._wash(self.light.far_water, self.light.near_water, self.horizon, end)
        painter.fillRect(QRectF(0, self.horizon, self.width, depth), wash)
        if self.gorge:
            return
        for row in range(1, 13):
            near = row / 12.5
            reach = self.size * (0.5 + 1.1 * near)
            ripple = pen(theme.faded(self.light.foam, 1 if self.plain else 0.45), reach * 0.22)
            for column in range(5):
                x = self.width * (column + self.chance.uniform(0.15, 0.85)) / 5
                y = self.horizon + depth * near**1.25
                crests = ((x + n * reach, y + (-1) ** n * reach * 0.28) for n in range(5))
                painter.strokePath(flowing(*crests), ripple)

    def _land(self, side: int) -> QPainterPath:
        layout, unit, middle = self.layout, self.layout.unit, self.width / 2
        near = layout.lane if layout.bay is None else layout.bay
        half_river, depth = middle - layout.bank, near - self.horizon
        meander = half_river * (0.22 if side == LEFT else -0.22)
        shore = [
            (middle - half_river * 0.13 + meander * 0.3, self.horizon),
            (middle - half_river * 0.42 - meander, self.horizon + depth * 0.1),
            (middle - half_river * 0.4 + meander, self.horizon + depth * 0.34),
            (middle - half_river * 0.92, self.horizon + depth * 0.62),
        ]
        if layout.bay is None:
            shore += [
                (layout.dock + unit * 0.06, near - unit * 0.3),
                (layout.dock - unit * 0.04, (near + self.height) / 2),
                (layout.dock + unit * 0.06, self.height + 9),
            ]
        else:
            shore += [
                (layout.bank + unit * 0.15, near + unit * 0.22),
                (layout.dock + unit * 0.1, near + unit * 0.5),
                (layout.dock, layout.lane),
                (layout.dock * 0.6, self.height + 9),
            ]
        edge = -9 if side == LEFT else self.width + 9
        land = flowing(*((x if side == LEFT else self.width - x, y) for x, y in shore))
        land.lineTo(edge, self.height + 9)
        land.lineTo(edge, self.horizon)
        land.closeSubpath()
        return land

    def _bank(self, side: int) -> None:
        painter, light, land = self.painter, self.light, self._land(side)
        inwards = self.size * (1 if side == LEFT else -1)
        if self.gorge:
            layers = [(0.5 * n, 3.6 * n, theme.faded(light.earth, 0.62 - 0.1 * n)) for n in range(5, 0, -1)]
            layers.append((0.3, 1.0, QColor(light.foliage if not self.plain else light.earth)))
        else:
            layers = [(1.5, 2.2, theme.faded(light.foam, 0.35)), (0.8, 1.3, QColor(light.earth))]
            layers.append((0.1, 0.45, QColor(light.near_grass).darker(118)))
        for across, down, colour in layers:
            fill(painter, colour)
            painter.drawPath(land.translated(across * inwards, down * self.size))
        fill(painter, self._wash(light.far_grass, light.near_grass, self.horizon, self.height))
        if self.plain:
            painter.setPen(self._ink())
        painter.drawPath(land)
        if self.detailed:
            self._meadow(land)

    def _meadow(self, land: QPainterPath) -> None:
        for number in range(64):
            near = self.chance.uniform(0.08, 1)
            x, y = self.chance.random() * self.width, self.horizon + near * (self.height - self.horizon)
            size = self.size * (0.45 + 0.6 * near)
            if not land.contains(QRectF(x - 2 * size, y - size, 4 * size, 2 * size)):
                continue
            if number % 3:
                blade = pen(theme.faded(self.light.foliage, 0.5), size * 0.24)
                for lean in (-1, 0, 1):
                    tip = (x + lean * size * 0.7, y - size * (1 - 0.3 * abs(lean)))
                    self.painter.strokePath(straight((x + lean * size * 0.3, y), tip), blade)
            else:
                self._flower(QPointF(x, y), size * 0.3)

    def _flower(self, centre: QPointF, size: float) -> None:
        fill(self.painter, theme.faded(PAPER, 0.4 if self.light.starry else 0.95))
        for petal in range(5):
            turn = petal * math.tau / 5
            self.painter.drawEllipse(
                centre + QPointF(math.sin(turn), math.cos(turn)) * size * 1.2, size, size
            )
        fill(self.painter, GOLD)
        self.painter.drawEllipse(centre, size * 0.7, size * 0.7)

    def _trees(self) -> None:
        tall = min(self.horizon * 0.36, 9 * self.size)
        for number, (x, size) in enumerate(
            ((0.025, 1), (0.075, 0.72), (0.33, 0.5), (0.365, 0.68), (0.66, 0.6), (0.915, 0.7), (0.965, 1.05))
        ):
            with saved(self.painter):
                self.painter.translate(x * self.width, self.horizon + self.size * 0.7 * size)
                self.painter.scale(tall * size, tall * size)
                self._tree(pine=self.gorge or number % 3 == 2)

    def _tree(self, *, pine: bool) -> None:
        painter, foliage = self.painter, QColor(self.light.foliage)
        painter.fillRect(QRectF(-0.045, -0.4, 0.09, 0.4), QColor(self.light.earth).darker(165))
        fill(painter, foliage)
        if pine:
            for base, reach in ((-0.15, 0.34), (-0.42, 0.28), (-0.68, 0.2)):
                painter.drawPath(straight((-reach, base), (0, base - 0.5), (reach, base)))
            return
        for x, y, radius in ((-0.2, -0.48, 0.24), (0.2, -0.48, 0.24), (0, -0.72, 0.3), (0, -0.48, 0.2)):
            painter.drawEllipse(QPointF(x, y), radius, radius)
        fill(painter, foliage.lighter(115))
        painter.drawEllipse(QPointF(0.07, -0.78), 0.16, 0.16)
