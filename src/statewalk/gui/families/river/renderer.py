"""Paints a `RiverFrame` at one size, and finds what lies under a point."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.gesture import NEAR, distance_to
from statewalk.gui.base.drawing.layers import Layer
from statewalk.gui.base.drawing.marks import draw_hint_ring, draw_keycap
from statewalk.gui.base.drawing.motion import eased
from statewalk.gui.base.drawing.shapes import OUTLINE, draw_box, fill, saved, scaled_at
from statewalk.gui.base.drawing.text import text_width
from statewalk.gui.base.theme import GOLD
from statewalk.gui.families.river import marks
from statewalk.gui.families.river.animation import Figure, RiverFrame, Sign
from statewalk.gui.families.river.boarding import DIGITS, landing_name
from statewalk.gui.families.river.crossings import BoatCrossing, BridgeCrossing
from statewalk.gui.families.river.layout import ACROSS, SEAT_WIDTH, RiverLayout, course, lay_out
from statewalk.gui.families.river.scenery import Landscape
from statewalk.gui.families.river.sprites import TravellerSprite
from statewalk.puzzles.river import ISLAND, LEFT, RIGHT, RiverPuzzle, Traveller, Trouble
from statewalk.puzzles.river.rules import total_value
from statewalk.support.i18n import _, sentence

_MOST_SHADOWS = 40  # in a crowd, the front ranks hide the shadows of the rest
_MOST_TOTALS = 2
_WORTH_SHORTER_NAMES = 1.15  # times as large as the travellers would otherwise be
_MOST_BADGES = 4  # with more travellers of one kind, only the front one has a badge


def _caption(name: str, count: int) -> str:
    return name + (f" ×{count}" if count > 1 else "")


def _team_size(travellers: Sequence[Traveller]) -> int:
    """How many neighbours in the list make each team, if the teams are all alike; or else 1."""
    runs = {
        len(list(run)) if team is not None else 1 for team, run in groupby(who.team for who in travellers)
    }
    return runs.pop() if len(runs) == 1 and len({who.team for who in travellers}) > 1 else 1


class RiverRenderer:
    def __init__(self, puzzle: RiverPuzzle, size: QSizeF) -> None:
        self._puzzle = puzzle
        self._on_foot = puzzle.scenery == "bridge"
        self._sprites = [
            TravellerSprite.of(traveller, kind) for kind, traveller in enumerate(puzzle.travellers)
        ]
        self._names = [sentence(traveller.label) for traveller in puzzle.travellers]
        self.layout = self._lay_out(size, self._names)
        if puzzle.island and all(who.tag and who.picture for who in puzzle.travellers):
            # Three places leave little width, and beside its picture “Husband A” can be just “A”.
            tags = [who.tag for who in puzzle.travellers]
            if (roomier := self._lay_out(size, tags)).unit > _WORTH_SHORTER_NAMES * self.layout.unit:
                self._names, self.layout = tags, roomier
        self.crossing = BridgeCrossing(self.layout) if self._on_foot else BoatCrossing(self.layout)
        self._backdrop = Layer(QRectF(QPointF(), size), self._draw_backdrop)

    def _lay_out(self, size: QSizeF, names: list[str]) -> RiverLayout:
        puzzle = self._puzzle
        kinds = [(_caption(name, count), count) for name, count in zip(names, puzzle.everyone, strict=True)]
        team_size, has_island = _team_size(puzzle.travellers), bool(puzzle.island)
        return lay_out(
            size.width(),
            size.height(),
            kinds,
            puzzle.largest_load,
            team_size=team_size,
            has_island=has_island,
        )

    # Hit testing

    def bounds(self, figure: Figure) -> QRectF:
        return self._sprites[figure.person.kind].bounds(figure.feet, self.layout.unit * figure.scale)

    def figure_at(self, picture: RiverFrame, point: QPointF) -> Figure | None:
        """Where figures overlap, the one whose middle is nearest. A click on a label counts too."""
        on_hull = self.layout.hull(self.layout.boat(picture.boat_pose.across)).contains(point)
        touched = [
            figure
            for figure in picture.figures
            if self.bounds(figure).contains(point) and not (on_hull and figure.afloat and not self._on_foot)
        ] or [
            figure
            for figure in picture.figures
            if not figure.afloat and self.layout.label(figure.person.kind, figure.side).contains(point)
        ]
        return min(
            touched, key=lambda figure: (self.bounds(figure).center() - point).manhattanLength(), default=None
        )

    def boat_box(self, side: int) -> QRectF:
        """The boat and the space above it. On a bridge, the end where the torch is."""
        return self.layout.hull(self.layout.mooring(side)).adjusted(0, -0.9 * self.layout.unit, 0, 0)

    def land_at(self, point: QPointF) -> int | None:
        """The bank or the island under a point, in a scene with an island."""
        layout = self.layout
        assert layout.island
        if layout.island.contains(point):
            return ISLAND
        bank = QRectF(0, layout.island.top(), layout.bank, layout.island.height())
        return next((side for side in (LEFT, RIGHT) if bank.contains(layout.mirrored(point, side))), None)

    def is_over_water(self, point: QPointF, side: int) -> bool:
        layout = self.layout
        in_bay = layout.bay is not None and point.y() > layout.bay
        if layout.island:
            return point.y() > layout.island.bottom()
        return layout.mirrored(point, side).x() > (layout.dock if in_bay else layout.bank)

    def is_brought_aboard(self, start: QPointF, end: QPointF, side: int) -> bool:
        """Whether a drag boards a traveller: it ends over the water, or just short of the boat."""
        before, after = (distance_to(self.boat_box(side), point) for point in (start, end))
        return self.is_over_water(end, side) or after <= min(NEAR, before / 2)

    def button(self, side: int, landing: int) -> QRectF:
        """It is under the boat; or with an island, under the mooring that it leads to."""
        layout, size = self.layout, self.layout.text
        width = text_width(self._button_text(side, landing), size, bold=True) + 2.8 * size
        box = QRectF(0, 0, min(width, layout.width * 0.32) if layout.island else width, 2.1 * size)
        box.moveCenter(
            layout.mooring(landing if layout.island else side) + QPointF(0, 0.42 * layout.unit + 1.1 * size)
        )
        if layout.island:  # each keeps to its own third of the width
            middle = layout.width * (1 + 4 * ACROSS[landing]) / 6
            slack = (layout.width * 0.32 - box.width()) / 2
            box.moveLeft(min(max(box.center().x(), middle - slack), middle + slack) - box.width() / 2)
        return box

    def _button_text(self, side: int, landing: int) -> str:
        if self._puzzle.island or self._puzzle.is_two_way:
            return landing_name(landing)
        if self._on_foot:
            return _("Walk across") if side == LEFT else _("Walk back")
        return _("Row across") if side == LEFT else _("Row back")

    # Painting

    def paint(
        self, painter: QPainter, picture: RiverFrame, cursor: int | None, lifted: Figure | None
    ) -> None:
        self._backdrop.paint(painter)
        if picture.celebration:
            marks.draw_bunting(painter, self.layout, picture.celebration)
        figures = sorted(
            (figure for figure in picture.figures if figure is not lifted), key=lambda a: a.feet.y()
        )
        ashore = [figure for figure in figures if not figure.afloat]
        afloat = [figure for figure in figures if figure.afloat]
        self._paint_shadows(painter, ashore)
        self._paint_figures(painter, ashore)
        if self.layout.text:
            at_home = [figure for figure in ashore if figure.mood in ("calm", "glad")]
            near = min(self._puzzle.places, key=lambda side: abs(ACROSS[side] - picture.boat_pose.across))
            self._paint_labels(painter, at_home, cursor, near)
            self._paint_totals(painter, ashore)
        self.crossing.paint_behind(painter, picture.boat_pose)
        self._paint_figures(painter, afloat)
        self.crossing.paint_in_front(painter, picture.boat_pose)
        if self.layout.text and not picture.boat_pose.dip:
            self._paint_passenger_names(painter, picture, [figure for figure in afloat if figure.afloat == 1])
        self._paint_figures(painter, [lifted] if lifted else [])
        self._paint_alarms(painter, picture)
        if picture.sign:
            self._paint_sign(painter, picture.sign, eased(picture.alarm))

    def _draw_backdrop(self, painter: QPainter) -> None:
        Landscape(painter, self.layout, self._puzzle.scenery).paint()
        self.crossing.paint_backdrop(painter)

    def _paint_shadows(self, painter: QPainter, figures: list[Figure]) -> None:
        unit = self.layout.unit
        fill(painter, theme.faded(theme.INK, 0.17))
        for figure in figures[-_MOST_SHADOWS:]:
            painter.drawEllipse(figure.feet, 0.37 * unit, 0.07 * unit)

    def _paint_figures(self, painter: QPainter, figures: list[Figure]) -> None:
        for figure in figures:
            width = self.layout.unit * figure.scale
            if figure.hinted:
                around = self.bounds(figure).adjusted(
                    -0.03 * width, -0.06 * width, 0.03 * width, 0.05 * width
                )
                draw_box(painter, around, width * 0.2, theme.faded(GOLD, 0.55))
                draw_hint_ring(painter, around, width * 0.2, max(2.5, width * 0.032))
            with self._posed(painter, figure):
                self._sprites[figure.person.kind].draw(
                    painter, figure.feet, width, figure.facing, figure.mood
                )
        if self.layout.text:
            foremost = {(figure.person.kind, figure.side): figure for figure in figures}
            for figure in figures:
                kind = figure.person.kind
                is_shown = (
                    self._puzzle.everyone[kind] <= _MOST_BADGES or figure is foremost[kind, figure.side]
                )
                if is_shown and (figure.afloat or figure.mood != "fierce"):  # or it would cover a victim
                    with self._posed(painter, figure):
                        self._paint_badges(painter, figure)

    @contextmanager
    def _posed(self, painter: QPainter, figure: Figure) -> Iterator[None]:
        with saved(painter):
            if figure.lift or figure.lean:
                painter.translate(figure.feet - QPointF(0, figure.lift * self.layout.unit * figure.scale))
                painter.rotate(figure.lean * figure.facing)
                painter.translate(-figure.feet)
            yield

    def _paint_badges(self, painter: QPainter, figure: Figure) -> None:
        traveller, width = self._puzzle.travellers[figure.person.kind], self.layout.unit * figure.scale
        size = min(self.layout.text, max(width * 0.26, theme.least_text()))
        chest = self._sprites[figure.person.kind].initials_reach  # which the badges must leave in view
        out = max(0.3, 1.6 * chest + size / width)
        slots = (
            figure.feet + QPointF(across * figure.facing, -up - 0.14 * figure.afloat) * width
            for across, up in ((out, 0.24), (-out, 0.24), (out + 0.1, 0.62), (-out - 0.1, 0.62))
        )
        if not self._puzzle.unit_costs:
            marks.draw_stopwatch(painter, next(slots), traveller.time, size)
        if self._puzzle.spec.boat.max_weight is not None:
            marks.draw_weight(painter, next(slots), traveller.weight, size)
        if figure.person.kind in self._puzzle.valued_kinds:
            marks.draw_value(painter, next(slots), str(traveller.value), size)
        if self._puzzle.is_two_way:
            has_arrived = not figure.afloat and figure.side == (LEFT if traveller.starts_right else RIGHT)
            marks.draw_way(
                painter, next(slots), 0 if has_arrived else -1 if traveller.starts_right else 1, size
            )

    def _paint_totals(self, painter: QPainter, ashore: list[Figure]) -> None:
        """Above each place, the two sums that a rule compares there."""
        layout, puzzle = self.layout, self._puzzle
        rules = [rule for rule in puzzle.rules if rule.by_value and rule.where != "boat"][:_MOST_TOTALS]
        for side in puzzle.places if rules else ():
            kinds = [figure.person.kind for figure in ashore if figure.side == side]
            group = [kinds.count(kind) for kind in range(len(puzzle.travellers))]
            compared = [
                rule for rule in rules if set(rule.keep) & set(kinds) and set(rule.others) & set(kinds)
            ]
            for row, rule in enumerate(compared):
                sums = [
                    (self._sprites[some[0]], str(total_value(puzzle.travellers, some, group)))
                    for some in (rule.keep, rule.others)
                ]
                below_clock = 3 * (not puzzle.unit_costs)
                centre = QPointF(layout.bank / 2, layout.text * (1.9 + 2.8 * row + below_clock))
                marks.draw_totals(painter, layout.copied_to(centre, side), sums, layout.text * 1.15)

    def _paint_labels(self, painter: QPainter, ashore: list[Figure], cursor: int | None, near: int) -> None:
        blocks = defaultdict(list)
        for figure in ashore:
            blocks[figure.person.kind, figure.side].append(self.layout.place(*figure.person, figure.side).x())
        for (kind, side), standing in blocks.items():
            text = _caption(self._names[kind], len(standing))
            room, middle = self.layout.label(kind, side), (min(standing) + max(standing)) / 2
            chosen = (kind, side) == (cursor, near)
            count = f"×{len(standing)}" if len(standing) > 1 else ""
            marks.draw_label(painter, room, text, self.layout.text, under=middle, chosen=chosen, brief=count)

    def _paint_passenger_names(self, painter: QPainter, picture: RiverFrame, seated: list[Figure]) -> None:
        """The passengers' names if they fit, or in a large boat their number."""
        layout, size = self.layout, self.layout.text
        room = QRectF(0, 0, SEAT_WIDTH * layout.unit + size * 0.1, size)
        if layout.seating.count > layout.seating.columns:
            room.setWidth(size * 6)
            room.moveCenter(layout.boat(picture.boat_pose.across))
            marks.draw_label(painter, room, f"{len(seated)} / {layout.seating.count}", size)
            return
        names = self._names
        if len(seated) == 1:
            room.setWidth(2 * room.width())
            shown = [names[seated[0].person.kind]]
        else:
            shown = names
        if all(text_width(name, size, bold=True) + 0.65 * size <= room.width() for name in shown):
            for figure in seated:
                room.moveCenter(figure.feet + QPointF(0, (0.24 if self._on_foot else 0.13) * layout.unit))
                marks.draw_label(painter, room, names[figure.person.kind], size)

    def _paint_alarms(self, painter: QPainter, picture: RiverFrame) -> None:
        size = max(self.layout.unit * 0.22, self.layout.text * 0.8) * eased(picture.alarm)
        under_sign = picture.sign.over if picture.sign else []
        scared = [
            figure for figure in picture.figures if figure.mood == "scared" and figure not in under_sign
        ]
        for figure in scared[:_MOST_BADGES]:
            box = self.bounds(figure)
            overhead = QPointF(box.center().x() - figure.facing * box.width() * 0.12, box.top() - 0.6 * size)
            overhead -= QPointF(0, figure.lift * self.layout.unit)
            marks.draw_alarm(painter, overhead, size)

    def _paint_sign(self, painter: QPainter, sign: Sign, growth: float) -> None:
        layout, trouble = self.layout, sign.trouble
        boxes = [self.bounds(figure) for figure in sign.over]
        size = max(layout.unit * 0.9, layout.text * 4)
        middle = sum(box.center().x() for box in boxes) / len(boxes)
        foot = QPointF(
            min(max(middle, size), layout.width - size), max(min(box.top() for box in boxes), 1.3 * size)
        )
        with scaled_at(painter, foot, size * growth / marks.SIGN_SIZE):
            if sign.kind == "wish":
                marks.draw_wish(painter, [self._sprites[kind] for kind in trouble.rule.others[:2]])
            elif sign.kind == "balance":
                marks.draw_balance(painter, *self._pans(trouble), sign.time)
            elif sign.kind == "no-passing":
                marks.draw_no_passing(painter, sign.time)
            else:
                marks.draw_cloud(painter, sign.time, is_stormy=sign.kind == "storm")

    def _pans(self, trouble: Trouble) -> tuple[tuple[TravellerSprite, str], tuple[TravellerSprite, str]]:
        """What is weighed: the victims, and the threats with the lead that is needed over them."""
        rule, present = trouble.rule, trouble.present
        kept, others = (
            total_value(self._puzzle.travellers, kinds, present)
            if rule.by_value
            else sum(present[kind] for kind in kinds)
            for kinds in (trouble.victims, trouble.threats)
        )
        margin = f"{rule.margin:+}" if rule.margin else ""
        return (self._sprites[trouble.victims[0]], str(kept)), (
            self._sprites[trouble.threats[0]],
            f"{others}{margin}",
        )

    # Help for the player

    def paint_questions(self, painter: QPainter, picture: RiverFrame) -> None:
        size = max(self.layout.unit * 0.2, self.layout.text * 0.8) * picture.alarm
        for box in [self.bounds(figure) for figure in picture.figures if figure.is_puzzled]:
            marks.draw_question(painter, QPointF(box.center().x(), box.top() - size), size)

    def paint_buttons(self, painter: QPainter, side: int, chosen: int | None) -> None:
        """One for each place that the boat can go to. `chosen` is where the keyboard points."""
        layout = self.layout
        for landing in self._puzzle.landings(side) if layout.text else ():
            box, text = self.button(side, landing), self._button_text(side, landing)
            if layout.island:
                berth = layout.hull(layout.mooring(landing))
                marks.draw_berth(painter, berth, on_foot=self._on_foot, is_chosen=landing == chosen)
                if landing == chosen:
                    marks.draw_pointer(painter, QPointF(berth.center().x(), berth.top()), layout.text * 1.3)
            is_dimmed = chosen not in (None, landing)
            marks.draw_button(painter, box, text, layout.text, course(side, landing), is_dimmed=is_dimmed)

    def paint_keys(self, painter: QPainter, near: list[Figure], cursor: int | None) -> None:
        size = max(self.layout.text, self.layout.unit * 0.12)
        for kind, figure in {figure.person.kind: figure for figure in near}.items():
            box = self.bounds(figure)
            if kind < len(DIGITS):
                shoulder = box.center().x() - figure.facing * self.layout.unit * 0.34
                draw_keycap(painter, QPointF(shoulder, box.top() + size * 0.6), DIGITS[kind], size)
            if kind == cursor:
                marks.draw_pointer(painter, QPointF(box.center().x(), box.top() + size * 0.1), size)

    def paint_direction(self, painter: QPainter, side: int, landing: int) -> None:
        layout, heading = self.layout, course(side, landing)
        if layout.island:
            berth = layout.hull(layout.mooring(landing))
            draw_box(painter, berth, berth.height() / 2, theme.faded(GOLD, 0.55))
            draw_hint_ring(painter, berth, berth.height() / 2, max(2.5, layout.unit * 0.032))
        length = max(layout.unit * 0.7, layout.text * 2.5)
        reach = layout.seating.length / 2 * layout.unit + length * 0.65
        ahead = QPointF(heading * reach, -0.3 * layout.unit)
        fill(painter, GOLD, OUTLINE * length * 1.4)
        marks.draw_arrow(painter, layout.mooring(side) + ahead, length, heading)
