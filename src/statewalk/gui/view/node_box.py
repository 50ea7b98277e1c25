"""One node of a search as the tree and the frontier draw it: a picture, a short label, a number or a dot.

Lengths are in ems, so that a node grows and shrinks with its text.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import fitted, grown
from statewalk.gui.base.drawing.shapes import fill, pen, saved
from statewalk.gui.base.drawing.text import draw_text, text_width
from statewalk.gui.view.looks import Look, loop_pen, paint_badge, paint_outline, search_colour
from statewalk.gui.view.tokens import LabelledTokens
from statewalk.search.puzzle import State

TOKEN_EM = 15.0  # a token has its own size beside text of this size
LINE = 1.15
WIDEST_LABEL = 13.0
_SIDE, _ABOVE, _ROUND_PICTURE = 0.45, 0.1, 0.25  # padding
TINT = 0.22  # lighter than on a map, because text lies on it
_BADGE = 0.42


class Form(Enum):
    PICTURE = auto()
    LABEL = auto()
    NUMBER = auto()  # a disc with the order of expansion in it
    DOT = auto()


@dataclass(slots=True)
class NodeBox:
    state: State
    look: Look
    form: Form
    note: str = ""  # what the search orders it by
    order: int = 0  # which expansion was its own, from 1; or 0
    is_repeat: bool = False  # one of its ancestors has the same state
    is_backward: bool = False  # it is marked as belonging to the search from the goal
    label: str = ""  # in place of its state's own
    is_note_beside: bool = False  # rather than under its picture
    box: QRectF = field(default_factory=QRectF)  # in pixels


@lru_cache(8192)
def ems(text: str) -> float:
    return text_width(text, 1, bold=True)


def text_sizes() -> tuple[float, float]:
    """The least and the largest size of a node's text, in pixels."""
    least = theme.least_text()
    return (least, least * 1.3) if theme.is_projected() else (least - 1, least * 1.5)


def size_of(node: NodeBox, tokens: LabelledTokens) -> QSizeF:
    """The size of a node that has a picture or a label."""
    if node.form is Form.PICTURE:
        size = tokens.token_size / TOKEN_EM + QSizeF(2, 2) * _ROUND_PICTURE
    else:
        width = min(WIDEST_LABEL, max(1.0, ems(node.label or tokens.state_label(node.state))))
        size = QSizeF(width + 2 * _SIDE, LINE + 2 * _ABOVE)
    if node.note:
        return QSizeF(max(size.width(), ems(node.note) + 2 * _ROUND_PICTURE), size.height() + LINE)
    return size


def letter_room(letter: str) -> float:
    """Beside a node, for a quiz's letter."""
    return max(1.7, 1.1 * ems(letter) + 0.9) * max(1, theme.px(TOKEN_EM) / text_sizes()[0] / 1.1)


def width_beside(note: str) -> float:
    return ems(note) + _SIDE if note else 0


def paint_node(painter: QPainter, node: NodeBox, tokens: LabelledTokens, em: float) -> None:
    colours, box = theme.current(), node.box
    is_dropped = node.look in (Look.DUPLICATE, Look.ILLEGAL)
    if node.form is Form.DOT or (is_dropped and node.form is Form.NUMBER):
        _paint_dot(painter, node)
        return
    weight = min(1.2, em / TOKEN_EM * 0.75)
    if node.is_repeat:
        fill(painter, None, pen(loop_pen().color(), 2.4 * weight))
        painter.drawRoundedRect(grown(box, 3 * weight), 0.3 * em, 0.3 * em)
    paint_outline(painter, box, node.look, weight, bold=True, tint=TINT)
    ink = colours.muted if is_dropped or node.look is Look.SKIPPED else colours.text
    if node.form is Form.NUMBER:
        draw_text(painter, box, str(node.order or ""), em, ink, bold=True)
        return
    inside = box.adjusted(0, 0, 0, -LINE * em * bool(node.note))
    line = QRectF(box.left(), inside.bottom() - 1.5 * _ABOVE * em, box.width(), LINE * em)
    if node.is_note_beside:
        inside = box.adjusted(0, 0, -width_beside(node.note) * em, 0)
        line = QRectF(inside.topRight(), box.bottomRight() - QPointF(_SIDE * em, 0))
    if node.form is Form.PICTURE:
        picture = fitted(tokens.token_size, grown(inside, -_ROUND_PICTURE * em))
        with saved(painter):
            tokens.paint_token(painter, picture, node.state)
        if is_dropped:  # opacity would turn the picture into a bitmap in a PDF
            painter.fillRect(picture, theme.faded(colours.surface, 0.2 if colours.dark else 0.3))
    else:
        words = inside.adjusted(_ROUND_PICTURE * em, 0, -_ROUND_PICTURE * em, 0)
        draw_text(
            painter, words, node.label or tokens.state_label(node.state), em, ink, bold=True, least=0.85
        )
    if node.note:
        draw_text(painter, line, node.note, em, ink)
    corner = box.topRight() + QPointF(0.05, 0.12) * em
    paint_badge(painter, corner, Look.GOAL if node.is_backward else node.look, _BADGE * em)


def _paint_dot(painter: QPainter, node: NodeBox) -> None:
    """A waiting node is round and an expanded one is square, so that they differ in more than colour."""
    colours, box = theme.current(), node.box
    if node.look in (Look.DUPLICATE, Look.ILLEGAL, Look.GOAL):
        paint_badge(painter, box.center(), node.look, box.width() * 0.56)
    elif node.look is Look.EXPANDED:
        painter.fillRect(
            grown(box, -0.06 * box.width()),
            loop_pen().color() if node.is_repeat else search_colour(node.look),
        )
    else:
        is_waiting = node.look is Look.FRONTIER
        line = pen(colours.warm if is_waiting else colours.muted, min(1.0, box.width() / 7))
        fill(painter, search_colour(node.look) if is_waiting else colours.surface, line)
        painter.drawEllipse(box)
