"""The form for water jugs."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtWidgets import QLayout, QWidget

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.text import text_width
from statewalk.gui.families.form import FamilyForm
from statewalk.gui.widgets.controls import Button, Choice, check_box, column, framed, label, row
from statewalk.gui.widgets.fields import (
    Number,
    OnEdit,
    bring_into_view,
    captioned,
    remove_button,
    remove_widget,
    section,
    side_by_side,
)
from statewalk.puzzles.code_parts import LARGEST_NUMBER
from statewalk.puzzles.jugs import JugsPuzzle, JugsSpec
from statewalk.puzzles.jugs.goals import InEachJug, InTotal
from statewalk.puzzles.jugs.spec import ANY, LARGEST_CAPACITY, MOST_JUGS
from statewalk.support.documents import checked
from statewalk.support.i18n import _


def _columns(first: QWidget, capacity: QWidget, start: QWidget, goal: QWidget, last: QWidget) -> QLayout:
    first.setFixedWidth(theme.px(text_width(_("Jug {number}").format(number=10), 14) + 8))
    last.setFixedWidth(theme.px(30))
    box = row(first, capacity, start, goal, last)
    for index in (1, 2, 3):
        box.setStretch(index, 1)
    return box


class JugsDraft(Struct, frozen=True):
    jugs: tuple[tuple[int, int, int | None], ...]  # each one's capacity, start and goal
    goal_place: str
    amount: int
    tap: bool
    cost: str


class JugRow(QWidget):
    def __init__(self, on_edit: OnEdit, on_remove: Callable[["JugRow"], object]) -> None:
        super().__init__()
        self._name = label(wrap=False)
        self.capacity = Number("", 1, LARGEST_CAPACITY, on_edit)
        self.start = Number("", 0, LARGEST_CAPACITY, on_edit)
        self.goal = Number("", 0, LARGEST_NUMBER, on_edit, none=_("Any"))
        self.remove = remove_button(lambda: on_remove(self))
        self.setLayout(_columns(self._name, self.capacity, self.start, self.goal, self.remove))

    def renumber(self, number: int) -> None:
        self._name.setText(_("Jug {number}").format(number=number))
        self.capacity.setAccessibleName(_("Capacity of jug {number}").format(number=number))
        self.start.setAccessibleName(_("Start of jug {number}").format(number=number))
        self.goal.setAccessibleName(_("Goal of jug {number}").format(number=number))
        self.remove.relabel(_("Remove jug {number}").format(number=number))


class JugsForm(FamilyForm):
    starter = "jugs:3,5:goal=4"

    def __init__(self) -> None:
        super().__init__()
        self._jugs: list[JugRow] = []
        self._list = column(spacing=6)
        self._add = Button(_("Add a jug"), self._add_jug, "flat", "plus")
        self._goal_heading = label(_("Goal"), "small")
        headings = _columns(
            label(), label(_("Capacity"), "small"), label(_("Start"), "small"), self._goal_heading, label()
        )
        places = {
            "any": _("In any jug"),
            "total": _("In all the jugs together"),
            "each": _("Set for each jug"),
        }
        self._goal_place = Choice(_("Where the water must be"), places)
        self._goal_place.chosen.connect(self._changed)
        self._amount = Number(_("Litres"), 0, LARGEST_NUMBER, self.edited.emit)
        self._amount_box = framed(captioned(self._amount))
        self._tap = check_box(_("There is a tap and a drain"), self._switch_tap)
        costs = {
            "moves": _("The fewest moves"),
            "water": _("The least water from the tap"),
            "poured": _("The least water moved"),
        }
        self._cost = Choice(_("The best solution takes"), costs)
        self._cost.chosen.connect(self.edited)
        goal = side_by_side(captioned(self._goal_place), column(self._amount_box))
        self.setLayout(
            column(
                section(_("Jugs"), headings, self._list, action=self._add),
                section(_("Goal"), goal),
                section(_("Rules"), self._tap, captioned(self._cost)),
                spacing=16,
            )
        )

    def fill_in(self, puzzle: JugsPuzzle) -> None:
        goal = puzzle.goal
        amount = next(iter(goal.quantities()), 0)
        if isinstance(goal, InEachJug):
            slot, wanted = "each", list(goal.amounts)
        else:
            slot = "total" if isinstance(goal, InTotal) else "any"
            # Ready for a change of place: the same amount, in the largest jug.
            largest = puzzle.capacities.index(max(puzzle.capacities))
            wanted = [amount if jug == largest else None for jug in range(len(puzzle.capacities))]
        jugs = tuple(zip(puzzle.capacities, puzzle.start, wanted, strict=True))
        self._show(JugsDraft(jugs, slot, amount, puzzle.has_tap, puzzle.spec.cost))

    def draft(self) -> JugsDraft:
        jugs = tuple((jug.capacity.value(), jug.start.value(), jug.goal.optional) for jug in self._jugs)
        return JugsDraft(
            jugs, self._goal_place.value, self._amount.value(), self._tap.isChecked(), self._cost.value
        )

    def restore(self, draft: object) -> None:
        self._show(checked(draft, JugsDraft))

    def _show(self, draft: JugsDraft) -> None:
        while self._jugs:
            remove_widget(self._jugs.pop())
        for jug in draft.jugs:
            self._append(*jug)
        self._goal_place.show_value(draft.goal_place)
        self._amount.show_value(draft.amount)
        self._tap.setChecked(draft.tap)
        self._cost.show_value(draft.cost)
        self._changed()

    def spec(self) -> JugsSpec:
        amounts = tuple(ANY if jug.goal.optional is None else jug.goal.value() for jug in self._jugs)
        slot, amount = self._goal_place.value, self._amount.value()
        return JugsSpec(
            capacities=tuple(jug.capacity.value() for jug in self._jugs),
            start=tuple(jug.start.value() for jug in self._jugs),
            goal=amounts if slot == "each" else amount if slot == "any" else None,
            total=amount if slot == "total" else None,
            tap=self._tap.isChecked(),
            cost=self._cost.value,
        )

    def _append(self, capacity: int, start: int = 0, goal: int | None = None) -> None:
        jug = JugRow(self.edited.emit, self._remove_jug)
        jug.capacity.show_value(capacity)
        jug.start.show_value(start)
        jug.goal.show_value(goal)
        self._jugs.append(jug)
        self._list.addWidget(jug)
        jug.show()

    def _add_jug(self) -> None:
        self._append(min(max(jug.capacity.value() for jug in self._jugs) + 3, LARGEST_CAPACITY))
        bring_into_view(self._jugs[-1].capacity)
        self._changed()

    def _remove_jug(self, jug: JugRow) -> None:
        self._jugs.remove(jug)
        remove_widget(jug)
        self._changed()
        self._add.setFocus()

    def _switch_tap(self, has_tap: bool) -> None:
        if not has_tap and not any(jug.start.value() for jug in self._jugs):
            largest = max(self._jugs, key=lambda jug: jug.capacity.value())
            largest.start.show_value(largest.capacity.value())  # or there would be nothing to pour
        if not has_tap and self._cost.value == "water":
            self._cost.show_value("poured")  # or every solution would cost nothing
        self.edited.emit()

    def _changed(self) -> None:
        for_each = self._goal_place.value == "each"
        for number, jug in enumerate(self._jugs, 1):
            jug.renumber(number)
            jug.goal.setVisible(for_each)
            jug.remove.setEnabled(len(self._jugs) > 1)
        self._goal_heading.setVisible(for_each)
        self._amount_box.setVisible(not for_each)
        self._add.setEnabled(len(self._jugs) < MOST_JUGS)
        self.rearranged.emit()
        self.edited.emit()
