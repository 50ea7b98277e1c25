"""Paints a placed tree on any paint device."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, grown
from statewalk.gui.base.drawing.shapes import pen, saved
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.view.looks import best_pen, loop_pen, paint_arrowhead, paint_outline
from statewalk.gui.view.node_box import LINE, TOKEN_EM, Form, ems, paint_node
from statewalk.gui.view.tokens import LabelledTokens
from statewalk.gui.view.tree_nodes import Key
from statewalk.gui.view.tree_placing import (
    MARGIN,
    ORDER_GAP,
    STUB,
    PlacedNode,
    TreeFigure,
    count_text,
    parent_shown,
)
from statewalk.support.i18n import ngettext

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


def path_pen(weight: float = 1.0) -> QPen:
    """The pen for the path from the root to the current node."""
    return pen(theme.current().accent, 3 * weight)


def painting_tree(
    painter: QPainter,
    figure: TreeFigure,
    tokens: LabelledTokens,
    visible: QRectF,
    *,
    outlines_only: bool = False,
) -> Iterator[None]:
    """Yields after each node, so that an export can show its progress."""
    for opacity in {placed.opacity for placed in figure.nodes.values()} - {0}:
        with saved(painter):
            painter.setOpacity(opacity)
            _paint_edges(painter, figure, opacity)
    for repeat, first in loops(figure):
        paint_loop(painter, figure, repeat, first)
    near = grown(visible, 8 * figure.em)
    for placed in figure.nodes.values():
        if outlines_only:
            paint_outline(painter, placed.drawn.box, placed.node.look, bold=True)
        elif near.intersects(placed.drawn.box):
            paint_placed(painter, placed, tokens, figure.em)
        yield
    _paint_what_is_cropped(painter, figure)


def paint_placed(painter: QPainter, placed: PlacedNode, tokens: LabelledTokens, em: float) -> None:
    if placed.opacity == 1:
        _paint_with_words(painter, placed, tokens, em)
    elif placed.opacity:
        with saved(painter):
            painter.setOpacity(placed.opacity)
            _paint_with_words(painter, placed, tokens, em)


def _paint_with_words(painter: QPainter, placed: PlacedNode, tokens: LabelledTokens, em: float) -> None:
    colours, drawn, box = theme.current(), placed.drawn, placed.drawn.box
    paint_node(painter, drawn, tokens, em)
    if drawn.order and placed.before:
        beside = QRectF(
            box.left() - (placed.before + ORDER_GAP) * em, box.top(), placed.before * em, box.height()
        )
        # Among dots, edges to the smaller nodes of its row may pass behind it.
        painter.fillRect(
            centred(
                beside.center() + QPointF(ORDER_GAP * em / 2, 0), beside.width() - ORDER_GAP * em, 0.9 * em
            ),
            QColor(colours.surface),
        )
        draw_text(painter, beside, str(drawn.order), em, colours.accent, bold=True, align=_RIGHT)
    for number, text in enumerate(reversed(placed.words)):
        centre = QPointF(box.center().x(), box.top() - (STUB + (number + 0.5) * LINE) * em)
        is_cost = placed.has_cost and number == 0
        ink = colours.muted if placed.node.is_dropped else colours.warm if is_cost else colours.text
        draw_text(painter, centred(centre, (ems(text) + 1) * em, LINE * em), text, em, ink, bold=is_cost)


def _line_weight(figure: TreeFigure) -> float:
    """Lines are thinner among small dots."""
    return min(1.3, figure.em / TOKEN_EM, 0.25 + figure.gap.width() * figure.em / 5)


def _paint_edges(painter: QPainter, figure: TreeFigure, opacity: float) -> None:
    """Those that lead to nodes of this opacity."""
    colours, em, weight = theme.current(), figure.em, _line_weight(figure)
    on_path = {node for path in figure.tree.paths for node in path}
    pens = {
        "dropped": pen(theme.faded(colours.muted, 0.6), 1.2 * weight, Qt.PenStyle.DotLine),
        "kept": pen(theme.blend(colours.surface, colours.muted, 0.8), 1.4 * weight),
        "path": best_pen(0.7 * weight) if figure.tree.snapshot.ends else path_pen(weight),
    }
    pens["across a gap"] = pen(pens["path"].color(), pens["path"].widthF(), Qt.PenStyle.DotLine)
    lines: dict[str, list[QLineF]] = {kind: [] for kind in pens}
    for row, (top, _bottom) in zip(figure.rows, figure.bands, strict=True):
        for placed in row:
            if placed.opacity != opacity or (parent := parent_shown(figure, placed)) is None:
                continue
            kind = "dropped" if placed.node.is_dropped else "path" if placed.node.key in on_path else "kept"
            kind = kind if parent == placed.node.parent else "across a gap"
            above, box = figure.nodes[parent].drawn.box, placed.drawn.box
            start, end = QPointF(above.center().x(), above.bottom()), QPointF(box.center().x(), box.top())
            if not figure.style.has_moves:
                lines[kind].append(QLineF(start, end))
                continue
            # It slants only above the row's words, and so crosses none of them.
            bend = QPointF(end.x(), top)
            lines[kind].append(QLineF(start, bend))
            words = (len(placed.words) * LINE + STUB) * em * bool(placed.words)
            if end.y() - words > bend.y() + 1:
                lines[kind].append(QLineF(bend, end - QPointF(0, words)))
            stub = QLineF(end - QPointF(0, STUB * em * 0.9), end)
            if placed.words:
                lines[kind].append(stub)
            if placed.is_one_way:
                paint_arrowhead(painter, _rounded_polyline([stub.p1(), end], 0), pens[kind], STUB * em * 0.9)
    for kind, line in pens.items():
        painter.setPen(line)
        for each in lines[kind]:
            painter.drawLine(each)


def _paint_what_is_cropped(painter: QPainter, figure: TreeFigure) -> None:
    tree, em, area, ink = figure.tree, figure.em, figure.area, theme.current().muted
    if not tree.beside:
        return

    def write(text: str, left: float, right: float, y: float, align: Qt.AlignmentFlag) -> None:
        draw_text(
            painter, QRectF(left, y - LINE * em / 2, right - left, LINE * em), text, em, ink, align=align
        )

    edge, written = (
        max(placed.drawn.box.right() for placed in figure.nodes.values()) + MARGIN.width() * em,
        -inf,
    )
    for count, band in zip(tree.beside, figure.bands, strict=True):
        if count and (y := sum(band) / 2) >= written + LINE * em:
            write(count_text(count), edge, area.right(), written := y, _LEFT)
    for count, depth in ((tree.levels_above, 0), (tree.levels_below, len(figure.rows) - 1)):
        if count:  # beside the edges that cross the gap, on the side with more room
            words = ngettext("{count:,} level is not shown", "{count:,} levels are not shown", count)
            xs = [placed.drawn.box.center().x() for row in figure.rows[:2] * (not depth) for placed in row]
            left, right = min(xs, default=edge) - em / 2, max(xs, default=edge) + em / 2
            y = figure.bands[depth][1] + 1.2 * LINE * em
            if left - area.left() > area.right() - right:
                write(words.format(count=count), area.left(), left, y, _RIGHT)
            else:
                write(words.format(count=count), right, area.right(), y, _LEFT)


# Loops


def loops(figure: TreeFigure) -> list[tuple[int, int]]:
    """Repeats on the current path, each with the ancestor that it repeats. No two share a stretch of it."""
    chosen: list[tuple[int, int]] = []
    for repeat, ancestor in figure.tree.repeats().items():
        if repeat in figure.nodes and ancestor in figure.nodes and (not chosen or ancestor >= chosen[-1][0]):
            chosen.append((repeat, ancestor))
    return chosen


def loop_route(figure: TreeFigure, source: Key, target: Key) -> list[QPointF]:
    """The corners of an arrow between two nodes. It keeps to the gaps, and goes round the rows between."""
    em, depths = figure.em, {p.node.key: depth for depth, row in enumerate(figure.rows) for p in row}
    ends = [figure.nodes[source], figure.nodes[target]]
    low, high = sorted((depths[source], depths[target]))

    def is_outermost(placed: PlacedNode, side: int) -> bool:
        return figure.rows[depths[placed.node.key]][0 if side < 0 else -1] is placed

    def edge_of(placed: PlacedNode, side: int) -> float:
        box, words = figure.extent(placed), max(map(ems, placed.words), default=0) * em / 2
        return max(
            side * (box.left() if side < 0 else box.right()), side * placed.drawn.box.center().x() + words
        )

    side = max((-1, 1), key=lambda side: sum(is_outermost(placed, side) for placed in ends))
    between = (placed for row in figure.rows[low : high + 1] for placed in row)
    lane = side * (max(edge_of(placed, side) for placed in between) + MARGIN.width() * em * 0.85)

    def way_out(placed: PlacedNode, other: PlacedNode) -> list[QPointF]:
        box, depth, other_depth = figure.extent(placed), depths[placed.node.key], depths[other.node.key]
        is_upwards = other_depth < depth or (other_depth == depth and placed is ends[0])
        if is_outermost(placed, side):
            y = box.center().y() + box.height() * (-0.2 if is_upwards else 0.2)
            return [
                QPointF((box.left() if side < 0 else box.right()) + side * 0.15 * em, y),
                QPointF(lane, y),
            ]
        top, bottom = figure.bands[depth]
        clear = figure.gap.height() * em / 2
        x, y = placed.drawn.box.center().x() + side * placed.drawn.box.width() * 0.3, bottom + clear
        if is_upwards and not placed.words:
            return [QPointF(x, box.top()), QPointF(x, top - clear), QPointF(lane, top - clear)]
        return [QPointF(x, box.bottom()), QPointF(x, y), QPointF(lane, y)]

    return [*way_out(*ends), *reversed(way_out(*reversed(ends)))]


def paint_loop(painter: QPainter, figure: TreeFigure, source: Key, target: Key) -> None:
    weight = _line_weight(figure)
    path, line = _rounded_polyline(loop_route(figure, source, target), 0.6 * figure.em), loop_pen(weight)
    line.setStyle(Qt.PenStyle.SolidLine)
    painter.strokePath(path, line)
    is_dot = figure.nodes[target].drawn.form is Form.DOT
    paint_arrowhead(painter, path, line, figure.em * (0.35 if is_dot else 0.5))


def _rounded_polyline(corners: list[QPointF], radius: float) -> QPainterPath:
    """Straight lines with rounded corners."""
    path = QPainterPath(corners[0])
    for before, after in pairwise(QLineF(*pair) for pair in pairwise(corners)):
        cut = min(radius, before.length() / 2, after.length() / 2)
        if cut:
            path.lineTo(before.pointAt(1 - cut / before.length()))
            path.quadTo(before.p2(), after.pointAt(cut / after.length()))
    path.lineTo(corners[-1])
    return path
