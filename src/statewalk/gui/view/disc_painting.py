"""Paints a disc: its dots, its paths, its badges and, from near by, a token in place of each dot."""

from cmath import phase, rect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QRadialGradient

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import fitted, grown, square
from statewalk.gui.base.drawing.raster import pixel_density
from statewalk.gui.base.drawing.shapes import draw_box, fill, pen, saved
from statewalk.gui.base.drawing.text import draw_text, text_width
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.disc_dots import Disc, DotRaster, on_screen
from statewalk.gui.view.looks import Look, paint_badge, paint_current, paint_pin
from statewalk.gui.view.overlay import FRONTIER, RAMP, SKIPPED, UNREACHED, Overlay, Trail, shade_colour
from statewalk.gui.view.tokens import Tokens
from statewalk.search.puzzle import State

SMALLEST_TOKEN, LARGEST_TOKEN = 26.0, 84.0  # pixels along its longer side
TOKEN_SHARE = 0.45  # of the space between two dots
_MOST_TOKENS, _MOST_WITH_BRANCHES = 600, 1500  # dots in view
_BETWEEN_TOKENS, _BRANCH_SPACING = 10.0, 14.0
_DENSITY = 2.0  # dots are drawn twice as fine as the screen, which smooths them
_MOST_RING_LINES = 12
_STRAIGHT = 0.12  # a move that goes less far round the disc than this
_FADING_STEPS, _LATEST_MOVES = 8, 30
_BOLD_MOVES = 60  # a longer path is drawn finer, or it would hide the search


@dataclass(eq=False)
class DiscPicture:
    disc: Disc
    overlay: Overlay
    goals: Sequence[int]  # the dots that get a goal's badge
    opacity: float = 1.0  # of the dots, which are paler where they would hide a path

    def is_shown(self, dot: int) -> bool:
        return self.disc.is_listed or self.overlay.shades[dot] != UNREACHED


def fitting_radius(area: QRectF) -> float:
    return max(1.0, min(area.width(), area.height()) / 2 - _badge_radius(area) - 1)


def _badge_radius(area: QRectF) -> float:
    return min(13.0, max(6.5, min(area.width(), area.height()) / 62))


class DiscPainter:
    """It keeps the work that the next picture under the same camera can use."""

    def __init__(self) -> None:
        self._raster: DotRaster | None = None
        self.token_boxes: dict[int, QRectF] = {}  # of the dots that were last drawn as tokens

    def paint(self, painter: QPainter, picture: DiscPicture, camera: Camera, tokens: Tokens) -> None:
        disc, overlay = picture.disc, picture.overlay
        density, size = max(_DENSITY, round(pixel_density(painter) or 0)), _badge_radius(camera.room)
        if self._raster is None or self._raster.key != (disc, camera, density, theme.current()):
            self._raster = DotRaster(disc, camera, density)
        raster = self._raster
        self.token_boxes = _token_boxes(picture, camera, raster.visible, tokens.token_size)
        with saved(painter):
            painter.setClipRect(camera.room)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            _paint_background(painter, disc, camera)
            if camera.zoom > fitting_radius(camera.room):
                _paint_branches(painter, picture, camera, raster.visible)
            image = raster.image(overlay, picture.opacity)
            painter.drawImage(raster.box, image if pixel_density(painter) else image.copy())
            for trail in overlay.trails:
                _paint_trail(painter, disc, camera, trail, size * 0.36)
            for child in overlay.children[:24]:
                assert overlay.current is not None
                curve, colour = move_curve(disc, camera, overlay.current, child)[0], shade_colour(FRONTIER)
                painter.strokePath(curve, pen(colour, size * 0.16))
                fill(painter, theme.current().surface, pen(colour, size * 0.22))
                painter.drawEllipse(curve.currentPosition(), size * 0.36, size * 0.36)
            for dot, box in self.token_boxes.items():
                paint_dot_as_token(painter, box, picture, dot, tokens)
            self._paint_badges(painter, picture, camera, size)

    def _paint_badges(self, painter: QPainter, picture: DiscPicture, camera: Camera, size: float) -> None:
        def spot(dot: int) -> QPointF:
            box = self.token_boxes.get(dot)
            return box.topRight() if box else picture.disc.point(camera, dot)

        paint_badge(painter, spot(0), Look.START, size * 0.7)
        for goal in picture.goals:
            paint_badge(painter, spot(goal), Look.GOAL, size)
        if picture.overlay.current is not None:
            paint_current(painter, spot(picture.overlay.current), size * 0.66)
        if picture.overlay.player is not None:
            paint_pin(painter, spot(picture.overlay.player), size * 2.6)


def _paint_background(painter: QPainter, disc: Disc, camera: Camera) -> None:
    """Faint rings, unless there are enough unreached dots to show them."""
    colours, centre, radii = theme.current(), on_screen(camera, 0), disc.rings.radii
    if not len(radii) or camera.zoom > 4 * fitting_radius(camera.room):
        return
    if disc.is_listed and len(disc.parents) > 5000:
        return
    glow = QRadialGradient(centre, camera.zoom)
    glow.setColorAt(0, theme.faded(colours.muted, 0.02))
    glow.setColorAt(1, theme.faded(colours.muted, 0.07))
    fill(painter, QBrush(glow))
    painter.drawEllipse(centre, camera.zoom, camera.zoom)
    fill(painter, None, pen(theme.faded(colours.muted, 0.16), 0))
    for radius in radii[:: -ceil(len(radii) / _MOST_RING_LINES)] * camera.zoom:
        painter.drawEllipse(centre, radius, radius)


# From near by


def _token_boxes(
    picture: DiscPicture, camera: Camera, visible: NDArray[np.intp], token: QSizeF
) -> dict[int, QRectF]:
    """For the dots that have room to be drawn as tokens."""
    rings = picture.disc.rings
    usual = np.minimum(rings.spacing * camera.zoom * TOKEN_SHARE, LARGEST_TOKEN)
    dots = visible if picture.disc.is_listed else visible[picture.overlay.shades[visible] != UNREACHED]
    if not 0 < len(dots) <= _MOST_TOKENS or usual.max() < SMALLEST_TOKEN:
        return {}
    apart = rings.points[dots, None] - rings.points[dots]
    gaps = np.maximum(np.abs(apart.real), np.abs(apart.imag)) * camera.zoom
    np.fill_diagonal(gaps, np.inf)
    sides = np.minimum(usual[rings.depths[dots]], gaps.min(axis=1) - _BETWEEN_TOKENS)
    return {
        dot: fitted(token, square(picture.disc.point(camera, dot), side))
        for dot, side in zip(dots.tolist(), sides.tolist(), strict=True)
        if side >= SMALLEST_TOKEN
    }


def _paint_branches(
    painter: QPainter, picture: DiscPicture, camera: Camera, visible: NDArray[np.intp]
) -> None:
    """The move by which each dot in view is first reached, once they are few enough to follow."""
    rings = picture.disc.rings
    if len(visible) > _MOST_WITH_BRANCHES:
        return
    roomy = visible[rings.spacing[rings.depths[visible]] * camera.zoom >= _BRANCH_SPACING]
    painter.setPen(pen(theme.faded(theme.current().muted, 0.22), 0))
    for dot in roomy.tolist():
        if picture.is_shown(dot) and (parent := int(picture.disc.parents[dot])) >= 0:
            painter.drawLine(picture.disc.point(camera, parent), picture.disc.point(camera, dot))


def paint_dot_as_token(
    painter: QPainter, box: QRectF, picture: DiscPicture, dot: int, tokens: Tokens
) -> None:
    shade, colours = int(picture.overlay.shades[dot]), theme.current()
    outline = pen(shade_colour(shade), 1.5 if shade == UNREACHED else 3)
    if shade in (FRONTIER, SKIPPED):
        outline.setDashPattern([1.5, 2])
    draw_box(painter, grown(box, 3), 1 if shade >= RAMP else 6, colours.surface, outline)
    with saved(painter):
        tokens.paint_token(painter, box, picture.disc.state_at(dot))
    if shade == UNREACHED:
        painter.fillRect(box, theme.faded(colours.surface, 0.4))


def paint_card(
    painter: QPainter, area: QRectF, beside: QPointF, state: State, words: str, tokens: Tokens
) -> None:
    """The card that shows the state under the pointer."""
    colours, size = theme.current(), max(theme.px(13), theme.least_text())
    token = fitted(tokens.token_size, square(QPointF(), min(theme.px(104), area.height() / 2)))
    width = min(area.width(), max(token.width(), text_width(words, size)) + 20)
    card = QRectF(0, 0, width, token.height() + size * 1.5 + 20)
    card.moveBottomLeft(beside + QPointF(16, -16))
    if card.right() > area.right():
        card.moveRight(beside.x() - 16)
    if card.top() < area.top():
        card.moveTop(min(beside.y() + 16, area.bottom() - card.height()))
    card.moveLeft(max(card.left(), area.left()))
    draw_box(painter, card.translated(0, 3), 10, theme.faded(theme.INK, 0.2))
    draw_box(painter, card, 10, colours.surface, pen(colours.muted, 1))
    token.moveCenter(QPointF(card.center().x(), card.top() + 10 + token.height() / 2))
    with saved(painter):
        tokens.paint_token(painter, token, state)
    draw_text(painter, QRectF(card.left(), token.bottom() + 4, width, size * 1.5), words, size, colours.text)


# Paths


def move_curve(disc: Disc, camera: Camera, source: int, target: int) -> tuple[QPainterPath, bool]:
    """The line of one move, and whether it jumps to another branch, which makes it curve round the middle."""
    start, end = complex(disc.rings.points[source]), complex(disc.rings.points[target])
    path, turn = QPainterPath(on_screen(camera, start)), phase(end / start) if start and end else 0.0
    if not disc.is_listed or abs(turn) * min(abs(start), abs(end)) < _STRAIGHT:
        path.lineTo(on_screen(camera, end))
        return path, False
    # The further round it goes, the more it sags towards the middle, so that jumps do not all hug the rim.
    middle = rect((abs(start) + abs(end)) / 2 * (1 - 0.2 * abs(turn)), phase(start) + turn / 2)
    path.quadTo(on_screen(camera, 2 * middle - (start + end) / 2), on_screen(camera, end))
    return path, True


def _paint_trail(painter: QPainter, disc: Disc, camera: Camera, trail: Trail, width: float) -> None:
    moves = list(pairwise(trail.places))
    if not moves:
        return
    if not disc.is_listed:
        _paint_line(painter, [disc.point(camera, dot) for dot in trail.places], trail, width)
    elif len(moves) <= _BOLD_MOVES:
        _paint_moves(painter, disc, camera, moves, trail, width, 1.0)
    else:
        older, latest = moves[:-_LATEST_MOVES], moves[-_LATEST_MOVES:]
        length = ceil(len(older) / _FADING_STEPS)
        for first in range(0, len(older), length):
            age = min(1, (first + length) / len(older))
            opacity = 0.7 + 0.25 * age if trail.is_whole else 0.25 + 0.7 * age
            _paint_moves(painter, disc, camera, older[first : first + length], trail, width * 0.6, opacity)
        _paint_moves(painter, disc, camera, latest, trail, width * 0.85, 1.0)


def _paint_line(painter: QPainter, points: list[QPointF], trail: Trail, width: float) -> None:
    path = QPainterPath(points[0])
    for point in points[1:]:
        if (point - path.currentPosition()).manhattanLength() > 2 or point is points[-1]:
            path.lineTo(point)
    painter.strokePath(path, pen(theme.faded(theme.current().surface, 0.8), width * 1.7))
    painter.strokePath(path, pen(trail.colour, width * 0.8))


def _paint_moves(
    painter: QPainter,
    disc: Disc,
    camera: Camera,
    moves: Sequence[tuple[int, int]],
    trail: Trail,
    width: float,
    opacity: float,
) -> None:
    curves = [move_curve(disc, camera, *move) for move in moves]
    ink, halo = trail.colour, theme.current().surface
    if opacity == 1:
        jump_pens = [pen(theme.faded(halo, 0.6), width * 1.1), pen(ink, width * 0.5)]
    else:  # Qt draws a hairline many times faster than any wider one
        jump_pens = [pen(theme.faded(ink, opacity), 0)]
    runs = QPainterPath()
    for curve, is_jump in curves:
        if is_jump:
            for jump_pen in jump_pens:
                painter.strokePath(curve, jump_pen)
        else:
            runs.addPath(curve)
    if opacity == 1:
        painter.strokePath(runs, pen(theme.faded(halo, 0.9), width * 1.9))
    painter.strokePath(runs, pen(theme.faded(ink, opacity), width))
