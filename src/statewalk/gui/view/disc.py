"""A large puzzle as a disc of dots: the start in the middle, and a ring for each depth."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QRegion, QTransform

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import fitted, grown, square
from statewalk.gui.base.drawing.gesture import NEAR
from statewalk.gui.base.drawing.raster import bitmap, pixel_density, stamp
from statewalk.gui.base.drawing.shapes import draw_box, fill, pen, saved
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.disc_dots import INNER_DOTS, Disc
from statewalk.gui.view.disc_painting import (
    LARGEST_TOKEN,
    TOKEN_SHARE,
    DiscPainter,
    DiscPicture,
    fitting_radius,
    move_curve,
    paint_card,
    paint_dot_as_token,
)
from statewalk.gui.view.layout import NO_QUIZ, Pick, QuizMarks, ScreenState
from statewalk.gui.view.legend import LegendItem
from statewalk.gui.view.looks import paint_letter, paint_selection
from statewalk.gui.view.overlay import (
    RAMP,
    RAMP_SHADES,
    SKIPPED,
    UNREACHED,
    Overlay,
    OverlayLayout,
    Trail,
    highlighted_shades,
    map_legend,
    search_legend,
)
from statewalk.gui.view.rings import Rings, arranging, arranging_two
from statewalk.gui.view.tokens import CachedTokens, Tokens
from statewalk.search.puzzle import Puzzle, State
from statewalk.search.snapshot import MapSnapshot, SearchSnapshot, Snapshot
from statewalk.search.statemap import NOWHERE, Numbers, SpanningTree, StateMap
from statewalk.search.trace import Trace
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work

_PULL = 5  # pixels by which an important dot seems nearer to the pointer
_MOST_BADGES = 12
_LONGEST_TRAIL, _LONGEST_BRANCH = 160, 2000  # moves; a branch never crosses itself, so it may be longer
_FIRST_MOVES = 36  # of a longer path, which show how it left the start
_PALEST = 0.6
_MOST_AT_FULL_STRENGTH = 15_000  # dots
_MAGNIFIED_RINGS = (3, 5, 8, 12)  # the magnifier zooms out in steps, so that dots mostly keep their places
_MAGNIFIER_SHARE = 0.42  # of the room's shorter side
_MAGNIFIER_LEAST_ROOM, _MAGNIFIER_LEAST_GAIN = 320, 1.7
_FIRST_TREE, _TREE_GROWTH = 48, 3  # a search's own tree is laid out again only when it has tripled


class DiscLayout(OverlayLayout):
    """Painting and pointing, for both kinds of disc. A place is a dot."""

    picture: DiscPicture

    def __init__(self, tokens: Tokens) -> None:
        super().__init__()
        self._tokens, self._cached_tokens = tokens, CachedTokens(tokens)
        self._painter, self._magnifier_painter = DiscPainter(), DiscPainter()
        self._bitmap: tuple[object, QImage] | None = None  # of all that does not follow the pointer

    def show(self, snapshot: Snapshot, quiz: QuizMarks = NO_QUIZ) -> None:
        super().show(snapshot, quiz)
        self.picture = self.make_picture()

    @abstractmethod
    def make_picture(self) -> DiscPicture: ...

    def legend(self) -> list[LegendItem]:
        if isinstance(self.snapshot, MapSnapshot):
            return map_legend(self.overlay, _("fewest moves"))
        may_skip = self.snapshot.replay.search.method.bounded
        return search_legend(has_unreached=self.picture.disc.is_listed, has_skipped=may_skip)

    # The camera

    def subject(self) -> list[int]:
        overlay = self.overlay
        here = [dot for dot in (overlay.current, overlay.player) if dot is not None]
        solution = [dot for trail in overlay.trails if trail.kind == "solution" for dot in trail.places]
        return [*here, *overlay.children, *solution] or [0]

    def bounds(self, room: QRectF) -> QRectF:
        return square(QPointF(), 2.04)

    def zoom_limits(self, room: QRectF) -> tuple[float, float]:
        closest = float(self.picture.disc.rings.spacing.min()) * TOKEN_SHARE / 4
        return fitting_radius(room), LARGEST_TOKEN / max(closest, 1e-7)

    def close_zoom(self, room: QRectF, place: int) -> float:
        """The zoom at which the dots round this one become tokens."""
        rings = self.picture.disc.rings
        apart = np.delete(rings.points, place) - rings.points[place]
        nearest = np.maximum(np.abs(apart.real), np.abs(apart.imag)).min(initial=1)
        side = float(min(rings.spacing[rings.depths[place]] * TOKEN_SHARE, nearest))
        return 0.8 * LARGEST_TOKEN / max(side, 1e-7)

    def magnifier(self, camera: Camera) -> Camera | None:
        """A closer camera on the middle, while the search is too small to see on the whole disc."""
        room, disc = camera.room, self.picture.disc
        side = min(room.width(), room.height())
        is_whole = side >= _MAGNIFIER_LEAST_ROOM and camera.zoom <= side / 2
        if not (disc.is_listed and is_whole) or self.overlay.current is None:
            return None
        deepest = disc.rings.depths[self.size - 1 - (self.overlay.shades[::-1] != UNREACHED).argmax()]
        ring = next((ring for ring in _MAGNIFIED_RINGS if deepest <= ring < len(disc.rings.radii)), None)
        if ring is None:
            return None
        glass = QRectF(0, 0, round(side * _MAGNIFIER_SHARE), round(side * _MAGNIFIER_SHARE))
        glass.moveBottomRight(QPointF(int(room.right()) - 4, int(room.bottom()) - 4))
        zoom = glass.width() * 0.44 / float(disc.rings.radii[ring])
        return Camera(glass, QPointF(), zoom) if zoom >= camera.zoom * _MAGNIFIER_LEAST_GAIN else None

    # Pointing

    def box_of_place(self, camera: Camera, place: int) -> QRectF:
        box = QRectF(self._painter.token_boxes.get(place, QRectF(0, 0, 4, 4)))
        box.moveCenter(self.picture.disc.point(camera, place))
        return box

    def _callouts(self, room: QRectF) -> dict[int, QRectF]:
        """A quiz's candidates are shown down the left, since their dots are too close to tell apart."""
        side = min(theme.px(96), room.height() / max(1, len(self.letters)), room.width() / 4)
        top = room.center().y() - side * len(self.letters) / 2
        slots = {
            dot: QRectF(room.left(), top + side * row, side, side) for row, dot in enumerate(self.letters)
        }
        return {
            dot: fitted(self._tokens.token_size, grown(slot, -side * 0.12)) for dot, slot in slots.items()
        }

    def place_at(self, camera: Camera, point: QPointF) -> int | None:
        """Dots with badges, and then coloured dots, win over grey ones that are as near."""
        for dot, box in (*self._callouts(camera.room).items(), *self._painter.token_boxes.items()):
            if grown(box, 4).contains(point) and dot < self.size and self.picture.is_shown(dot):
                return dot
        glass = self.magnifier(camera)
        if glass and QLineF(glass.room.center(), point).length() < glass.room.width() / 2:
            camera = glass
        disc, target = self.picture.disc, complex(camera.to_drawing(point).x(), camera.to_drawing(point).y())
        near = np.flatnonzero(np.abs(disc.rings.points.real - target.real) < NEAR / camera.zoom)
        distances = np.abs(disc.rings.points[near] - target) * camera.zoom
        distances[self.overlay.shades[near] == UNREACHED] += _PULL if disc.is_listed else NEAR
        if disc.is_listed:
            distances[np.isin(near, [0, *self.picture.goals, self.subject()[0]])] -= _PULL
        return int(near[distances.argmin()]) if len(near) and distances.min() < NEAR else None

    # Painting

    def paint(self, painter: QPainter, camera: Camera, screen: ScreenState | None = None) -> None:
        if screen is None:
            self._painter.paint(painter, self.picture, camera, self._tokens)
            return
        picture, tokens, callouts = self.picture, self._cached_tokens, self._callouts(camera.room)

        density = pixel_density(painter) or 1

        def paint_disc(painter: QPainter) -> None:
            painter.translate(-camera.room.topLeft())
            self._painter.paint(painter, picture, camera, tokens)
            if glass := self.magnifier(camera):
                self._paint_magnifier(painter, camera, glass)

        key = picture, camera, density, theme.current()
        if self._bitmap is None or self._bitmap[0] != key:
            self._bitmap = key, bitmap(camera.room.size(), density, paint_disc)
        stamp(painter, camera.room.x(), camera.room.y(), self._bitmap[1], density)
        for dot, box in callouts.items():
            painter.setPen(pen(theme.current().muted, 1.2))
            painter.drawLine(QPointF(box.right(), box.center().y()), picture.disc.point(camera, dot))
            paint_dot_as_token(painter, box, picture, dot, tokens)
            paint_letter(
                painter, QPointF(box.right() + 2, box.center().y()), self.letters[dot], is_beside=True
            )
        hovered = self.place_of(screen.hovered)
        for dot in {dot for dot in (self.place_of(screen.selected), hovered) if dot is not None}:
            self._paint_moves_from(painter, camera, dot)
            paint_selection(painter, self.box_of_place(camera, dot))
        if hovered is not None and hovered not in callouts:
            depth = int(picture.disc.rings.depths[hovered])
            words = ngettext("{count:,} move out", "{count:,} moves out", depth).format(count=depth)
            paint_card(
                painter,
                camera.room,
                picture.disc.point(camera, hovered),
                self.state_at(hovered),
                words,
                tokens,
            )

    def neighbours(self, dot: int) -> list[int]:
        """The dots that one move leads to, where the disc's own branches do not show them all."""
        return []

    def _paint_moves_from(self, painter: QPainter, camera: Camera, dot: int) -> None:
        colours, between_tokens = theme.current(), QRegion(camera.room.toRect())
        for box in self._painter.token_boxes.values():
            between_tokens -= QRegion(box.toRect())
        with saved(painter):
            painter.setClipRegion(between_tokens)
            for target in self.neighbours(dot)[:24]:
                curve = move_curve(self.picture.disc, camera, dot, target)[0]
                painter.strokePath(curve, pen(theme.faded(colours.surface, 0.7), 4))
                painter.strokePath(curve, pen(colours.text, 1.5))
                draw_box(painter, square(curve.currentPosition(), 7), 3.5, colours.text)

    def _paint_magnifier(self, painter: QPainter, camera: Camera, glass: Camera) -> None:
        colours, area, density = theme.current(), glass.room, pixel_density(painter) or 1

        def paint_inside(inside: QPainter) -> None:
            inside.translate(-area.topLeft())
            inside.fillRect(area, colours.surface)
            self._magnifier_painter.paint(inside, self.picture, glass, self._cached_tokens)

        seen = area.width() / 2 * camera.zoom / glass.zoom
        link = QLineF(camera.to_screen(QPointF()), area.center())
        fill(painter, None, pen(colours.muted, 1, Qt.PenStyle.DashLine))
        painter.drawEllipse(link.p1(), seen, seen)
        painter.drawLine(link.pointAt(seen / link.length()), link.p2())
        brush = QBrush(bitmap(area.size(), density, paint_inside))  # a brush, because a clip's edge is jagged
        brush.setTransform(QTransform.fromTranslate(area.left(), area.top()).scale(1 / density, 1 / density))
        fill(painter, brush, pen(colours.muted, 2))
        painter.drawEllipse(area)


class StateRings(NamedTuple):
    """The slow part of a disc of every state, which views share."""

    puzzle: Puzzle
    tree: SpanningTree
    rings: Rings


def arranging_states(state_map: StateMap) -> Work[StateRings]:
    """The disc is turned to put the nearest goal on the right."""
    tree = yield from state_map.spanning()
    is_goal = tree.to_go == 0
    rings = yield from arranging(tree.parents, tree.depths, int(is_goal.argmax()) if is_goal.any() else None)
    return StateRings(state_map.puzzle, tree, rings)


class StateDisc(DiscLayout):
    """A dot for every state, reached or not."""

    def __init__(self, states: StateRings, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._puzzle, self._tree = states.puzzle, states.tree
        self._disc = Disc(states.rings, self._tree.parents, self._tree.states.__getitem__, is_listed=True)
        self._goals: list[int] = np.flatnonzero(self._tree.to_go == 0)[:_MOST_BADGES].tolist()
        self.size = len(self._tree.parents)

    @property
    def longest_trail(self) -> int:
        return _LONGEST_TRAIL + 1

    def numbers_of(self, states: Sequence[State]) -> Numbers:
        return self._tree.numbers_of(states)

    def number_of(self, state: State) -> int:
        return int(self.numbers_of([state])[0])

    def state_at(self, number: int) -> State:
        return self._tree.states[number]

    def neighbours(self, dot: int) -> list[int]:
        return [self.number_of(child) for _move, child, _cost in self._puzzle.successors(self.state_at(dot))]

    def make_picture(self) -> DiscPicture:
        snapshot, overlay = self.snapshot, self.overlay
        found = [trail.places[-1] for trail in overlay.trails if self._tree.to_go[trail.places[-1]] == 0]
        picture = DiscPicture(self._disc, overlay, list(dict.fromkeys([*self._goals, *found])))
        if isinstance(snapshot, MapSnapshot):
            if snapshot.highlighted is None and self.size > _MOST_AT_FULL_STRENGTH:
                picture.opacity = _PALEST
        elif overlay.trails and not overlay.trails[0].is_whole:  # so deep a search has been everywhere
            picture.opacity = round(max(_PALEST, 1 - np.count_nonzero(overlay.shades >= RAMP) / self.size), 1)
            first_nodes = snapshot.first_moves_to(snapshot.paths(1)[0][-1], _FIRST_MOVES)
            dots = self.numbers_of([snapshot.trace.states[node] for node in first_nodes]).tolist()
            if NOWHERE not in dots:
                overlay.trails.append(Trail(dots, overlay.trails[0].kind))
        return picture

    def map_overlay(self, snapshot: MapSnapshot) -> Overlay:
        tree = self._tree
        # By rank, not by distance: most states are about equally far, and would all get one shade.
        counts = np.bincount(tree.to_go + 1)
        ranks = (np.cumsum(counts) - counts) / self.size
        shades = (RAMP + ranks * RAMP_SHADES).astype(np.uint8)[tree.to_go + 1]
        shades[tree.to_go == NOWHERE] = SKIPPED
        if snapshot.highlighted is not None:
            shades = highlighted_shades(tree.to_go, snapshot.highlighted)
        overlay = Overlay(shades, np.where(np.arange(self.size) < INNER_DOTS, tree.parents, NOWHERE), 0)
        if self._goals:
            dots = [self._goals[0]]
            while dots[-1] and len(dots) <= _LONGEST_BRANCH:
                dots.append(int(tree.parents[dots[-1]]))
            overlay.trails.append(Trail(dots[::-1], "solution", dots[-1] == 0))
        walked = snapshot.walked.states if snapshot.walked else (self._puzzle.start,)
        latest = self.numbers_of(walked[-self.longest_trail :])
        return overlay.with_player(latest, is_whole=len(latest) == len(walked))


class _LaidOutTree(NamedTuple):
    trace: Trace
    root: int
    disc: Disc


class SearchDisc(DiscLayout):
    """For a puzzle too large to list: the search's own tree, with a dot for each node."""

    has_fixed_places = False
    _shown: _LaidOutTree

    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._latest: _LaidOutTree | None = None  # the solver's thread may replace it

    @property
    def longest_trail(self) -> int:
        return _LONGEST_BRANCH + 1

    def number_of(self, state: State) -> int:
        assert isinstance(self.snapshot, SearchSnapshot)
        node = self.snapshot.node_of(state)
        return NOWHERE if node is None else node - self._shown.root

    def state_at(self, number: int) -> State:
        return self._shown.disc.state_at(number)

    def place_of(self, pick: Pick | None) -> int | None:
        assert isinstance(self.snapshot, SearchSnapshot)
        if pick and pick.node is not None and pick.node in self.snapshot.nodes:
            return pick.node - self._shown.root
        return super().place_of(pick)

    def pick_of(self, place: int) -> Pick:
        return Pick(self.state_at(place), self._shown.root + place)

    def map_overlay(self, snapshot: MapSnapshot) -> Overlay:
        raise TypeError("A puzzle that has a map gets a StateDisc.")

    def room_for(self, count: int) -> int:
        """How many nodes to lay out, when so many are to be shown."""
        room = _FIRST_TREE
        while room < count:
            room *= _TREE_GROWTH
        return room

    def _ready_for(self, snapshot: SearchSnapshot) -> _LaidOutTree | None:
        tree, count = self._latest, len(snapshot.nodes)
        is_same = tree and tree.trace is snapshot.trace and tree.root == snapshot.nodes.start
        return tree if tree and is_same and count <= len(tree.disc.parents) <= self.room_for(count) else None

    def backlog(self, snapshot: SearchSnapshot) -> int:
        return 0 if self._ready_for(snapshot) else self.room_for(len(snapshot.nodes))

    def preparation(self, snapshot: Snapshot) -> Work[object] | None:
        assert isinstance(snapshot, SearchSnapshot)
        return self._laying_out(snapshot) if super().preparation(snapshot) else None

    def placing(self, snapshot: SearchSnapshot) -> Work[Numbers]:
        self._shown = self._ready_for(snapshot) or (yield from self._laying_out(snapshot))
        self.size = len(self._shown.disc.parents)
        return np.arange(len(snapshot.nodes), dtype=np.int32)

    def _laying_out(self, snapshot: SearchSnapshot) -> Work[_LaidOutTree]:
        """Nodes that are still to come get dots too, so that the picture keeps still as they appear."""
        trace, search, root = snapshot.trace, snapshot.replay.search, snapshot.nodes.start
        later = trace.iterations[snapshot.replay.iteration_number(snapshot.moment.step) + 1 :]
        recorded = len(trace.parents) if search.result else trace.nodes_before[max(0, search.steps - 1)]
        stop = min(later[0].root if later else recorded, root + self.room_for(len(snapshot.nodes)))
        stop = max(stop, snapshot.nodes.stop)
        parents = np.frombuffer(trace.parents[root:stop], np.int32) - root
        depths = np.frombuffer(trace.depths[root:stop], np.int32)
        ends = [node - root for node in trace.ends if root <= node < stop]
        if trace.backward and stop - root > 1:
            is_backward = np.frombuffer(trace.backward[root:stop], np.bool_)
            rings = yield from arranging_two(parents, depths, is_backward, ends)
        else:
            rings = yield from arranging(parents, depths, ends[0] if ends else None)
        disc = Disc(rings, parents, lambda dot: trace.states[root + dot], is_listed=False)
        self._latest = tree = _LaidOutTree(trace, root, disc)
        return tree

    def make_picture(self) -> DiscPicture:
        assert isinstance(self.snapshot, SearchSnapshot)
        goals = ends = [node - self._shown.root for node in self.snapshot.ends]
        if self._shown.trace.backward and len(self.snapshot.nodes) > 1:
            goals = [1]  # the backward search's root
        if len(ends) > 1:
            self.overlay.trails.append(Trail(ends, "solution"))  # it joins the two trees where they met
        return DiscPicture(self._shown.disc, self.overlay, goals)
