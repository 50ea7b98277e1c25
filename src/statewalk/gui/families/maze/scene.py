"""A hedgehog in a hedge maze, which the player leads by dragging, by clicking or with the arrow keys."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import ceil, hypot

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, fitted, grown, square
from statewalk.gui.base.drawing.gesture import NEAR, Gesture, Release
from statewalk.gui.base.drawing.layers import Layers
from statewalk.gui.base.drawing.marks import draw_arrow, draw_hint_ring
from statewalk.gui.base.drawing.motion import SHAKE_MILLISECONDS, mix, phase
from statewalk.gui.base.drawing.raster import pixel_density
from statewalk.gui.base.drawing.shapes import draw_box, draw_shadow, fill, pen, saved, scaled_at
from statewalk.gui.base.drawing.text import draw_text, text_width
from statewalk.gui.base.sound.cues import Cue, Sound
from statewalk.gui.families.maze import art, figures
from statewalk.gui.families.maze.figures import GoalPainter, figure_side, hedgehog_position
from statewalk.gui.families.maze.grid import MazeGrid, cell_at, cell_box, cell_centre, middle
from statewalk.gui.families.maze.renderer import MazeRenderer, snapped_to_pixels
from statewalk.gui.families.scene import Frame, Proposal, Scene
from statewalk.gui.view.camera import Camera, fitting_zoom
from statewalk.puzzles.maze import MazePuzzle
from statewalk.puzzles.maze.grid import DIRECTIONS, Cell, flooded
from statewalk.support.i18n import _

Moves = tuple[str, ...]

_STEP_MILLISECONDS, _MILLISECONDS_PER_EXTRA_COST = 130, 55
_STEP_SOUNDS: tuple[Sound, ...] = ("patter", "rustle", "squelch", "splash")  # by terrain
_ARROW_KEYS: dict[int, str] = {
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
}

# The side of a cell, in pixels.
_LARGEST_CELL, _SMALLEST_PLAYABLE_CELL, _SCROLLING_CELL = 160, 13, 36
_SMALLEST_SCROLLING_AREA = QSizeF(445, 240)  # a smaller one is an inset or a handout's picture
_SCROLLING_MARGIN = 0.6  # cells of lawn that show at the maze's edge
_MINIMAP_SHARE = 0.27  # of the scene's width or height

_CELLS_IN_SMALL_PRINT = 12  # how many can be read across a printed picture of the usual size
_RULER_TEXT, _RULER_WIDTH = 14, 26
_TOKEN_CELL, _TOKEN_ROWS, _TOKEN_COLUMNS, _TOKEN_TEXT_HEIGHT = 12, 3, 5, 21

_HALF_DIAGONAL = 0.71  # of a cell
_DRAG_THRESHOLD = 0.3  # cells by which the pointer must be nearer to another cell; less is a tremble
_DRAG_REACH = 1.1  # cells by which a drag may stray over a hedge


class MazeScene(Scene):
    """A maze too large to play whole scrolls with the hedgehog, and has a minimap in a corner."""

    puzzle: MazePuzzle
    cheer_milliseconds = 1200
    steers = True

    def __init__(self, puzzle: MazePuzzle) -> None:
        super().__init__(puzzle)
        digits = len(f"{puzzle.height - 1}{puzzle.width - 1}")
        width = max(_TOKEN_COLUMNS * _TOKEN_CELL, 29 + 11 * digits)
        self.token_size = QSizeF(width, _TOKEN_ROWS * _TOKEN_CELL + _TOKEN_TEXT_HEIGHT)
        cells_across = max(puzzle.width, 1.5 * puzzle.height)
        self.print_size = min(2, max(1, cells_across / _CELLS_IN_SMALL_PRINT))
        self._grid = MazeGrid.from_rows(puzzle.costs)
        self._renderer, self._goals = MazeRenderer(self._grid), GoalPainter(self._grid, puzzle.goals)
        self._layers = Layers()
        self._gesture: Gesture | None = None
        self._is_dragging = False  # the hedgehog follows the pointer
        # Scrolling stops during a drag, or the maze would slide under the pointer and the hedgehog run on.
        self._frozen_camera: Camera | None = None
        self._release: Release | None = None

    # The camera

    def camera(self, area: QRectF, state: Cell) -> Camera:
        """Where the cells lie for the pointer."""
        if self._gesture and self._frozen_camera:
            return self._frozen_camera
        return self._camera_on(area, middle(state))

    def _scrolls(self, area: QRectF) -> bool:
        smallest = _SMALLEST_SCROLLING_AREA
        is_large = area.width() >= smallest.width() and area.height() >= smallest.height()
        return is_large and self._grid.fitted_camera(area).zoom < _SMALLEST_PLAYABLE_CELL

    def _whole_camera(self, area: QRectF) -> Camera:
        """A figure that is larger than its cell needs extra room at the edge."""
        camera = self._grid.fitted_camera(area, _LARGEST_CELL)
        room = grown(area, (camera.zoom - figure_side(camera)) / 2)
        return self._grid.fitted_camera(room, _LARGEST_CELL).with_room(area)

    def _camera_on(self, area: QRectF, hedgehog: QPointF) -> Camera:
        if not self._scrolls(area):
            return self._whole_camera(area)
        side = round(max(theme.px(_SCROLLING_CELL), min(area.width(), area.height()) / 21))
        return Camera(area, hedgehog, side).kept_within(grown(self._grid.bounds, _SCROLLING_MARGIN))

    def _scrolling_camera(self, area: QRectF, frame: Frame) -> Camera:
        """After a drag, it glides from where it was frozen back to the hedgehog."""
        camera, frozen = self._camera_on(area, hedgehog_position(frame)), self._frozen_camera
        if frozen is None or frozen.zoom != camera.zoom:
            return camera
        remaining = self._release.remaining(is_moving=False) if self._release else 1
        return camera.towards(frozen.with_room(area), remaining)

    def _minimap_camera(self, area: QRectF, hedgehog: QPointF) -> Camera:
        """In the top right corner, or the bottom left if the hedgehog is there."""
        side = _MINIMAP_SHARE * fitting_zoom(self._grid.bounds, area.size())
        box, room = QRectF(QPointF(), self._grid.bounds.size() * side), grown(area, -16)
        box.moveTopRight(room.topRight())
        if grown(box, 2 * theme.px(_SCROLLING_CELL)).contains(hedgehog):
            box.moveBottomLeft(room.bottomLeft())
        return Camera(box, self._grid.bounds.center(), side)

    # Painting

    def paint(self, painter: QPainter, area: QRectF, frame: Frame) -> None:
        on_paper = not pixel_density(painter)
        scrolls = not on_paper and self._scrolls(area)
        if scrolls:
            camera = self._scrolling_camera(area, frame)
        else:
            room = area.adjusted(_RULER_WIDTH, _RULER_WIDTH * 0.6, 0, 0) if on_paper else area
            camera = self._whole_camera(room).with_room(area)
        camera = snapped_to_pixels(painter, camera)
        side, centre, won = (
            figure_side(camera),
            camera.to_screen(hedgehog_position(frame)),
            self._apple_lifted(frame),
        )
        with saved(painter):
            painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            self._paint_ground(painter, camera)
            if self.shows_proof and self.puzzle.why_unsolvable():
                with camera.applied_to(painter):
                    tint = np.uint32(theme.faded(theme.TEAMS[1], 0.45).rgba())
                    art.draw_squares(painter, self._reachable * tint)
            self._renderer.paint_hedges(painter, camera)
            figures.draw_start(painter, cell_centre(camera, self.puzzle.start), max(camera.zoom, side * 0.7))
            picked = frame.after if frame.after in self.puzzle.goals else frame.before
            self._goals.paint(painter, camera, side, picked if won else None)
            if won:
                figures.draw_glow(painter, cell_centre(camera, picked), side)
            figures.draw_moving_hedgehog(painter, self._grid, frame, centre, side, won)
            if frame.move is None and self.hinted_move:
                self._paint_hint(painter, centre, side, camera.zoom)
            if on_paper:
                self._paint_rulers(painter, camera)
            elif scrolls:
                self._paint_minimap(painter, camera, frame)

    def _paint_ground(self, painter: QPainter, camera: Camera) -> None:
        # Plain squares are used only when the whole maze is in view, so they can be cached with the lawn.
        is_still = self._renderer.uses_plain_squares(camera)

        def draw(background: QPainter) -> None:
            art.draw_lawn(background, camera.room)
            if is_still:
                self._renderer.paint_ground(background, camera)

        self._layers.begin(camera.room)
        self._layers.paint(painter, "background", camera.room, draw, is_still)
        if not is_still:
            self._renderer.paint_ground(painter, camera)

    @cached_property
    def _reachable(self) -> NDArray[np.bool_]:
        """Tinting these cells shows why a maze has no solution: no apple is among them."""
        return MazeGrid.from_rows([*map(bytes, flooded(self.puzzle.costs, [self.puzzle.start]))]).costs > 0

    def _apple_lifted(self, frame: Frame) -> float:
        """From 0 to 1: how far the hedgehog has lifted the apple."""
        before, after = (cell in self.puzzle.goals for cell in (frame.before, frame.after))
        return mix(before, after, phase(frame.progress, *((0, 0.3) if before else (0.7, 1))))

    def _paint_hint(self, painter: QPainter, centre: QPointF, side: float, cell_side: float) -> None:
        """The first hint rings both cells along one axis. The second shows an arrow."""
        step, size = figures.direction_of(self.hinted_move), max(side, 34)
        if self.hint_shows_move:
            draw_arrow(
                painter,
                centre + step * side * 0.55,
                centre + step * (side * 0.55 + size * 0.85),
                size * 0.26,
                2,
            )
        else:
            line = square(centre + step * cell_side, side) | square(centre - step * cell_side, side)
            draw_hint_ring(painter, grown(line, 2), side * 0.3, max(2.5, side * 0.06))

    def _paint_minimap(self, painter: QPainter, camera: Camera, frame: Frame) -> None:
        minimap = self._minimap_camera(camera.room, cell_centre(camera, frame.after))

        def draw(card: QPainter) -> None:
            draw_shadow(card, grown(minimap.room, 6).translated(0, 3), 8)
            draw_box(card, grown(minimap.room, 6), 8, theme.PAPER, 1.5)
            MazeRenderer(self._grid).paint(card, minimap)
            self._goals.paint(card, minimap, 17)

        self._layers.paint(painter, "minimap", grown(minimap.room, 14), draw)
        for colour, width in ((theme.INK, 3.5), (theme.PAPER, 1.5)):
            fill(painter, None, pen(colour, width))
            painter.drawRect(minimap.box_to_screen(camera.visible) & minimap.room)
        figures.draw_hedgehog(painter, minimap.to_screen(hedgehog_position(frame)), 16)

    def _paint_rulers(self, painter: QPainter, camera: Camera) -> None:
        """The row and column numbers that a worksheet uses. If they do not all fit, some are skipped."""
        grid, size, corner = self._grid, _RULER_TEXT, camera.to_screen(QPointF())
        width, ink = text_width(str(max(grid.rows, grid.columns)), size) + 4, theme.current().text
        for column in range(0, grid.columns, ceil(width / camera.zoom)):
            above = QPointF(cell_centre(camera, (0, column)).x(), corner.y() - size * 0.7 - camera.zoom * 0.1)
            draw_text(painter, centred(above, width, size), str(column), size, ink)
        for row in range(0, grid.rows, ceil(size / camera.zoom)):
            beside = QPointF(corner.x() - width / 2 - 1, cell_centre(camera, (row, 0)).y())
            draw_text(painter, centred(beside, width, size), str(row), size, ink)

    def paint_token(self, painter: QPainter, area: QRectF, state: Cell) -> None:
        """The cells round the hedgehog, over its row and column."""
        size, goals = self.token_size, self.puzzle.goals
        box, colours = fitted(size, area), art.colours_by_cost(theme.current())
        camera = Camera(QRectF(0, 0, size.width(), _TOKEN_ROWS * _TOKEN_CELL), middle(state), _TOKEN_CELL)
        with scaled_at(painter, box.topLeft(), box.width() / size.width()):
            top, left = state[0] - _TOKEN_ROWS // 2, state[1] - _TOKEN_COLUMNS // 2
            for cell in product(range(top, top + _TOKEN_ROWS), range(left, left + _TOKEN_COLUMNS)):
                if cell in self._grid:
                    colour = QColor.fromRgba(colours.item(self._grid.cost(cell)))
                    painter.fillRect(cell_box(camera, cell), colour)
                if cell in goals and cell != state:
                    figures.draw_apple(painter, cell_centre(camera, cell), _TOKEN_CELL)
            expression: figures.Expression = "glad" if state in goals else "calm"
            figures.draw_hedgehog(painter, camera.room.center(), _TOKEN_CELL * 1.35, expression)
            caption = QRectF(0, camera.room.bottom() + 1, size.width(), _TOKEN_TEXT_HEIGHT - 1)
            draw_text(painter, caption, self.puzzle.state_text(state), 16, theme.current().text, bold=True)

    def duration(self, frame: Frame) -> int:
        if frame.refused:
            return SHAKE_MILLISECONDS
        return _STEP_MILLISECONDS + _MILLISECONDS_PER_EXTRA_COST * (self.puzzle.cost_at(frame.after) - 1)

    def cues(self, frame: Frame) -> list[Cue]:
        if frame.refused:
            return [Cue("mistake")]
        return [Cue(_STEP_SOUNDS[art.terrain_index(self.puzzle.cost_at(frame.after))], 0.3)]

    # Input

    def instructions(self) -> str:
        return _("Drag the hedgehog, or use the arrow keys.")

    def keys(self) -> list[tuple[str, str]]:
        return [("← ↑ → ↓", _("Take a step in that direction"))]

    def _moves_for_click(self, area: QRectF, state: Cell, point: QPointF) -> Moves | None:
        """Empty for a click on the hedgehog, and None for one out of reach."""
        camera = self.camera(area, state)
        # A click on a hedge was probably meant for the path beside it.
        slack = 0 if self.puzzle.cost_at(cell_at(camera, point)) else min(0.3, NEAR / camera.zoom)
        return _moves_to_nearest(self.puzzle, state, camera.to_drawing(point), _HALF_DIAGONAL + slack)

    def _is_on_minimap(self, area: QRectF, state: Cell, point: QPointF) -> bool:
        minimap = self._minimap_camera(area, cell_centre(self.camera(area, state), state))
        return self._scrolls(area) and minimap.room.contains(point)

    def is_clickable(self, area: QRectF, state: Cell, point: QPointF) -> bool:
        return (
            not self._is_on_minimap(area, state, point)
            and self._moves_for_click(area, state, point) is not None
        )

    def press(self, area: QRectF, state: Cell, point: QPointF) -> Proposal | None:
        self._gesture = self._frozen_camera = self._release = None
        camera = self.camera(area, state)
        if self._is_on_minimap(area, state, point) or state in self.puzzle.goals:
            return None
        on_hedgehog = square(cell_centre(camera, state), figure_side(camera)).contains(point)
        if (moves := () if on_hedgehog else self._moves_for_click(area, state, point)) is None:
            if not camera.box_to_screen(self._grid.bounds).contains(point):
                return None
            return Proposal(remark=_("A hedge is in the way. Lead the hedgehog round it."))
        self._gesture, self._frozen_camera, self._is_dragging = Gesture(point), camera, not moves
        return Proposal(moves)

    def drag(self, area: QRectF, state: Cell, point: QPointF) -> Proposal | None:
        if self._gesture is None:
            return None
        self._gesture.move_to(point)
        self._is_dragging |= self._gesture.is_drag
        if not self._is_dragging or not area.contains(point):
            return Proposal()
        target = self.camera(area, state).to_drawing(point)
        reach = min(_DRAG_REACH, _distance(state, target) - _DRAG_THRESHOLD)
        return Proposal(_moves_to_nearest(self.puzzle, state, target, reach) or ())

    def release(self, area: QRectF, state: Cell, point: QPointF) -> Proposal | None:
        proposal = self.drag(area, state, point)
        self._gesture, self._release = None, Release()
        if self.holds_still:
            self._frozen_camera = None
        return proposal

    def key(self, state: Cell, event: QKeyEvent) -> Proposal | None:
        if (move := _ARROW_KEYS.get(event.key())) is None:
            return None
        self._gesture = self._frozen_camera = self._release = None
        is_open = any(move == each[0] for each in self.puzzle.successors(state))
        return Proposal((move,) if is_open or not event.isAutoRepeat() else ())  # a held key just stops

    def is_settling(self) -> bool:
        return bool(self._release and self._release.is_settling())


# Where a click or a drag leads. The path has one bend at most, so the maze is not solved for the player.


def _straight_run(puzzle: MazePuzzle, cell: Cell, move: str, most: int) -> Iterator[Cell]:
    down, right = DIRECTIONS[move]
    for _step in range(most):
        if cell in puzzle.goals or not puzzle.cost_at(cell := (cell[0] + down, cell[1] + right)):
            return
        yield cell


def _moves_to(puzzle: MazePuzzle, start: Cell, end: Cell) -> Moves | None:
    """The cheaper of the two paths with one bend. It stops early at a goal."""
    down, right = end[0] - start[0], end[1] - start[1]
    legs = [("down" if down > 0 else "up", abs(down)), ("right" if right > 0 else "left", abs(right))]
    paths = []
    for order in (legs, legs[::-1]):
        cells, moves = [start], list[str]()
        for move, count in order:
            walked = list(_straight_run(puzzle, cells[-1], move, count))
            cells += walked
            moves += [move] * len(walked)
            if len(walked) < count:
                break
        if cells[-1] == end or cells[-1] in puzzle.goals:
            paths.append((cells[-1] != end, sum(map(puzzle.cost_at, cells)), tuple(moves)))
    return min(paths)[2] if paths else None


def _distance(cell: Cell, target: QPointF) -> float:
    apart = middle(cell) - target
    return hypot(apart.x(), apart.y())


def _moves_to_nearest(puzzle: MazePuzzle, start: Cell, target: QPointF, reach: float) -> Moves | None:
    """To the cell nearest to `target` that can be walked to, within `reach`. Lengths are in cells."""
    row, column = int(target.y() // 1), int(target.x() // 1)
    around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    near = [cell for cell in around if puzzle.cost_at(cell) and _distance(cell, target) <= reach]
    for cell in sorted(near, key=lambda cell: _distance(cell, target)):
        if (moves := _moves_to(puzzle, start, cell)) is not None:
            return moves
    return None
