"""The whole search tree, with the root in view and a row for each depth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, grown
from statewalk.gui.base.drawing.gesture import NEAR, nearest
from statewalk.gui.base.drawing.motion import mix, mix_points, phase
from statewalk.gui.base.drawing.shapes import pen, saved
from statewalk.gui.view.camera import Camera, fitting_zoom
from statewalk.gui.view.frontier import HEIGHT, TEXT, FrontierStrip
from statewalk.gui.view.layout import NO_QUIZ, Layout, Pick, QuizMarks, ScreenState, next_in_turn
from statewalk.gui.view.legend import LegendItem
from statewalk.gui.view.looks import (
    Look,
    loop_pen,
    paint_badge,
    paint_letter,
    paint_letters,
    paint_outline,
    paint_selection,
)
from statewalk.gui.view.node_box import TINT, Form, NodeBox, paint_node, size_of, text_sizes
from statewalk.gui.view.notes import notes_meaning
from statewalk.gui.view.tokens import CachedLabelledTokens, LabelledTokens
from statewalk.gui.view.tree_iterations import IterationColumn
from statewalk.gui.view.tree_nodes import Key, Tree, cropped_tree, row_sizes, whole_tree
from statewalk.gui.view.tree_painting import paint_loop, paint_placed, painting_tree
from statewalk.gui.view.tree_placing import LEAST_DOT_PITCH, PlacedNode, TreeFigure, fit_tree
from statewalk.search.snapshot import SearchSnapshot, Snapshot
from statewalk.search.trace import Fate
from statewalk.support.i18n import _

_MOST_DOTS = 4000  # more would take over a tenth of a second to place and paint
_MOST_DROPPED = 1500  # the puzzle is asked for each again, at every step
_CROPPED_COLUMNS, _CROPPED_ROW = 24, 1.35  # a cropped row is high enough for its count, in ems
_LABELLED_ROW = 1.8  # ems
_MOST_MATCHED_ROWS, _MOST_MATCHED_NODES = 12, 200
_KEPT_FOR_CURRENT = QSizeF(10, 2.5)  # ems, among dots
_STRIP_WIDTH, _STRIPS_HIGH = 30, 4  # ems; and a lower room is all left to the tree
_LARGEST_ZOOM, _LARGEST_DOT = 3.0, 90  # a dot may be enlarged to this many pixels
_DOT_WITH_A_PICTURE = 34  # pixels
# The parts of a glide come in turn, so that no node crosses one that is leaving or arriving.
_FADING_OUT, _MOVING, _FADING_IN = (0, 0.15), (0.15, 0.8), (0.8, 1)


class TreeLayout(Layout):
    """At zoom 1 the tree fills its room, and its units are pixels."""

    glides = True
    has_fixed_places = False

    snapshot: SearchSnapshot

    def __init__(self, tokens: LabelledTokens, *, with_frontier: bool = False) -> None:
        """`with_frontier` draws the frontier under the tree, where no widget of its own shows it."""
        self.keeps_dropped = False  # otherwise they show only while their parent is expanded
        self._tokens, self._cached_tokens = tokens, CachedLabelledTokens(tokens)
        self._quiz = NO_QUIZ
        self.least_rows = 0  # it leaves room for so many, to match the trees beside it
        self.iterations = IterationColumn()
        self._with_frontier = with_frontier
        self.frontier = FrontierStrip(self._cached_tokens)
        self._figure: TreeFigure | None = None
        self._glides_from: TreeFigure | None = None
        self._fitted_for: object = None

    def show(self, snapshot: Snapshot, quiz: QuizMarks = NO_QUIZ) -> None:
        assert isinstance(snapshot, SearchSnapshot)
        last = self._figure
        is_same_tree = (
            last and self.snapshot.trace is snapshot.trace and self.snapshot.nodes[0] == snapshot.nodes[0]
        )
        self._glides_from = last if is_same_tree else None
        self.snapshot, self._quiz, self._figure, self._fitted_for = snapshot, quiz, None, None

    @property
    def figure(self) -> TreeFigure:
        """The tree as it was last fitted to its room."""
        assert self._figure
        return self._figure

    def legend(self) -> list[LegendItem]:
        """A projector has no room for more than the meaning of the sums."""
        return [
            item for item in tree_legend(self.snapshot) if item.sample is None or not theme.is_projected()
        ]

    def shows_sums(self, camera: Camera) -> bool:
        return self.figure.style.has_working

    # The camera

    def frame(self, room: QRectF, zoom: float | None = None) -> Camera:
        whole = self.bounds(room)
        if self._fitted_for != (wanted := (whole, theme.current(), self.keeps_dropped)):
            least, largest = text_sizes()
            area = self.iterations.arrange(self.snapshot, self._above_frontier(whole), least)
            self._figure = fit_tree(
                self._tree(area.size() / least), self._cached_tokens, area, least, largest
            )
            self._fitted_for = wanted
        subject = self._subject()  # no zoom, not even one that the user chose, cuts off part of it
        zoom = max(1.0, min(zoom or 1.0, fitting_zoom(subject, room.size())))
        return Camera(room, subject.center(), zoom).kept_within(whole)

    def _above_frontier(self, whole: QRectF) -> QRectF:
        height = HEIGHT * max(theme.least_text(), min(TEXT, whole.width() / _STRIP_WIDTH))
        if not self._with_frontier or whole.height() < _STRIPS_HIGH * height:
            self.frontier.clear()
            return whole
        if self.frontier.snapshot is not self.snapshot:
            self.frontier.show(self.snapshot, self._quiz)
        self.frontier.arrange(whole.adjusted(4, whole.height() - height, -2, 0))
        return whole.adjusted(0, 0, 0, -height)

    def _tree(self, space: QSizeF) -> Tree:
        """All that fits as dots in a space of so many ems."""
        dots, sizes = (space - _KEPT_FOR_CURRENT) / LEAST_DOT_PITCH, row_sizes(self.snapshot)
        if (
            len(self.snapshot.nodes) > _MOST_DOTS
            or len(sizes) > max(4, dots.height())
            or max(sizes) > max(4, dots.width())
        ):
            columns = max(3, min(_CROPPED_COLUMNS, int(dots.width() / 2)))
            # A quiz's candidates may be many levels apart.
            rows = dots.height() - 6 if self._quiz.letters else space.height() / _CROPPED_ROW - 4
            return cropped_tree(self.snapshot, self._quiz, sizes, columns, max(4, int(rows)))
        if self.keeps_dropped:
            tree = whole_tree(self.snapshot, self._quiz, _MOST_DROPPED)
            if max(map(len, tree.rows)) <= dots.width():
                return tree
        tree = whole_tree(self.snapshot, self._quiz)
        tree.rows += [
            [] for _row in range(len(tree.rows), min(self.least_rows, int(space.height() / _LABELLED_ROW)))
        ]
        return tree

    def bounds(self, room: QRectF) -> QRectF:
        return QRectF(QPointF(), room.size())

    def zoom_limits(self, room: QRectF) -> tuple[float, float]:
        smallest = min(placed.drawn.box.width() for placed in self.figure.nodes.values())
        return 1.0, max(_LARGEST_ZOOM, _LARGEST_DOT / max(1, smallest))

    def _subject(self) -> QRectF:
        """The current node, or the goal; or at first the root."""
        figure = self.figure
        tips = (figure.nodes[tip] for tip in figure.tree.tips if tip in figure.nodes)
        return next(tips, figure.rows[0][0]).drawn.box

    def subject_box(self, camera: Camera) -> QRectF:
        return camera.box_to_screen(self._subject())

    # Pointing

    def _placed(self, pick: Pick | None) -> PlacedNode | None:
        nodes = self.figure.nodes
        if pick is None:
            return None
        key: Key | None = pick.dropped or pick.node
        if key is None:
            holders = (key for key, placed in nodes.items() if placed.node.state == pick.state)
            key = max((key for key in holders if isinstance(key, int)), default=-1)
        return nodes.get(key)

    def _pick(self, key: Key) -> Pick:
        state = self.figure.nodes[key].node.state
        return Pick(state, key) if isinstance(key, int) else Pick(state, dropped=key)

    def box(self, camera: Camera, pick: Pick) -> QRectF | None:
        placed = self._placed(pick)
        return camera.box_to_screen(placed.drawn.box) if placed else None

    def pick_at(self, camera: Camera, point: QPointF) -> Pick | None:
        boxes = [(key, placed.drawn.box) for key, placed in self.figure.nodes.items()]
        boxes += [(key, drawn.box) for key, drawn in self.frontier.boxes.items() if key in self.figure.nodes]
        key = nearest(camera.to_drawing(point), boxes, NEAR / camera.zoom)
        return None if key is None else self._pick(key)

    def next_pick(self, selected: Pick | None, direction: int) -> Pick:
        here = self._placed(selected)
        return self._pick(next_in_turn(list(self.figure.nodes), here.node.key if here else None, direction))

    # Painting

    def paint(self, painter: QPainter, camera: Camera, screen: ScreenState | None = None) -> None:
        selected, hovered, glide = screen or ScreenState()
        figure, tokens = self.gliding(glide), self._cached_tokens if screen else self._tokens
        studied = self._placed(hovered) or self._placed(selected)
        with saved(painter), camera.applied_to(painter):
            self.iterations.paint(painter, tokens)
            if self.frontier.snapshot:
                self.frontier.paint(painter, tokens, glide)
            for placed in self.leaving(glide):
                paint_placed(painter, placed, tokens, (self._glides_from or figure).em)
            for _node in painting_tree(painter, figure, tokens, camera.visible):
                pass
            if studied and (first := figure.tree.first_visit(studied.node)) in figure.nodes:
                paint_loop(painter, figure, studied.node.key, first)
        self._paint_pictures_in_dots(painter, camera, figure)
        if selected and (box := self.box(camera, selected)):
            paint_selection(painter, box)
        self._paint_letters(painter, camera, figure)
        if studied and studied.drawn.form in (Form.NUMBER, Form.DOT):
            self._paint_enlarged(painter, camera, studied)

    def gliding(self, glide: float) -> TreeFigure:
        """The figure, with its nodes part of the way from their last places. New ones fade in last."""
        figure, last = self.figure, self._glides_from
        if glide == 1 or last is None:
            return figure
        t, nodes = phase(glide, *_MOVING), {}
        for key, placed in figure.nodes.items():
            if key not in last.nodes:
                nodes[key] = replace(placed, opacity=phase(glide, *_FADING_IN))
                continue
            box, start = placed.drawn.box, last.nodes[key].drawn.box.center()
            moved = centred(mix_points(start, box.center(), t), box.width(), box.height())
            nodes[key] = replace(placed, drawn=replace(placed.drawn, box=moved))
        rows = [[nodes[placed.node.key] for placed in row] for row in figure.rows]
        earlier = [*last.bands, *last.bands[-1:] * len(figure.bands)]
        bands = [(mix(a, c, t), mix(b, d, t)) for (a, b), (c, d) in zip(earlier, figure.bands, strict=False)]
        return replace(figure, nodes=nodes, rows=rows, bands=bands)

    def leaving(self, glide: float) -> list[PlacedNode]:
        """The children that the last expansion dropped, while they fade out."""
        last, opacity = self._glides_from, 1 - phase(glide, *_FADING_OUT)
        if last is None or not opacity:
            return []
        gone = (placed for key, placed in last.nodes.items() if key not in self.figure.nodes)
        return [replace(placed, opacity=opacity) for placed in gone if placed.node.is_dropped]

    def _paint_pictures_in_dots(self, painter: QPainter, camera: Camera, figure: TreeFigure) -> None:
        """Zooming in brings the states back."""
        for placed in figure.nodes.values() if camera.zoom > 1 else ():
            box = camera.box_to_screen(placed.drawn.box)
            is_bare = placed.drawn.form in (Form.NUMBER, Form.DOT)
            if is_bare and box.width() >= _DOT_WITH_A_PICTURE and camera.room.intersects(box):
                drawn = replace(placed.drawn, form=Form.PICTURE, box=grown(box, box.width() * 0.1))
                paint_node(painter, drawn, self._cached_tokens, box.width() / 6)

    def _paint_letters(self, painter: QPainter, camera: Camera, figure: TreeFigure) -> None:
        """A quiz's letter takes the place of the number that its node has yet to get."""
        crowded = []
        for key, text in self._quiz.letters.items():
            if placed := figure.nodes.get(key):
                extent, box = (
                    camera.box_to_screen(figure.extent(placed)),
                    camera.box_to_screen(placed.drawn.box),
                )
                if placed.before:
                    paint_letter(painter, QPointF((extent.left() + box.left()) / 2, box.center().y()), text)
                else:
                    crowded.append((box.center(), text))
        paint_letters(painter, camera.room, crowded)

    def _paint_enlarged(self, painter: QPainter, camera: Camera, placed: PlacedNode) -> None:
        """Above the node where there is room, so that it hides neither the node nor the pointer."""
        node, em, room = placed.node, text_sizes()[1], camera.room
        form = Form.LABEL if self._tokens.token_is_a_name else Form.PICTURE
        drawn = NodeBox(node.state, node.look, form, self.figure.tree.note(node))
        size, dot = (
            size_of(drawn, self._cached_tokens) * em,
            grown(camera.box_to_screen(placed.drawn.box), em / 2),
        )
        x = max(
            room.left() + 2, min(dot.center().x() - size.width() / 2, room.right() - size.width() - em / 2)
        )
        y = dot.top() - size.height() if dot.top() - size.height() > room.top() + em / 2 else dot.bottom()
        drawn.box = QRectF(QPointF(x, y), size)
        paint_node(painter, drawn, self._cached_tokens, em)


def match_rows(layouts: Sequence[Layout | None], snapshots: Sequence[SearchSnapshot]) -> bool:
    """Give small trees side by side the same rows, so that the deeper one looks deeper.

    Returns whether any has changed, and must be shown again.
    """
    trees = [layout for layout in layouts if isinstance(layout, TreeLayout)]
    small = [each for each in snapshots if trees and len(each.nodes) <= _MOST_MATCHED_NODES]
    rows = min(_MOST_MATCHED_ROWS, max((len(row_sizes(each)) for each in small), default=0))
    has_changed = any(tree.least_rows != rows for tree in trees)
    for tree in trees:
        tree.least_rows = rows
    return has_changed


def tree_legend(snapshot: SearchSnapshot) -> list[LegendItem]:
    """What this search can show, rather than what it shows now, so that the tree's room stays the same."""
    search = snapshot.replay.search
    looks = {
        Look.CURRENT: not snapshot.ends,
        Look.FRONTIER: True,
        Look.EXPANDED: True,
        Look.SKIPPED: any(fate in snapshot.trace.fates for fate in (Fate.STALE, Fate.CUT_OFF)),
        Look.DUPLICATE: search.conventions.duplicates != "none",
        Look.ILLEGAL: search.puzzle.has_refusals,
        Look.GOAL: bool(snapshot.ends),
    }
    names = {Look.EXPANDED: _("expanded, in order")}
    items = [
        LegendItem(partial(_paint_sample, look), names.get(look, _(look.value)))
        for look in looks
        if looks[look]
    ]
    if search.conventions.duplicates == "none":
        items.append(LegendItem(pen(loop_pen().color(), 2), _("loop")))
    if meaning := notes_meaning(snapshot.replay):
        items.append(LegendItem(None, meaning))
    return items


def _paint_sample(look: Look, painter: QPainter, box: QRectF) -> None:
    paint_outline(painter, box, look, 0.7, bold=True, tint=TINT)
    paint_badge(painter, box.topRight(), look, 6)
