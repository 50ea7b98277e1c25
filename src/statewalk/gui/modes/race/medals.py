"""A family's four medals, and the button that starts the race for the next one."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from statewalk.game.rivals.ladder import RUNGS, Rung, next_rung
from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import fitted, square
from statewalk.gui.base.drawing.shapes import fill, pen, saved, scaled_at, smooth_painter
from statewalk.gui.modes.race.faces import paint_face
from statewalk.gui.widgets.controls import Button, column, label, row, tooltip
from statewalk.puzzles.families import FAMILIES
from statewalk.support.i18n import _

# A medal's rim, its face and its ribbon.
_COLOURS = (
    ("#a87347", "#e2bd8d", theme.TEAMS[4]),
    ("#b8622f", "#f0a870", theme.TEAMS[3]),
    ("#97a3b6", "#e6ebf2", theme.TEAMS[0]),
    ("#e8a317", "#ffe58a", theme.TEAMS[1]),
)


def family_title(kind: str) -> str:
    return _(FAMILIES[kind].title)


class Medal(QWidget):
    """One medal. Until it is won, it is a dashed outline with a faint face."""

    def __init__(self, rung: Rung, height: int = 62) -> None:
        super().__init__()
        self._height = height
        self.show_medal(rung, is_won=False)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._height * 0.8), theme.px(self._height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_medal(self, rung: Rung, *, is_won: bool, is_next: bool = False) -> None:
        self.rung, self.is_won, self._is_next = rung, is_won, is_next
        words = _("{medal}: you beat {name}") if is_won else _("{medal}: beat {name} to win it")
        self.setAccessibleName(words.format(medal=rung.medal, name=rung.rival.name))
        self.setToolTip(tooltip(self.accessibleName()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = fitted(self.sizeHint().toSizeF(), QRectF(self.rect()))
        centre = QPointF(box.center().x(), box.top() + box.height() * 0.6)
        with smooth_painter(self) as painter, scaled_at(painter, centre, box.height() / 100):
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        rim, face, ribbon = _COLOURS[RUNGS.index(self.rung)]
        colours = theme.current()
        if self.is_won:
            for side in (1, -1):
                corners = ((30, -58), (8, -58), (-10, -28), (12, -28))
                fill(painter, theme.blend(ribbon, theme.INK, 0.25 * (side > 0)), 2.5)
                painter.drawPolygon(QPolygonF([QPointF(side * x, y) for x, y in corners]))
            fill(painter, rim, 2.5)
            painter.drawEllipse(QPointF(), 37, 37)
            fill(painter, face)
            painter.drawEllipse(QPointF(), 29, 29)
        else:
            outline = pen(colours.accent, 4) if self._is_next else pen(colours.muted, 2, Qt.PenStyle.DashLine)
            fill(painter, colours.surface, outline)
            painter.drawEllipse(QPointF(), 36, 36)
        with saved(painter):
            painter.setOpacity(1 if self.is_won or self._is_next else 0.35)
            paint_face(painter, square(QPointF(), 54), self.rung.rival.face, "waiting")


class MedalRow(QWidget):
    def __init__(self, height: int = 62) -> None:
        super().__init__()
        self.medals = [Medal(rung, height) for rung in RUNGS]
        self.setLayout(row(*self.medals, spacing=2))

    def show_medals(self, won: Collection[str], raced: Rung | None = None) -> None:
        for medal in self.medals:
            medal.show_medal(medal.rung, is_won=medal.rung.rival.key in won, is_next=medal.rung == raced)


class LadderBox(QFrame):
    def __init__(self, climb: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "well")
        self.heading, self.note, self.medals = label(role="heading"), label(role="small"), MedalRow()
        self.button = Button(_("Climb the ladder"), climb, icon="shuffle")
        self.setLayout(column(self.heading, self.medals, self.note, self.button, spacing=4, margin=8))

    def show_ladder(self, kind: str, won: Collection[str], raced: Rung | None) -> None:
        """`raced` is the rung that this race is for, if it is for a medal."""
        rung = raced or next_rung(won)
        self.heading.setText(_("The ladder: {family}").format(family=family_title(kind)))
        self.medals.show_medals(won, rung)
        if rung.rival.key in won:
            words = _("You have every medal. {name} will race you again on a fresh puzzle.")
        else:
            words = (
                _("{medal}: beat {name} in this race.")
                if raced
                else _("{medal}: beat {name} on a fresh puzzle.")
            )
        self.note.setText(words.format(medal=rung.medal, name=rung.rival.name))
        self.button.relabel(_("Another puzzle") if raced else _("Climb the ladder"))
