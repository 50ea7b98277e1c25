"""The river scene: chooses the frame to paint, and turns clicks, drags and keys into crossings."""

from functools import cached_property
from itertools import compress

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.gesture import Gesture, nearest
from statewalk.gui.base.drawing.shapes import saved
from statewalk.gui.base.sound.cues import Cue
from statewalk.gui.families.river.animation import Figure, RiverAnimator, RiverFrame, move_cues, move_duration
from statewalk.gui.families.river.boarding import BoardingControls, BoardingState, Person
from statewalk.gui.families.river.layout import course
from statewalk.gui.families.river.marks import draw_clock, draw_fireworks
from statewalk.gui.families.river.renderer import RiverRenderer
from statewalk.gui.families.river.sprites import RiverToken
from statewalk.gui.families.scene import Frame, Proposal, Scene
from statewalk.puzzles.river import RiverPuzzle, RiverState
from statewalk.puzzles.shorthand import Shorthand
from statewalk.support.i18n import _, language

_REMEMBERED_SIZES = 3


class _Press(Struct):
    """The mouse button is down on a traveller, or else on the boat or on something that names a landing."""

    person: Person | None
    gesture: Gesture
    landing: int | None = None


class _Departure(Struct, frozen=True):
    """Something that starts the crossing: the boat, a button, an empty mooring, or the land beside it."""

    landing: int | None = None


class RiverScene(Scene):
    puzzle: RiverPuzzle
    cheer_milliseconds = 1300

    def __init__(self, puzzle: RiverPuzzle) -> None:
        super().__init__(puzzle)
        self._boarding = BoardingState(puzzle)
        self._controls = BoardingControls(puzzle, self._boarding)
        self._token = RiverToken(puzzle)
        self.token_size = self._token.size
        self._renderers: dict[object, RiverRenderer] = {}
        self._press: _Press | None = None
        self._is_played = False  # a scene that is only watched shows no button

    def _renderer(self, area: QRectF) -> RiverRenderer:
        key = (area.width(), area.height(), theme.current(), language())
        if key not in self._renderers:
            if len(self._renderers) == _REMEMBERED_SIZES:
                del self._renderers[next(iter(self._renderers))]
            self._renderers[key] = RiverRenderer(self.puzzle, area.size())
        return self._renderers[key]

    def _animator(self, renderer: RiverRenderer) -> RiverAnimator:
        return RiverAnimator(self.puzzle, self._boarding, renderer.crossing)

    def _at_rest(self, renderer: RiverRenderer, state: RiverState) -> RiverFrame:
        """The frame once all hops have ended. Clicks are tested against it, so they never have to wait."""
        return self._animator(renderer).at_rest(state, {})

    # Painting

    def paint(self, painter: QPainter, area: QRectF, frame: Frame) -> None:
        if area.isEmpty():
            return
        renderer = self._renderer(area)
        with saved(painter):
            painter.translate(area.topLeft())
            painter.setClipRect(QRectF(QPointF(), area.size()), Qt.ClipOperation.IntersectClip)
            minutes = float(frame.elapsed)
            if frame.cheer:
                renderer.paint(
                    painter, self._animator(renderer).cheering(frame.after, frame.cheer), None, None
                )
                draw_fireworks(painter, renderer.layout, frame.cheer)
            elif frame.move is None:
                self._paint_at_rest(painter, renderer, frame.after)
            else:
                picture = self._animator(renderer).during(frame, frame.move)
                renderer.paint(painter, picture, None, None)
                renderer.paint_questions(painter, picture)
                aboard = zip(self.puzzle.travellers, self.puzzle.load_of(frame.move), strict=True)
                minutes += picture.sailed * max((who.time for who, count in aboard if count), default=0)
            if renderer.layout.text and not self.puzzle.unit_costs:
                draw_clock(painter, renderer.layout, self.puzzle.cost_text(int(minutes)), minutes)

    def _paint_at_rest(self, painter: QPainter, renderer: RiverRenderer, state: RiverState) -> None:
        side, press = state[1], self._press
        holds_boat = press is not None and press.person in (None, self._boarding.sole_rower(state))
        pulled = press.gesture.shift.x() if press and holds_boat else 0
        hops, extra = (
            ({}, None) if self.holds_still else (self._controls.hops(), self._controls.refused_boarder())
        )
        picture = self._animator(renderer).at_rest(state, hops, pulled)
        if extra:
            picture = self._animator(renderer).overloading(state, *extra)
        near = [figure for figure in picture.figures if figure.side == side]
        lifted = None
        if press and press.gesture.distance and not holds_boat:
            lifted = next((figure for figure in near if figure.person == press.person), None)
            if lifted:
                lifted.feet += press.gesture.shift
        shows_keys = self.shows_keys and not picture.celebration
        cursor = self._controls.cursor(state) if shows_keys else None
        if self.hinted_move:
            self._mark_hinted(near, self.hinted_move)
        renderer.paint(painter, picture, cursor, lifted)
        if self.hinted_move and self.hint_shows_move:
            renderer.paint_direction(painter, side, self.puzzle.landing_of(state, self.hinted_move))
        if shows_keys:
            renderer.paint_keys(painter, sorted(near, key=lambda figure: not figure.afloat), cursor)
        if self._has_button(state) and not extra:
            renderer.paint_buttons(painter, side, self._controls.chosen_landing)

    def _has_button(self, state: RiverState) -> bool:
        return self._is_played and bool(self._boarding.seats(state))

    def _mark_hinted(self, near: list[Figure], move: str) -> None:
        whole = self.hint_shows_move
        wanted = enumerate(self.puzzle.load_of(move)) if whole else [(self.puzzle.hinted_traveller(move), 1)]
        for kind, count in wanted:
            for figure in [figure for figure in reversed(near) if figure.person.kind == kind][:count]:
                figure.hinted = True

    def paint_token(self, painter: QPainter, area: QRectF, state: RiverState) -> None:
        self._token.paint(painter, area, state)

    def state_label(self, state: RiverState) -> str:
        """Where each traveller has an initial of their own, "FG•|WC" says more than ones and zeros."""
        shorthand = self._shorthand
        places, letters = shorthand.places(state), shorthand.letters
        if max(map(sum, zip(*places, strict=True))) > 1 or max(map(len, letters)) > 1:
            return super().state_label(state)
        boat = shorthand.boat(state)
        return "|".join(
            "".join(compress(letters, counts)) + "•" * (place == boat) for place, counts in enumerate(places)
        )

    @cached_property
    def _shorthand(self) -> Shorthand:
        return self.puzzle.shorthand()

    def duration(self, frame: Frame) -> int:
        return move_duration(self.puzzle, self._boarding, frame)

    def cues(self, frame: Frame) -> list[Cue]:
        return move_cues(self.puzzle, self._boarding, frame)

    def is_settling(self) -> bool:
        return not self.holds_still and bool(self._controls.hops() or self._controls.refused_boarder())

    # Input

    def instructions(self) -> str:
        if self.puzzle.island:
            return _("Click who will cross, then click where to go.")
        if self.puzzle.scenery == "bridge":
            return _("Click those who will cross, then click the torch.")
        if sum(who.count for who in self.puzzle.travellers if who.rows) == 1:
            return _("Click a passenger, then click the boat.")
        return _("Click travellers to put them in the boat, then click the boat.")

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Left, Right"), _("Choose a traveller")),
            (_("Up, Down"), _("Add them to the crossing, or take them off")),
            (_("A digit"), _("Add or take off the traveller with that number")),
            (_("Enter"), _("Cross")),
            *([(_("Left, Right, Enter"), _("Then choose where to land"))] if self.puzzle.island else []),
        ]

    def press(self, area: QRectF, state: RiverState, point: QPointF) -> Proposal | None:
        self._press = None
        target = self._target(area, state, point)
        if target is None:
            return None
        self._is_played = True
        if isinstance(target, Figure) and target.side != state[1]:
            return self._controls.out_of_reach(target.person.kind)
        gesture = Gesture(point - area.topLeft(), self._renderer(area).layout.unit)
        self._press = (
            _Press(target.person, gesture)
            if isinstance(target, Figure)
            else _Press(None, gesture, target.landing)
        )
        return Proposal()

    def drag(self, area: QRectF, state: RiverState, point: QPointF) -> Proposal | None:
        if self._press is None:
            return None
        self._press.gesture.move_to(point - area.topLeft())
        return Proposal()

    def release(self, area: QRectF, state: RiverState, point: QPointF) -> Proposal | None:
        self.drag(area, state, point)
        press, self._press = self._press, None
        if press is None:
            return None
        gesture = press.gesture
        if gesture.is_taken_back:
            return Proposal()
        pulled_to = self._pulled_to(self._renderer(area), state[1], gesture)
        if press.person is not None and press.person == self._boarding.sole_rower(state):
            # A click out of habit must not send the boat off without its passenger.
            if gesture.is_click or pulled_to is None:
                return self._controls.stays(press.person)
        elif press.person is not None:
            return self._drop(self._renderer(area), state, press.person, gesture)
        if gesture.is_click:
            return self._controls.cross(state, press.landing)
        if pulled_to is None:
            return Proposal()
        return self._controls.cross(state, pulled_to if press.landing is None else press.landing)

    def _pulled_to(self, renderer: RiverRenderer, side: int, gesture: Gesture) -> int | None:
        """Of the landings in the direction of a drag, the nearest to where it would put the boat."""
        pull, mooring = gesture.shift.x(), renderer.layout.mooring
        ahead = [to for to in self.puzzle.landings(side) if pull * course(side, to) > 0.3 * gesture.distance]
        return min(ahead, key=lambda to: abs(mooring(side).x() + pull - mooring(to).x()), default=None)

    def _drop(self, renderer: RiverRenderer, state: RiverState, person: Person, gesture: Gesture) -> Proposal:
        """A drag counts if either the pointer or the traveller's feet have got there."""
        side, figures = state[1], self._at_rest(renderer, state).figures
        feet = next(figure.feet for figure in figures if (figure.person, figure.side) == (person, side))
        ways = [(start, start + gesture.shift) for start in (gesture.start, feet)]
        if person in self._boarding.seats(state):
            act = self._controls.land
            has_arrived = any(not renderer.is_over_water(end, side) for _start, end in ways)
        else:
            act = self._controls.board
            has_arrived = any(renderer.is_brought_aboard(start, end, side) for start, end in ways)
        if gesture.is_click or has_arrived:
            return act(state, person, feet + gesture.shift if gesture.distance else None)
        return Proposal()

    def key(self, state: RiverState, event: QKeyEvent) -> Proposal | None:
        proposal = self._controls.key(state, event.key())
        self._is_played |= proposal is not None
        return proposal

    def is_clickable(self, area: QRectF, state: RiverState, point: QPointF) -> bool:
        target = self._target(area, state, point)
        return target.side == state[1] if isinstance(target, Figure) else target is not None

    def drop_selection(self) -> None:
        self._press = None
        self._controls.clear()

    def _target(self, area: QRectF, state: RiverState, point: QPointF) -> Figure | _Departure | None:
        renderer, side, point = self._renderer(area), state[1], point - area.topLeft()
        picture = self._at_rest(renderer, state)
        landings = self.puzzle.landings(side) if self._has_button(state) else ()
        buttons = [(_Departure(landing), renderer.button(side, landing)) for landing in landings]
        for departure, box in buttons:
            if box.contains(point):
                return departure
        if figure := renderer.figure_at(picture, point):
            return figure
        boxes: list[tuple[Figure | _Departure, QRectF]] = [(_Departure(), renderer.boat_box(side)), *buttons]
        if self.puzzle.island:
            boxes += [
                (_Departure(landing), renderer.boat_box(landing)) for landing in self.puzzle.landings(side)
            ]
        boxes += [(figure, renderer.bounds(figure)) for figure in picture.figures]
        if target := nearest(point, boxes):
            return target
        land = renderer.land_at(point) if self.puzzle.island else None
        return _Departure(land) if land in landings else None
