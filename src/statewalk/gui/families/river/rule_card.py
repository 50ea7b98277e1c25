"""The fields of one rule in the editor."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from statewalk.gui.base import theme
from statewalk.gui.families.river.traveller_row import DecimalNumber, TravellerRow
from statewalk.gui.widgets.controls import Choice, ComboBox, check_box, column, label, row, tooltip
from statewalk.gui.widgets.fields import (
    OnEdit,
    remove_button,
)
from statewalk.puzzles.river import (
    RiverRule,
)
from statewalk.puzzles.river.rules import RuleKind
from statewalk.puzzles.river.spec import Names, each_name, find_name
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, pgettext


class RuleDraft(Struct, frozen=True):
    """Travellers are given by their places in the list, since names may be empty or alike for a while."""

    keep: tuple[int, ...] = ()
    others: tuple[int, ...] = ()
    unless: tuple[int, ...] = ()
    by_number: bool = False  # at most one of these three is set; with none, it is `away_from`
    needs_company: bool = False
    never_alone: bool = False
    where: str = ""
    margin: int | float = 0
    by_value: bool = False

    @classmethod
    def of(cls, rule: RiverRule, known: Sequence[str]) -> "RuleDraft":
        def places(names: Names) -> tuple[int, ...]:
            return tuple(find_name(name, known) for name in each_name(names))

        others = rule.away_from or rule.not_outnumbered_by or rule.with_
        kind = (bool(rule.not_outnumbered_by), bool(rule.with_), rule.never_alone)
        details = (rule.where, rule.margin, rule.by == "value")
        return cls(places(rule.keep), places(others), places(rule.unless), *kind, *details)

    @property
    def kind(self) -> RuleKind:
        if self.never_alone:
            return "never_alone"
        return "with" if self.needs_company else "not_outnumbered_by" if self.by_number else "away_from"


class CheckListPopup(QFrame):
    """A popup of check boxes. Unlike a menu, it stays open after a tick."""

    def __init__(self, picker: QComboBox, boxes: Sequence[QCheckBox]) -> None:
        super().__init__(picker, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on the picker would open it again
        self.setAccessibleName(picker.accessibleName())
        self.setProperty("role", "card")
        self.setStyleSheet("CheckListPopup { border-radius: 0px; }")  # a window's corners are square
        self.setLayout(column(*boxes, spacing=0, margin=6))
        self.setFixedWidth(min(max(picker.width(), self.sizeHint().width()), theme.px(360)))
        self.adjustSize()
        corner, screen = picker.mapToGlobal(picker.rect().bottomLeft()), picker.screen().availableGeometry()
        self.move(corner.x(), max(screen.top(), min(corner.y() + 2, screen.bottom() - self.height())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()
        else:
            super().keyPressEvent(event)


class TravellerPicker(ComboBox):
    """A drop-down list in which any number of travellers can be ticked."""

    edited = Signal()

    def __init__(
        self, travellers: Sequence[TravellerRow], picked: Sequence[TravellerRow], nobody: str
    ) -> None:
        """`travellers` is the form's own list, so it is always up to date."""
        super().__init__(minimumContentsLength=4)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._travellers, self._picked, self._nobody = travellers, list(picked), nobody
        self.addItem("")

    def names(self) -> tuple[str, ...]:
        return tuple(who.stored_name for who in self._picked)

    def places(self) -> tuple[int, ...]:
        return tuple(map(self._travellers.index, self._picked))

    def refresh(self) -> None:
        self._picked = [who for who in self._picked if who in self._travellers]
        summary = pgettext("between items of a list", ", ").join(who.label for who in self._picked)
        self.setItemText(0, summary or self._nobody)
        self.setToolTip(tooltip(summary))

    def showPopup(self) -> None:
        boxes = [
            check_box(who.label, partial(self._tick, who), who in self._picked) for who in self._travellers
        ]
        for box, who in zip(boxes, self._travellers, strict=True):
            box.setIcon(who.portrait)
            box.setIconSize(QSize(1, 1) * theme.px(26))
        CheckListPopup(self, boxes).show()
        boxes[0].setFocus()
        self.hidePopup()  # the combo box's own list is never used

    def _tick(self, who: TravellerRow, ticked: bool) -> None:
        self._picked = [one for one in self._travellers if (ticked if one is who else one in self._picked)]
        self.edited.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - theme.px(40)
        summary = self.currentText()
        option.currentText = self.fontMetrics().elidedText(summary, Qt.TextElideMode.ElideRight, room)
        with QStylePainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)


class RuleCard(QFrame):
    """One rule, laid out to read as a sentence."""

    def __init__(
        self,
        rule: RuleDraft,
        travellers: Sequence[TravellerRow],
        on_edit: OnEdit,
        on_remove: Callable[["RuleCard"], object],
    ) -> None:
        super().__init__()
        self.setProperty("role", "well")

        def picker(places: Sequence[int], nobody: str) -> TravellerPicker:
            made = TravellerPicker(travellers, [travellers[place] for place in places], nobody)
            made.edited.connect(lambda: on_edit())
            return made

        self.keep = picker(rule.keep, _("Choose…"))
        self._others = picker(rule.others, _("Choose…"))
        self._unless = picker(rule.unless, _("(no exception)"))
        relations = {
            "away_from": _("away from"),
            "not_outnumbered_by": _("not outnumbered by"),
            "with": _("always with"),
            "never_alone": _("never alone"),
        }
        self._kind = Choice("", relations, rule.kind)
        self._kind.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        places = {"": _("everywhere"), "boat": _("only in the boat"), "banks": _("only on land")}
        self._where = Choice("", places, rule.where)
        self._by_value = Choice("", {False: _("counting heads"), True: _("adding up values")}, rule.by_value)
        for choice in (self._kind, self._where, self._by_value):
            choice.chosen.connect(lambda: on_edit())
        self._margin = DecimalNumber(rule.margin, on_edit)
        self._lead = QWidget()
        self._lead.setLayout(row(label(_("with a lead of"), wrap=False), self._margin, None, spacing=5))
        self._remove = remove_button(lambda: on_remove(self))
        self._heading = label(wrap=False)
        self._lay_out()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 8, 4, 8)
        grid.setSpacing(5)
        grid.setColumnStretch(1, 1)
        unless = label(_("unless they are with"), wrap=False)
        holds = label(_("This applies"), wrap=False)
        for words in (self._heading, unless, holds):
            words.setIndent(theme.px(9))
        lines = (
            (self._heading, self.keep),
            (self._kind, self._others),
            (self._by_value, self._lead),
            (unless, self._unless),
            (holds, self._where),
        )
        for line, (lead, picker) in enumerate(lines):
            grid.addWidget(lead, line, 0)
            grid.addWidget(picker, line, 1)
            if not line:  # Tab follows the order in which they are added
                grid.addWidget(self._remove, line, 2)

    def refresh(self, number: int) -> None:
        self._number, kind = number, self._kind.value
        self._others.setVisible(kind != "never_alone")
        for detail in (self._by_value, self._lead):
            detail.setVisible(kind == "not_outnumbered_by")
        self._heading.setText(_("{number}. Keep").format(number=number))
        for control, words in (
            (self.keep, _("Rule {number}: who is kept safe")),
            (self._kind, _("Rule {number}: kind of rule")),
            (
                self._others,
                _("Rule {number}: who is the company")
                if kind == "with"
                else _("Rule {number}: who is the danger"),
            ),
            (self._by_value, _("Rule {number}: what is compared")),
            (self._margin, _("Rule {number}: the lead that is needed")),
            (self._where, _("Rule {number}: where it holds")),
            (self._unless, _("Rule {number}: who keeps the peace")),
        ):
            control.setAccessibleName(words.format(number=number))
        self._remove.relabel(_("Remove rule {number}").format(number=number))
        for picker in (self.keep, self._others, self._unless):
            picker.refresh()

    @property
    def adds_values(self) -> bool:
        return bool(self._kind.value == "not_outnumbered_by" and self._by_value.value)

    def draft(self) -> RuleDraft:
        groups = (self.keep.places(), self._others.places(), self._unless.places())
        by_number, company, alone = (
            self._kind.value == kind for kind in ("not_outnumbered_by", "with", "never_alone")
        )
        details = (self._where.value, self._margin.value(), self._by_value.value)
        return RuleDraft(*groups, by_number, company, alone, *details)

    def spec(self) -> RiverRule:
        kind, others = self._kind.value, self._others.names()
        rule = RiverRule(self.keep.names(), unless=self._unless.names(), where=self._where.value)
        if kind == "never_alone" and rule.keep:
            return replace(rule, never_alone=True)
        if not rule.keep or not others:
            message = _("Rule {number} needs someone on each side. Choose them, or remove the rule.")
            raise StatewalkError(message.format(number=self._number))
        if kind == "not_outnumbered_by":
            by = "value" if self._by_value.value else "count"
            return replace(rule, not_outnumbered_by=others, margin=self._margin.value(), by=by)
        return replace(rule, with_=others) if kind == "with" else replace(rule, away_from=others)
