"""Turns a disc's dots and edges into one bitmap, with NumPy. QPainter would need a call for each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from statewalk.gui.base import theme
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.overlay import FRONTIER, UNREACHED, Overlay, pixel_colours
from statewalk.gui.view.rings import Points, Rings
from statewalk.search.puzzle import State
from statewalk.search.statemap import NOWHERE, Numbers

_LARGEST_DOT = 5.0  # radius, in the painter's units
_SMALLEST_HOLLOW = 2.6
_BORDER = 8  # units beyond the view, so that a dot at its edge needs no clipping
_LONGEST_EDGE = 0.07  # of the disc's radius; a longer one has left the branch that it began in
_MOST_EDGE_PIXELS = 300_000
_MANY_DOTS = 1000
_MOST_EDGES = 15_000
INNER_DOTS = 2500  # a search with more edges than that keeps only those of the uncrowded middle


@dataclass(eq=False)
class Disc:
    """Dots in rings, each standing for a state. The radius is 1."""

    rings: Rings
    parents: Numbers  # negative for a root
    state_at: Callable[[int], State]
    is_listed: bool  # every state has one dot, reached or not; otherwise every node has one

    def point(self, camera: Camera, dot: int) -> QPointF:
        return on_screen(camera, complex(self.rings.points[dot]))


def on_screen(camera: Camera, point: complex) -> QPointF:
    place = point * camera.zoom + camera.origin
    return QPointF(place.real, place.imag)


def project(camera: Camera, points: Points) -> Points:
    """`on_screen` for many points."""
    return points * camera.zoom + camera.origin


class DotRaster:
    """Keeps what depends only on the disc and the camera, so a new moment costs only its own dots."""

    def __init__(self, disc: Disc, camera: Camera, density: float) -> None:
        self.key = (disc, camera, density, theme.current())
        self._disc, self._camera, self._density = disc, camera, density
        whole = QRectF(on_screen(camera, -1 - 1j), on_screen(camera, 1 + 1j)).adjusted(-2, -2, 2, 2)
        seen = whole & camera.room
        self.box = QRectF(seen.toAlignedRect().adjusted(-_BORDER, -_BORDER, _BORDER, _BORDER))
        self._width, self._height = ceil(self.box.width() * density), ceil(self.box.height() * density)
        places = project(camera, disc.rings.points)
        x, y = places.real, places.imag
        self._is_visible = (x >= seen.left()) & (x <= seen.right()) & (y >= seen.top()) & (y <= seen.bottom())
        self.visible = np.flatnonzero(self._is_visible)
        self._pixels = self._pixels_at(places)
        # Dots never grow outwards, or the sparse last rings would look important.
        self._spacing = np.minimum.accumulate(disc.rings.spacing) * camera.zoom
        self._zoom = max(1.0, 2 * camera.zoom / min(camera.room.width(), camera.room.height()))
        self._background = np.zeros(self._width * self._height, np.uint32)
        if disc.is_listed:
            greys = np.full(len(self.visible), pixel_colours(theme.current())[UNREACHED])
            self._stamp(self._background, self.visible, greys, np.clip(self._spacing * 0.36, 0, 2.6))

    def _pixels_at(self, places: Points) -> NDArray[np.intp]:
        x = ((places.real - self.box.left()) * self._density).astype(np.intp)
        return ((places.imag - self.box.top()) * self._density).astype(np.intp) * self._width + x

    def image(self, overlay: Overlay, opacity: float) -> QImage:
        is_waiting = (overlay.shades == FRONTIER) & self._is_visible
        is_taken = (overlay.shades != UNREACHED) & self._is_visible & ~is_waiting
        waiting, taken = np.flatnonzero(is_waiting), np.flatnonzero(is_taken)
        count, pixels = len(waiting) + len(taken), self._background.copy()
        # A small search gets larger dots, or it would be lost; a large one gets dots that merge.
        side = min(self._camera.room.width(), self._camera.room.height())
        boldness = min(0.125 * side / (count + 1) ** 0.5, side / 150)
        is_dense = count > side * 20
        radii = np.maximum(
            boldness, np.minimum(self._spacing * (0.66 if is_dense else 0.34), side / 170 * self._zoom)
        )
        radii = np.minimum(np.maximum(radii, 0.7 if not is_dense else 0.5), _LARGEST_DOT)
        self._draw_edges(pixels, overlay)
        palette = pixel_colours(theme.current(), opacity)
        self._stamp(pixels, waiting, np.full(len(waiting), palette[FRONTIER]), radii, is_hollow=True)
        self._stamp(pixels, taken, palette.take(overlay.shades.take(taken)), radii)
        # The image holds on to the array that it is given.
        return QImage(pixels.data, self._width, self._height, QImage.Format.Format_ARGB32_Premultiplied)

    def _stamp(
        self,
        pixels: NDArray[np.uint32],
        dots: NDArray[np.intp],
        colours: NDArray[np.uint32],
        radii: NDArray[np.float64],
        *,
        is_hollow: bool = False,
    ) -> None:
        """`radii` has one for each ring. Dots of one size are stamped together, a pixel of each at a time."""
        ring_sizes = np.round(radii * self._density * 2).astype(np.uint8)
        sizes = ring_sizes.take(self._disc.rings.depths.take(dots))
        places = self._pixels.take(dots)
        for size in np.unique(ring_sizes).tolist():
            alike, radius = sizes == size, size / 2
            hole = radius / 2 if is_hollow and radius >= _SMALLEST_HOLLOW * self._density else 0
            offsets = _offsets(radius, hole, self._width)
            centres, inks = places[alike], colours[alike]
            if len(centres) > _MANY_DOTS:  # NumPy is quick only along an array's long side
                for offset in offsets:
                    pixels[centres + offset] = inks
            else:
                pixels[centres[:, None] + offsets] = inks[:, None]

    def _draw_edges(self, pixels: NDArray[np.uint32], overlay: Overlay) -> None:
        rings, camera = self._disc.rings, self._camera
        targets = np.flatnonzero(overlay.parents != NOWHERE)
        targets = targets if len(targets) <= _MOST_EDGES else targets[targets < INNER_DOTS]
        targets = targets[self._is_visible[targets] | self._is_visible[overlay.parents[targets]]]
        starts, ends = rings.points[overlay.parents[targets]], rings.points[targets]
        if self._disc.is_listed:
            sideways = np.abs(ends - starts) - np.abs(np.abs(ends) - np.abs(starts))
            near = sideways < max(_LONGEST_EDGE, 2 * rings.spacing.min())
            starts, ends, targets = starts[near], ends[near], targets[near]
        lengths = np.abs(ends - starts) * camera.zoom * self._density
        counts = (lengths * min(1, _MOST_EDGE_PIXELS / (lengths.sum() + 1))).astype(np.intp) + 1
        along = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        strides = (ends - starts) * camera.zoom / counts
        places = np.repeat(project(camera, starts), counts) + np.repeat(strides, counts) * along
        inner, x, y = self.box.adjusted(1, 1, -2, -2), places.real, places.imag
        inside = (x > inner.left()) & (x < inner.right()) & (y > inner.top()) & (y < inner.bottom())
        colours = np.repeat(pixel_colours(theme.current(), 0.8)[overlay.shades[targets]], counts)[inside]
        found = self._pixels_at(places[inside])
        for offset in (0, 1, self._width) if camera.zoom > 200 else (0,):
            pixels[found + offset] = colours


@lru_cache(256)
def _offsets(radius: float, hole: float, width: int) -> NDArray[np.intp]:
    """The pixels of one dot, counted from its centre in a bitmap of this width."""
    if radius == 1:  # a cross would leave gaps where dots merge
        return np.array([0, 1, width, width + 1])
    y, x = np.mgrid[-ceil(radius) : ceil(radius) + 1, -ceil(radius) : ceil(radius) + 1]
    distances = np.hypot(x, y)
    found: NDArray[np.intp] = (y * width + x)[(distances <= radius + 0.1) & (distances >= hole)]
    return found
