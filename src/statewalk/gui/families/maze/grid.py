"""The cells of a maze. A cell is 1 unit wide, so a camera's zoom is the side of a cell in pixels."""

from collections.abc import Sequence
from math import ceil, floor, inf

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from statewalk.gui.base.drawing.boxes import grown, square
from statewalk.gui.view.camera import Camera
from statewalk.puzzles.maze.grid import Cell

Region = tuple[slice, slice]  # some rows and some columns

_MARGIN = 0.3  # cells round a fitted maze


class MazeGrid:
    def __init__(self, costs: NDArray[np.uint8]) -> None:
        self.costs = costs  # of entering each cell; 0 is a wall
        self.rows, self.columns = costs.shape
        self.bounds = QRectF(0, 0, self.columns, self.rows)

    @classmethod
    def from_rows(cls, costs: Sequence[bytes]) -> "MazeGrid":
        return cls(np.frombuffer(b"".join(costs), np.uint8).reshape(len(costs), -1))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def cost(self, cell: Cell) -> int:
        """0 outside the maze, too."""
        return int(self.costs[cell]) if cell in self else 0

    def fitted_camera(self, room: QRectF, largest_zoom: float = inf) -> Camera:
        return Camera.fitting(room, grown(self.bounds, _MARGIN), largest_zoom)

    def region_in(self, camera: Camera, margin: int = 0) -> Region:
        """The cells that the camera sees, and `margin` more on each side."""

        def span(start: float, end: float, count: int) -> slice:
            return slice(min(count, max(0, floor(start) - margin)), min(count, max(0, ceil(end) + margin)))

        seen = camera.visible
        return span(seen.top(), seen.bottom(), self.rows), span(seen.left(), seen.right(), self.columns)


def middle(cell: Cell) -> QPointF:
    """The maze's centre, in the drawing's units."""
    return QPointF(cell[1] + 0.5, cell[0] + 0.5)


def cell_centre(camera: Camera, cell: Cell) -> QPointF:
    """The cell's centre on the screen."""
    return camera.to_screen(middle(cell))


def cell_box(camera: Camera, cell: Cell) -> QRectF:
    return square(cell_centre(camera, cell), camera.zoom)


def cell_at(camera: Camera, point: QPointF) -> Cell:
    """The cell under a point. It may lie outside the maze."""
    at = camera.to_drawing(point)
    return floor(at.y()), floor(at.x())


def cells_where(mask: NDArray[np.bool_], region: Region) -> list[Cell]:
    """`mask` covers only the region."""
    rows, columns = np.nonzero(mask)
    return list(zip((rows + region[0].start).tolist(), (columns + region[1].start).tolist(), strict=True))
