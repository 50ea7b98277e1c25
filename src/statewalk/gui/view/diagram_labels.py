"""The words on a diagram's edges and beside its nodes. A label that would cover something is left out."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise, product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, grown, square
from statewalk.gui.base.drawing.shapes import draw_box
from statewalk.gui.base.drawing.text import MEASURING_SIZE, draw_text, text_width, wrap_text
from statewalk.gui.view.diagram import LINE, TEXT_SIZE, Diagram, Edge, Node, route
from statewalk.gui.view.labels import LabelPlacer
from statewalk.gui.view.looks import Look

_MOST_LINES = 3
_WITHOUT_BADGE = (Look.PLAIN, Look.FRONTIER, Look.EXPANDED, Look.SKIPPED, Look.UNREACHED)
_NO_BREAK = "\N{NO-BREAK SPACE}"
_WIDEST_ON_A_MAP = 112.0
_MOST_LABELLED = (
    32  # among more edges than this, only marked ones are labelled: the rest could not be told apart
)
_MOST_AVOIDED = 300  # edges
_MOST_ENLARGED = 2.2  # where text must be enlarged more than this, edges are too close to label
_MOST_SHORT_LABELS = 130
# Of the way along an edge, in order of preference.
_SHARES = (0.5, *(0.5 + side * step * 0.05 for step in range(1, 9) for side in (-1, 1)))


class DiagramLabel(NamedTuple):
    box: QRectF
    lines: tuple[str, ...]
    figure: str  # a cost or a priority, which stands out under the lines
    size: float
    is_faint: bool = False


@lru_cache(4096)
def width_of(text: str, bold: bool = False) -> float:
    return text_width(text, TEXT_SIZE, bold=bold)


@lru_cache(4096)
def wrapped(text: str, width: float) -> tuple[str, ...]:
    # A list breaks between its items sooner than within one, so an item that fits gets no-break spaces.
    items = re.split(r"(?<=, )|(?<=\n)", text)
    joined = "".join(
        re.sub(r" (?=.)", _NO_BREAK, item) if width_of(item.strip()) <= width else item for item in items
    )
    widest_word = max(map(width_of, text.split()), default=0)  # a word is cut short rather than broken
    block = wrap_text(joined, (max(width, widest_word) + 1) * MEASURING_SIZE / TEXT_SIZE, MEASURING_SIZE)
    lines = [line.replace(_NO_BREAK, " ") for line in block.lines]
    if len(lines) > 1 and lines[0].strip() in ("→", "←"):  # an arrow alone would look like part of the edge
        lines[:2] = [f"{lines[0].strip()} {lines[1]}"]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [lines[_MOST_LINES - 1] + "…"]
    return tuple(filter(None, lines))


def placing_labels(
    diagram: Diagram, size: float = TEXT_SIZE, within: QRectF | None = None, selected: Hashable | None = None
) -> Iterator[DiagramLabel | None]:
    """Yields None for a label with no room. The focus's labels go first, and then those on a marked path."""
    scale, bounds = size / TEXT_SIZE, diagram.bounds()
    placer = LabelPlacer(within or bounds, 2 * max(diagram.node_size.width(), 60 * scale))
    seen = {key for key, node in diagram.nodes.items() if placer.area.intersects(diagram.box(node))}
    for key in seen:
        for box in (diagram.box(diagram.nodes[key]), *badge_boxes(diagram, diagram.nodes[key], size)):
            placer.block(box)
    focus = diagram.focus if selected is None else selected
    widest = _WIDEST_ON_A_MAP

    def note(node: Node) -> DiagramLabel | None:
        box, width, height = diagram.box(node), (width_of(node.note, True) + 6) * scale, LINE * scale
        ys = (box.bottom() + height / 2 + 2, box.top() - height / 2 - 2)
        spot = placer.place((centred(QPointF(node.centre.x(), y), width, height) for y in ys), gap=2)
        return None if spot is None else DiagramLabel(spot, (), node.note, size)

    def move(edge: Edge) -> DiagramLabel | None:
        # A lattice's lines cross everywhere, so a label that matters may cover the thin ones.
        may_cover = bool(diagram.guides) and rank(edge) <= 1
        wrappings = dict.fromkeys(wrapped(edge.label, width) for width in (widest, widest * 0.7))
        for avoided, lines in product([lines_drawn, *[thick_lines] * may_cover], wrappings):
            words = min(widest, max(map(width_of, lines), default=0))
            width = max(words, width_of(edge.cost, True)) * scale + 4  # a figure cut short would be wrong
            height = (len(lines) + bool(edge.cost)) * LINE * scale
            if spot := placer.place(
                avoided.clear_of_others(edge, _spots(diagram, edge, bounds.center(), width, height)),
                gap=2,
            ):
                return DiagramLabel(spot, lines, edge.cost, size, edge.is_faint)
        return None

    def rank(edge: Edge) -> int:
        if edge.source == focus or (edge.target == focus and not edge.one_way):
            return 0
        return 1 if edge.is_best or edge.is_walked else 2 + edge.is_faint

    is_far = scale > _MOST_ENLARGED
    edges = [e for e in diagram.edges if e.label and (e.source in seen or e.target in seen)]
    is_crowded = len(edges) > (_MOST_SHORT_LABELS if diagram.has_short_labels else _MOST_LABELLED)
    last_rank = -1 if is_far else 1 if is_crowded else 2 if diagram.is_tangled else 3
    # Among many edges, the faint ones are too pale for a label to seem theirs.
    is_pale = is_crowded or diagram.is_tangled
    strong = [e for e in diagram.edges if not (is_pale and e.is_faint) or e.is_best or e.is_walked]
    lines_drawn = _Lines(diagram, [] if is_far or len(strong) > _MOST_AVOIDED else strong)
    thick_lines = _Lines(diagram, [e for e in strong if diagram.guides and (e.is_best or e.is_walked)])
    noted = [key for key, node in diagram.nodes.items() if node.note and key in seen]
    for key in sorted(noted, key=lambda key: key != focus):
        if key == focus or not is_far:
            yield note(diagram.nodes[key])
    yield from map(move, sorted((edge for edge in edges if rank(edge) <= last_rank), key=rank))


def badge_boxes(diagram: Diagram, node: Node, text_size: float = TEXT_SIZE) -> list[QRectF]:
    """Round the signs that stick out of a node's upper corners."""
    box = diagram.box(node)
    boxes = [] if node.look in _WITHOUT_BADGE else [square(box.topRight() + QPointF(-3, 1), 22)]
    if node.order:
        boxes.append(order_box(box, node.order, text_size))
    if node.is_player_here:
        boxes.append(centred(box.topLeft() + QPointF(5, -4), 22, 28))
    return boxes


def order_box(node_box: QRectF, order: int, size: float) -> QRectF:
    width = max(size * 1.25, text_width(str(order), size, bold=True) + size / 2)
    return centred(node_box.topLeft() + QPointF(3, -size * 0.3), width, size * 1.25)


class _Lines:
    """Edges as straight pieces, to find the boxes that no edge runs through but the label's own."""

    def __init__(self, diagram: Diagram, edges: Sequence[Edge]) -> None:
        middle, pieces, owners = diagram.bounds().center(), [], []
        self._numbers = {(edge.source, edge.target): number for number, edge in enumerate(edges)}
        for number, edge in enumerate(edges):
            for start, end in pairwise(_corners(route(diagram, edge, middle))):
                pieces.append((start.x(), start.y(), end.x(), end.y()))
                owners.append(number)
        self._pieces, self._owners = np.array(pieces).reshape(-1, 4), np.array(owners)

    def clear_of_others(self, edge: Edge, boxes: Iterable[QRectF]) -> Iterator[QRectF]:
        x1, y1, x2, y2 = self._pieces[self._owners != self._numbers.get((edge.source, edge.target), -1)].T
        boxes = list(boxes)
        sides = np.array([grown(box, 1).getRect() for box in boxes]).reshape(-1, 4)
        left, top, width, height = sides.T[:, :, None]
        dx, dy, x, y = x2 - x1, y2 - y1, (x1 + x2 - width) / 2 - left, (y1 + y2 - height) / 2 - top
        # A piece misses a box if it is beside it, above or below it, or if its line passes it by.
        misses = (2 * abs(x) > width + abs(dx)) | (2 * abs(y) > height + abs(dy))
        misses |= 2 * abs(x * dy - y * dx) > width * abs(dy) + height * abs(dx)
        return compress(boxes, misses.all(axis=1))


def _corners(path: QPainterPath) -> list[QPointF]:
    pieces = 1 if path.elementCount() == 2 else 10
    return [path.pointAtPercent(number / pieces) for number in range(pieces + 1)]


def _spots(diagram: Diagram, edge: Edge, middle: QPointF, width: float, height: float) -> Iterator[QRectF]:
    path = route(diagram, edge, middle)
    points = [path.pointAtPercent(share) for share in _SHARES]
    # On the line, unless it would hide all of it; or else just beside it.
    way = path.pointAtPercent(1) - path.pointAtPercent(0)
    is_level = abs(way.x()) > abs(way.y())
    if path.length() > (width if is_level else height) + (12 if diagram.has_short_labels else 28):
        yield from (centred(point, width, height) for point in points)
    if diagram.has_short_labels or (diagram.guides and path.length() > 2 * width):
        return  # among parallel lines, it would seem to belong to a neighbour
    aside = QPointF(0, height / 2 + 4) if is_level else QPointF(width / 2 + 5, 0)
    yield from (
        centred(point + aside * sign, width, height) for sign in (-1, 1, -1.4, 1.4) for point in points
    )


def paint_label(painter: QPainter, label: DiagramLabel) -> None:
    colours, (box, lines, figure, size, is_faint) = theme.current(), label
    draw_box(painter, box, size * 0.35, theme.faded(colours.surface, 0.92))
    line = QRectF(box.left(), box.top(), box.width(), LINE * size / TEXT_SIZE)
    for text in lines:
        draw_text(painter, line, text, size, colours.muted if is_faint else colours.text, least=1)
        line.translate(0, line.height())
    if figure:
        draw_text(painter, line, figure, size, colours.warm if lines else colours.text, bold=True, least=1)
