"""Boxes joined by edges, as a small map is drawn; and the line that each edge takes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from math import copysign, hypot

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from statewalk.gui.base.drawing.boxes import centred, grown
from statewalk.gui.view.looks import Look
from statewalk.gui.view.notes import without_sum
from statewalk.search.puzzle import State

PADDING = 6.0
TEXT_SIZE = 15
LINE = 18.0  # the height of a line of text
MARGIN = 16.0  # round a diagram, for badges


class Routing(Enum):
    """How a diagram's edges run."""

    DOWN = auto()  # between layers
    SIDEWAYS = auto()
    STRAIGHT = auto()
    ROWS = auto()  # straight, between the facing sides of two rows


@dataclass
class Node:
    state: State
    look: Look
    tag: str = ""  # in a tree's DOT file: its number, and that of its state's first visit
    note: str = ""  # what the search orders it by
    centre: QPointF = field(default_factory=QPointF)
    is_player_here: bool = False
    order: int = 0  # which expansion was its last, from 1; or 0 to show none


@dataclass
class Edge:
    source: Hashable
    target: Hashable
    move: str = ""
    is_best: bool = False  # on a solution
    is_walked: bool = False  # on the player's path, or the path to the current node
    is_faint: bool = False
    one_way: bool = False
    label: str = ""  # the move, for people
    cost: str = ""  # only where costs differ
    bows: bool = False  # a straight line would run through other nodes


@dataclass
class Diagram:
    node_size: QSizeF
    token_size: QSizeF
    nodes: dict[Hashable, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    focus: Hashable | None = None  # the node that things are happening to
    routing: Routing = Routing.STRAIGHT
    guides: list[QLineF] = field(default_factory=list)  # the lattice behind a map
    guides_meaning: str = ""
    notes_meaning: str = ""
    is_tangled: bool = False  # its faint edges fade almost away, apart from those of a selected node
    has_short_labels: bool = False  # so they lie on their edges, and never beside them
    is_search: bool = False  # a map with a search on it, whose progress must show from afar

    def box(self, node: Node) -> QRectF:
        return centred(node.centre, self.node_size.width(), self.node_size.height())

    def bounds_of(self, keys: Iterable[Hashable]) -> QRectF:
        centres = [self.nodes[key].centre for key in keys] or [QPointF()]
        xs, ys = [centre.x() for centre in centres], [centre.y() for centre in centres]
        half = QPointF(self.node_size.width(), self.node_size.height()) / 2
        return grown(QRectF(QPointF(min(xs), min(ys)) - half, QPointF(max(xs), max(ys)) + half), MARGIN)

    def bounds(self) -> QRectF:
        """Round everything, with room for edges that bow outwards."""
        whole = self.bounds_of(self.nodes)
        if self.guides or any(edge.bows for edge in self.edges):
            whole = grown(whole, MARGIN)
        for guide in self.guides:
            whole |= grown(QRectF(guide.p1(), guide.p2()).normalized(), 4)
        across, down = 30 * (self.routing is Routing.SIDEWAYS), 30 * (self.routing is Routing.DOWN)
        return whole.adjusted(-across, -down, across, down)

    def hide_what_is_next(self) -> None:
        """Hides the f of each waiting node, for a quiz."""
        for node in self.nodes.values():
            if node.look is Look.FRONTIER:
                node.note = without_sum(node.note)


def node_size(token: QSizeF) -> QSizeF:
    return token + QSizeF(2 * PADDING, 2 * PADDING)


# Edges


def route(diagram: Diagram, edge: Edge, middle: QPointF) -> QPainterPath:
    """An edge's line. If it curves, it curves away from `middle`."""
    source, target = diagram.box(diagram.nodes[edge.source]), diagram.box(diagram.nodes[edge.target])
    if diagram.routing is Routing.STRAIGHT:
        return arc(source, target, middle, diagram.node_size.height() * 1.35 * edge.bows)
    if diagram.routing is Routing.ROWS:
        return _between_rows(source, target)
    return _between_layers(source, target, middle, diagram.routing is Routing.SIDEWAYS)


def arc(source: QRectF, target: QRectF, middle: QPointF, bow: float) -> QPainterPath:
    gap, halfway = target.center() - source.center(), (source.center() + target.center()) / 2
    aside = QPointF(gap.y(), -gap.x()) / (hypot(gap.x(), gap.y()) or 1)
    aside *= copysign(bow, QPointF.dotProduct(aside, halfway - middle))
    first, second = source.center() + gap * 0.2 + aside * 0.8, target.center() - gap * 0.2 + aside * 0.8
    if not bow:
        path = QPainterPath(_exit(source, target.center()))
        path.lineTo(_exit(target, source.center()))
        return path
    path = QPainterPath(_exit(source, first))
    path.cubicTo(first, second, _exit(target, second))
    return path


def _exit(box: QRectF, towards: QPointF) -> QPointF:
    way = towards - box.center()
    return box.center() + way / (max(2 * abs(way.x()) / box.width(), 2 * abs(way.y()) / box.height()) or 1)


def _between_rows(source: QRectF, target: QRectF) -> QPainterPath:
    gap = target.center() - source.center()
    lean = max(-1, min(1, 2 * gap.x() / abs(gap.y()))) * source.width() * 0.3  # so that the edges fan out
    out = QPointF(lean, copysign(source.height() / 2, gap.y()))
    path = QPainterPath(source.center() + out)
    path.lineTo(target.center() - out)
    return path


def _between_layers(source: QRectF, target: QRectF, middle: QPointF, sideways: bool) -> QPainterPath:
    """A curve between facing sides; or, within one row or column, a bow beside them."""
    gap, axis = target.center() - source.center(), QPointF(1, 0) if sideways else QPointF(0, 1)
    along, half = QPointF.dotProduct(gap, axis), (source.width() if sideways else source.height()) / 2
    if abs(along) > half:
        out = axis * copysign(half, along)
        start, end = source.center() + out, target.center() - out
        pull = axis * (QPointF.dotProduct(end - start, axis) / 2)
        first, second = start + pull, end - pull
    else:
        side = axis * copysign(1, QPointF.dotProduct(source.center() - middle, axis))
        start, end = source.center() + side * half, target.center() + side * half
        bow = side * min(56, 14 + (end - start).manhattanLength() / 7)
        first, second = start + bow, end + bow
    path = QPainterPath(start)
    path.cubicTo(first, second, end)
    return path
