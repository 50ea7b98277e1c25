"""Fits a tree into a room: the most detail that can be read, and then a place for every node.

Lengths are in ems until `_place` turns them into pixels.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.view.diagram_labels import wrapped
from statewalk.gui.view.node_box import LINE, TOKEN_EM, WIDEST_LABEL, Form, NodeBox, ems, letter_room, size_of
from statewalk.gui.view.tokens import LabelledTokens
from statewalk.gui.view.tree_nodes import Key, Tree, TreeNode
from statewalk.support.i18n import _

MARGIN = QSizeF(0.9, 0.4)  # for badges, and for the arrow of a loop
ORDER_GAP = 0.25  # between a node and its number
STUB = 0.5  # of an edge, between its words and its child
LEAST_DOT_PITCH = 0.5
_LARGEST_DOT_PITCH = 1.4
_GAP, _ROOMY_GAP = QSizeF(0.55, 0.35), QSizeF(1.6, 2.4)
_GAP_ABOVE_MOVES, _GAP_UNDER_PICTURES, _GAP_UNDER_DOTS, _COMFORT = 1.1, 1.0, 4.0, 0.8
_MARK = 1.0  # a dropped child that has no room for more
_LEAST_MOVE_WIDTH = 5.0


class Style(NamedTuple):
    form: Form
    has_moves: bool = False
    has_working: bool = True  # "140+253=393" rather than "f=393"
    has_notes: bool = True


_STYLES = (
    Style(Form.PICTURE, has_moves=True),
    Style(Form.PICTURE),
    Style(Form.PICTURE, has_working=False),
    Style(Form.LABEL, has_moves=True),
    Style(Form.LABEL),
    Style(Form.LABEL, has_working=False),
    Style(Form.LABEL, has_working=False, has_notes=False),
    Style(Form.NUMBER, has_working=False, has_notes=False),
)
_DOTS = Style(Form.DOT, has_working=False, has_notes=False)


@dataclass(slots=True)
class PlacedNode:
    node: TreeNode
    drawn: NodeBox
    width: float
    height: float
    before: float = 0.0  # room on its left, for its number or its letter
    words: tuple[str, ...] = ()  # above it: its move, and last any cost
    has_cost: bool = False
    is_one_way: bool = False
    opacity: float = 1.0  # less while it fades in or out


@dataclass
class TreeFigure:
    tree: Tree
    style: Style
    rows: list[list[PlacedNode]]
    gap: QSizeF  # the least between two nodes
    em: float = TOKEN_EM
    nodes: dict[Key, PlacedNode] = field(default_factory=dict)
    bands: list[tuple[float, float]] = field(
        default_factory=list
    )  # each row's top and bottom, with its words
    area: QRectF = field(default_factory=QRectF)

    def extent(self, placed: PlacedNode) -> QRectF:
        """A node with its number."""
        return placed.drawn.box.adjusted(-placed.before * self.em, 0, 0, 0)


def fit_tree(
    tree: Tree, tokens: LabelledTokens, area: QRectF, least_em: float, largest_em: float
) -> TreeFigure:
    """The style depends only on the nodes that stay, so it never flickers as dropped children come and go."""
    space = area.size() / least_em
    widest = max(sum(_is_drawn(tree, node) for node in row) for row in tree.rows)
    if not tree.beside and widest * 1.5 <= space.width() and len(tree.rows) * 1.5 <= space.height():
        for style in _styles(tree, tokens):
            figure = _measured(tree, tokens, style)
            if figure and _fits(_needed(figure, with_passing=False), space):
                _shrink_passing(figure, tokens, space)
                needed = _needed(figure)
                # Spare height goes to the edges before it goes to larger text.
                roomy = needed.height() + _COMFORT * (len(tree.rows) - 1)
                em = min(largest_em, area.width() / needed.width(), max(least_em, area.height() / roomy))
                return _place(figure, area, em)
    return _place(_as_dots(tree, tokens, space), area, least_em)


def dotted_tree(tree: Tree, area: QRectF, em: float) -> TreeFigure:
    """Dots alone, for a very small picture."""
    return _place(_as_dots(tree, None, area.size() / em), area, em)


def full_size_tree(tree: Tree, tokens: LabelledTokens) -> TreeFigure:
    """In full detail, however much room that takes."""
    figure = _measured(tree, tokens, next(_styles(tree, tokens)), may_cut=True)
    assert figure
    _place(figure, QRectF(), TOKEN_EM, is_unbounded=True)
    for placed in figure.nodes.values():
        figure.area |= grown(figure.extent(placed), 2 * MARGIN.width() * TOKEN_EM)
    return figure


# How much each node shows


def _styles(tree: Tree, tokens: LabelledTokens) -> Iterator[Style]:
    has_notes = bool(tree.note(tree.rows[0][0]))
    is_wordy = (
        not tokens.token_is_a_name and ems(tokens.state_label(tree.rows[0][0].state)) > _LEAST_MOVE_WIDTH
    )
    for style in _STYLES:
        if style.form is Form.LABEL and style.has_moves and is_wordy:  # it would be a wall of text
            continue
        is_repeat = not has_notes and style.has_notes and not style.has_working
        if not is_repeat and not (style.form is Form.PICTURE and tokens.token_is_a_name):
            yield style


def _is_drawn(tree: Tree, node: TreeNode) -> bool:
    return tree.keeps_dropped or not node.is_dropped


def _drawn(tree: Tree, node: TreeNode, style: Style) -> NodeBox:
    drawn = NodeBox(node.state, node.look, style.form)
    if style.has_notes:
        drawn.note = tree.note(node, with_working=style.has_working)
    if isinstance(node.key, int):
        drawn.order = tree.snapshot.order(node.key)
        drawn.is_backward = node.parent is None and tree.snapshot.replay.is_backward(node.key)
    return drawn


def _with_text(tree: Tree, node: TreeNode, tokens: LabelledTokens, style: Style) -> PlacedNode:
    drawn = _drawn(tree, node, style)
    size = size_of(drawn, tokens)
    before = ems(str(drawn.order)) + ORDER_GAP if drawn.order else 0
    if isinstance(node.key, int) and node.key in tree.quiz.letters:
        before = letter_room(tree.quiz.letters[node.key]) + ORDER_GAP
    return PlacedNode(node, drawn, size.width(), size.height(), before)


def _readable(tree: Tree, node: TreeNode, tokens: LabelledTokens) -> PlacedNode:
    """The current node, among numbers or dots."""
    return _with_text(tree, node, tokens, Style(Form.LABEL, has_working=False, has_notes=False))


def _measured(
    tree: Tree, tokens: LabelledTokens, style: Style, *, may_cut: bool = False
) -> TreeFigure | None:
    """None if the states' labels are too long to be of use."""
    figure = TreeFigure(tree, style, [], _GAP)
    if style.form is Form.NUMBER:
        figure.rows = [[PlacedNode(n, _drawn(tree, n, style), 1.35, 1.35) for n in row] for row in tree.rows]
        for row in figure.rows:
            for index, placed in enumerate(row):
                placed.width = max(placed.width, ems(str(placed.drawn.order)) + 0.3)
                if placed.node.key in tree.tips:
                    row[index] = _readable(tree, placed.node, tokens)
        figure.gap = QSizeF(0.3, _GAP.height())
        return figure
    if (
        style.form is Form.LABEL
        and not may_cut
        and ems(tokens.state_label(tree.rows[0][0].state)) > WIDEST_LABEL
    ):
        return None
    figure.rows = [[_with_text(tree, node, tokens, style) for node in row] for row in tree.rows]
    every = [placed for row in figure.rows for placed in row]
    width = max(placed.width for placed in every if _is_drawn(tree, placed.node))
    for placed in every:
        if style.form is Form.LABEL and not tokens.token_is_a_name:  # names differ too much in length
            placed.width = max(placed.width, width)
        if style.has_moves and (move := tree.move(placed.node)):
            # A road is named after the place that it leads to, which the node already says.
            label = "" if tokens.token_is_a_name else move.label
            lines = wrapped(label, max(width, _LEAST_MOVE_WIDTH) * TOKEN_EM)
            placed.words, placed.has_cost = (*lines, *filter(None, [move.cost])), bool(move.cost)
            placed.is_one_way = move.is_one_way
    if any(placed.words for placed in every):
        figure.gap = QSizeF(_GAP.width(), _GAP_ABOVE_MOVES)
    elif style.form is Form.PICTURE:
        figure.gap = QSizeF(_GAP.width(), _GAP_UNDER_PICTURES)
    return figure


def _as_dots(tree: Tree, tokens: LabelledTokens | None, space: QSizeF) -> TreeFigure:
    tips: dict[Key, PlacedNode] = (
        {n.key: _readable(tree, n, tokens) for n in tree if n.key in tree.tips} if tokens else {}
    )
    figure = TreeFigure(tree, _DOTS, [], QSizeF())
    widest = max(sum(_is_drawn(tree, node) for node in row) for row in tree.rows)
    across = space.width() - 2 * MARGIN.width() - _counts_width(tree) - sum(map(_span, tips.values()))
    down = space.height() - 2 * MARGIN.height() - _gaps_height(tree) - sum(t.height for t in tips.values())
    pitch = max(0.05, min(_LARGEST_DOT_PITCH, across / widest, down / len(tree.rows)))
    figure.gap, dot = QSizeF(pitch, pitch) * 0.3, pitch * 0.7
    figure.rows = [
        [
            tips.get(node.key) or PlacedNode(node, NodeBox(node.state, node.look, Form.DOT), dot, dot)
            for node in row
        ]
        for row in tree.rows
    ]
    _leave_out_passing(figure, space)
    return figure


def _shrink_passing(figure: TreeFigure, tokens: LabelledTokens, space: QSizeF) -> None:
    """Where the current node's dropped children do not fit, they become labels, and then marks."""
    passing = [placed for row in figure.rows for placed in row if not _is_drawn(figure.tree, placed.node)]
    for form in (Form.LABEL, Form.DOT) if figure.style.form is Form.PICTURE else (Form.DOT,):
        if _fits(_needed(figure), space):
            return
        for placed in passing:
            placed.drawn.form, placed.words = form, ()
            size = size_of(placed.drawn, tokens) if form is Form.LABEL else QSizeF(_MARK, _MARK)
            placed.width, placed.height = size.width(), size.height()
    _leave_out_passing(figure, space)


def _leave_out_passing(figure: TreeFigure, space: QSizeF) -> None:
    """The earliest go first."""
    for row in figure.rows:
        passing = [placed for placed in row if not _is_drawn(figure.tree, placed.node)]
        while passing and _row_width(figure, row) > space.width():
            row.remove(passing.pop(0))


# How much room it takes


def _span(placed: PlacedNode) -> float:
    return placed.before + _body(placed)


def _body(placed: PlacedNode) -> float:
    return max(placed.width, *map(ems, placed.words)) if placed.words else placed.width


def _counts_width(tree: Tree) -> float:
    return ems(count_text(max(tree.beside))) + 0.5 if any(tree.beside) else 0


def _gaps_height(tree: Tree) -> float:
    return 2 * LINE * (bool(tree.levels_above) + bool(tree.levels_below))


def count_text(count: int) -> str:
    return _("{count:,} more").format(count=count)


def _row_width(figure: TreeFigure, row: list[PlacedNode]) -> float:
    between = figure.gap.width() * (len(row) - 1)
    return sum(map(_span, row)) + between + 2 * MARGIN.width() + _counts_width(figure.tree)


def _heights(figure: TreeFigure, rows: list[list[PlacedNode]]) -> list[tuple[float, float]]:
    """Of each row's words and of its nodes. An empty row is as high as the one above."""
    heights: list[tuple[float, float]] = []
    for row in rows:
        lines = max((len(placed.words) for placed in row), default=0)
        own = (lines * LINE + STUB * bool(lines), max((placed.height for placed in row), default=0))
        heights.append(own if row or figure.style is _DOTS else heights[-1])
    return heights


def _needed(figure: TreeFigure, *, with_passing: bool = True) -> QSizeF:
    rows = figure.rows
    if not with_passing:
        rows = [[placed for placed in row if _is_drawn(figure.tree, placed.node)] for row in rows]
    height = sum(map(sum, _heights(figure, rows))) + figure.gap.height() * (len(rows) - 1)
    width = max(_row_width(figure, row) for row in rows)
    return QSizeF(width, height + 2 * MARGIN.height() + _gaps_height(figure.tree))


def _fits(needed: QSizeF, space: QSizeF) -> bool:
    return needed.width() <= space.width() and needed.height() <= space.height()


# Where each node goes


def _place(figure: TreeFigure, area: QRectF, em: float, *, is_unbounded: bool = False) -> TreeFigure:
    """A tidy tree if it fits. Otherwise it is squeezed, and the nodes of each row push each other apart."""
    tree, rows = figure.tree, figure.rows
    figure.em, figure.area = em, area
    figure.nodes = {placed.node.key: placed for row in rows for placed in row}
    for key in tree.repeats().keys() & figure.nodes.keys():
        figure.nodes[key].drawn.is_repeat = True

    columns = _tidy_columns(figure)
    first, last = min(columns.values()), max(columns.values())
    left = area.left() / em + MARGIN.width()
    right = area.right() / em - MARGIN.width() - _counts_width(tree)
    usual = [p for p in figure.nodes.values() if p.drawn.form is figure.style.form] or rows[0]
    span = max(map(_span, usual))
    pitch = span + (_GAP if is_unbounded else _ROOMY_GAP).width()
    spare = (area.height() / em - _needed(figure).height()) / max(1, len(rows) - 1)
    between = min(
        _GAP_UNDER_DOTS if figure.style is _DOTS else _ROOMY_GAP.height(), figure.gap.height() + max(0, spare)
    )
    if is_unbounded:
        left, right, between = -inf, inf, _ROOMY_GAP.height()
    elif last > first:
        pitch = min(pitch, max(0, right - left - span) / (last - first))
    middle = 0 if is_unbounded else (left + right + max(placed.before for placed in usual)) / 2

    top = area.top() / em + MARGIN.height()
    for depth, (row, (words, height)) in enumerate(zip(rows, _heights(figure, rows), strict=True)):
        top += 2 * LINE * (depth == 1 and bool(tree.levels_above))
        wanted = [middle + (columns[placed.node.key] - (first + last) / 2) * pitch for placed in row]
        for placed, x in zip(row, _apart(row, wanted, figure.gap.width(), left, right), strict=True):
            y = top + words + (0 if words else (height - placed.height) / 2)
            placed.drawn.box = QRectF(
                (x - placed.width / 2) * em, y * em, placed.width * em, placed.height * em
            )
        figure.bands.append((top * em, (top + words + height) * em))
        top += words + height + between
    return figure


def _tidy_columns(figure: TreeFigure) -> dict[Key, float]:
    """Push sibling subtrees together until their outlines touch, and centre each parent above them."""
    children: dict[Key | None, list[Key]] = defaultdict(list)
    for key, placed in figure.nodes.items():
        children[parent_shown(figure, placed)].append(key)

    offsets: dict[Key, float] = {}
    outlines: dict[Key | None, list[tuple[float, float]]] = {}  # the leftmost and rightmost at each depth
    for parent in [*reversed(figure.nodes), None]:  # children before their parents
        outline: list[tuple[float, float]] = []
        for child in children.get(parent, ()):
            own = outlines.pop(child)
            overlaps = (right - left + 1 for (_l, right), (left, _r) in zip(outline, own, strict=False))
            offsets[child] = shift = max(overlaps, default=0)
            moved = [(left + shift, right + shift) for left, right in own] if shift else own
            shared = [(left, right) for (left, _r), (_l, right) in zip(outline, moved, strict=False)]
            outline = shared + (outline[len(shared) :] or moved[len(shared) :])
        if middle := sum(outline[0]) / 2 if outline else 0:
            for child in children[parent]:
                offsets[child] -= middle
            outline = [(left - middle, right - middle) for left, right in outline]
        outlines[parent] = [(0, 0), *outline]

    for key, placed in figure.nodes.items():
        if (above := parent_shown(figure, placed)) is not None:
            offsets[key] += offsets[above]
    return offsets


def parent_shown(figure: TreeFigure, placed: PlacedNode) -> int | None:
    """Under the levels that a cropped tree leaves out, a node hangs from its root."""
    parent, snapshot = placed.node.parent, figure.tree.snapshot
    if parent is None or parent in figure.nodes:
        return parent
    return snapshot.nodes.start + snapshot.replay.is_backward(parent)


def _apart(row: list[PlacedNode], wanted: list[float], gap: float, left: float, right: float) -> list[float]:
    """Centres near the wanted ones, in the same order, at which no two nodes touch and all are inside."""
    ends = list(accumulate(_span(placed) + gap for placed in row))
    packed = [end - gap - _body(placed) / 2 for end, placed in zip(ends, row, strict=True)]
    # Nodes are apart exactly when their shifts from a packed row never decrease.
    shifts = [x - at for x, at in zip(wanted, packed, strict=True)]
    rising, falling = accumulate(shifts, max), reversed(list(accumulate(reversed(shifts), min)))
    furthest = right - (ends[-1] - gap) if row else right
    return [
        at + max(left, min(furthest, (one + other) / 2))
        for at, one, other in zip(packed, rising, falling, strict=True)
    ]
