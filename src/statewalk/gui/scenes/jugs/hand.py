"""The half-made move: what has been chosen, and the jug that is being carried."""

from PySide6.QtCore import QPointF

from statewalk.gui.scenes.jugs.layout import Layout, Spot
from statewalk.gui.scenes.kit.motion import DRAG_THRESHOLD, Release
from statewalk.gui.scenes.scene import Frame, Proposal
from statewalk.puzzles.jugs import JugMove, JugsPuzzle
from statewalk.support.i18n import _

_LIFT = QPointF(0, -0.1)  # of a chosen jug, in the layout's units


def move_between(first: Spot, second: Spot) -> JugMove | None:
    """The move that two spots make. The tap and the drain may come before or after the jug."""
    if isinstance(first, int) and isinstance(second, int):
        return None if first == second else JugMove(first, second)
    jug, fitting = (first, second) if isinstance(first, int) else (second, first)
    if not isinstance(jug, int):
        return None
    return JugMove(None, jug) if fitting == "tap" else JugMove(jug, None)


class Hand:
    def __init__(self, puzzle: JugsPuzzle) -> None:
        self._puzzle = puzzle
        self.clear()

    def clear(self) -> None:
        self.chosen: Spot | None = None
        self.over: Spot | None = None  # where a carried jug would be dropped
        self._pressed: tuple[Spot, QPointF] | None = None
        self._carrying = False
        self._raised: tuple[int, QPointF] | None = None  # a jug, and how far it is from its place
        self._release: Release | None = None

    def displacement(self, jug: int, frame: Frame) -> QPointF:
        """How far the hand has taken a jug from its place, in the layout's units."""
        if self._raised is None or self._raised[0] != jug:
            return QPointF()
        return self._raised[1] * (self._release.remaining(frame) if self._release else 1)

    def is_settling(self) -> bool:
        return self._release is not None and self._release.is_settling()

    def choose(self, spot: Spot) -> Proposal:
        """A click or a key: it begins a move, completes one, or lets go."""
        if spot == self.chosen:
            return self.let_go()
        if self.chosen is not None and (move := move_between(self.chosen, spot)):
            self.let_go()
            return Proposal((str(move),))
        return self._take(spot)

    def _take(self, spot: Spot) -> Proposal:
        self.chosen, self._release = spot, None
        self._raised = (spot, _LIFT) if isinstance(spot, int) else None
        if spot == "tap":
            return Proposal(remark=_("Choose a jug to fill."))
        if spot == "drain":
            return Proposal(remark=_("Choose a jug to empty."))
        if self._puzzle.has_tap:
            words = _("You are holding {jug}. Choose the tap, the drain or another jug.")
        else:
            words = _("You are holding {jug}. Choose a jug to pour it into.")
        return Proposal(remark=words.format(jug=self._puzzle.jug_name(spot)))

    def let_go(self) -> Proposal:
        self.chosen = self.over = self._pressed = None
        self._carrying, self._release = False, Release()
        return Proposal(remark=_("Nothing is chosen."))

    def press(self, layout: Layout, point: QPointF) -> Proposal | None:
        if (spot := layout.spot_at(point)) is None:
            self._pressed = None
            return None if self.chosen is None else self.let_go()
        self._pressed = spot, point
        return Proposal()

    def drag(self, layout: Layout, point: QPointF) -> Proposal | None:
        if self._pressed is None or not isinstance(jug := self._pressed[0], int):
            return None
        shift, proposal = point - self._pressed[1], Proposal()
        if not self._carrying:
            if shift.manhattanLength() <= DRAG_THRESHOLD:
                return None
            self._carrying, proposal = True, self._take(jug)
        self._raised = jug, shift / layout.unit + _LIFT
        self.over = layout.spot_at(point, dropping=True)
        return proposal

    def release(self, layout: Layout, point: QPointF) -> Proposal | None:
        if self._pressed is None:
            return None
        (spot, _point), self._pressed = self._pressed, None
        if not self._carrying:
            return self.choose(spot)
        target = layout.spot_at(point, dropping=True)
        if target == spot:  # an unsteady click, or a change of mind: the jug stays in hand
            self._carrying, self.over = False, None
            return self._take(spot)
        return self.let_go() if target is None else self.choose(target)
