"""The editor's form for river crossings: the boat, the travellers and the rules."""

from msgspec import Struct
from PySide6.QtCore import QSignalBlocker

from statewalk.gui.families.form import FamilyForm
from statewalk.gui.families.river.rule_card import RuleCard, RuleDraft
from statewalk.gui.families.river.scenery import SCENERY_TITLES
from statewalk.gui.families.river.traveller_row import TravellerRow, headings
from statewalk.gui.widgets.controls import Button, Choice, check_box, column
from statewalk.gui.widgets.fields import (
    Number,
    bring_into_view,
    captioned,
    remove_widget,
    section,
    side_by_side,
)
from statewalk.puzzles.code_parts import LARGEST_NUMBER
from statewalk.puzzles.river import (
    PICTURES,
    Boat,
    RiverPuzzle,
    RiverSpec,
    TravellerSpec,
)
from statewalk.puzzles.river.spec import MOST_NAMES, MOST_RULES
from statewalk.support.documents import checked
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _


class RiverDraft(Struct, frozen=True):
    boat: Boat
    travellers: tuple[TravellerSpec, ...]
    rules: tuple[RuleDraft, ...]
    scenery: str
    island: str = ""


class RiverForm(FamilyForm):
    starter = """
        kind = "river"
        boat = { seats = 2 }
        travellers = [
            { name = "farmer" },
            { name = "fox", rows = false },
            { name = "goose", rows = false },
            { name = "beans", rows = false },
        ]
        rules = [{ keep = ["goose"], away_from = ["fox", "beans"], unless = ["farmer"] }]
    """

    def __init__(self) -> None:
        super().__init__()
        self._travellers: list[TravellerRow] = []
        self._rules: list[RuleCard] = []
        self._traveller_box, self._rule_box = column(spacing=5), column(spacing=6)
        self._scenery = Choice(_("Scenery"), {key: _(title) for key, title in SCENERY_TITLES.items()})
        self._scenery.chosen.connect(self.edited)
        self._seats = Number(_("Seats"), 1, LARGEST_NUMBER, self.edited.emit, none=_("No limit"))
        self._max_weight = Number(
            _("Greatest weight"), 1, LARGEST_NUMBER, self.edited.emit, none=_("No limit")
        )
        self._new_traveller = Button(_("Add a traveller"), self._add_traveller, "flat", "plus")
        self._new_rule = Button(_("Add a rule"), self._add_rule, "flat", "plus")
        islands = {
            "": _("No island"),
            "optional": _("May stop there"),
            "required": _("Must stop there"),
            "pass-if-safe": _("May pass if safe"),
        }
        self._island = Choice(_("Island"), islands)
        self._island.chosen.connect(self.edited)
        self._shows_extras = check_box(
            _("Show starting banks and values"), lambda _checked: self._changed(), False
        )
        boat = side_by_side(*map(captioned, (self._seats, self._max_weight)))
        river = side_by_side(*map(captioned, (self._island, self._scenery)))
        self.setLayout(
            column(
                section(_("Boat and river"), boat, river),
                section(
                    _("Travellers"),
                    headings(),
                    self._traveller_box,
                    self._shows_extras,
                    action=self._new_traveller,
                ),
                section(_("Rules"), self._rule_box, action=self._new_rule),
                spacing=8,
            )
        )

    def fill_in(self, puzzle: RiverPuzzle) -> None:
        spec, names = puzzle.spec, [who.name for who in puzzle.spec.travellers]
        rules = tuple(RuleDraft.of(rule, names) for rule in spec.rules)
        self._show(RiverDraft(spec.boat, spec.travellers, rules, spec.scenery, spec.island))

    def draft(self) -> RiverDraft:
        boat = Boat(self._seats.optional, self._max_weight.optional)
        travellers = tuple(who.spec() for who in self._travellers)
        rules = tuple(rule.draft() for rule in self._rules)
        return RiverDraft(boat, travellers, rules, self._scenery.value, self._island.value)

    def restore(self, draft: object) -> None:
        self._show(checked(draft, RiverDraft))

    def _show(self, draft: RiverDraft) -> None:
        for parts in (self._rules, self._travellers):
            while parts:
                remove_widget(parts.pop())
        self._scenery.show_value(draft.scenery)
        self._island.show_value(draft.island)
        with QSignalBlocker(self._shows_extras):
            self._shows_extras.setChecked(any(who.value or who.start == "right" for who in draft.travellers))
        self._seats.show_value(draft.boat.seats)
        self._max_weight.show_value(draft.boat.max_weight)
        for traveller in draft.travellers:
            self._append_traveller(traveller)
        for rule in draft.rules:
            self._append_rule(rule)
        self._rows_changed()

    def spec(self) -> RiverSpec:
        draft = self.draft()
        if draft.boat == Boat():
            raise StatewalkError(_("The boat needs a limit on its seats, its weight, or both."))
        return RiverSpec(
            draft.boat,
            draft.travellers,
            tuple(rule.spec() for rule in self._rules),
            draft.scenery,
            draft.island,
        )

    def _append_traveller(self, spec: TravellerSpec) -> None:
        self._travellers.append(TravellerRow(spec, self._changed, self._remove_traveller))
        self._traveller_box.addWidget(self._travellers[-1])
        self._travellers[-1].show()

    def _append_rule(self, rule: RuleDraft) -> None:
        self._rules.append(RuleCard(rule, self._travellers, self._changed, self._remove_rule))
        self._rule_box.addWidget(self._rules[-1])
        self._rules[-1].show()

    def _add_traveller(self) -> None:
        taken = {who.stored_name.strip().casefold() for who in self._travellers}
        self._append_traveller(TravellerSpec(next(name for name in PICTURES if name not in taken)))
        bring_into_view(self._travellers[-1].name)
        self._rows_changed()

    def _add_rule(self) -> None:
        self._append_rule(RuleDraft())
        bring_into_view(self._rules[-1].keep)
        self._rows_changed()

    def _remove_traveller(self, who: TravellerRow) -> None:
        self._travellers.remove(who)
        remove_widget(who)
        self._rows_changed()
        self._new_traveller.setFocus()

    def _remove_rule(self, rule: RuleCard) -> None:
        self._rules.remove(rule)
        remove_widget(rule)
        self._rows_changed()
        self._new_rule.setFocus()

    def _rows_changed(self) -> None:
        self._new_rule.setEnabled(len(self._rules) < MOST_RULES)
        for who in self._travellers:
            who.remove.setEnabled(len(self._travellers) > 1)
        self._new_traveller.setEnabled(len(self._travellers) < MOST_NAMES)
        self.rearranged.emit()
        self._changed()

    def _changed(self) -> None:
        adds_values = any(rule.adds_values for rule in self._rules)
        for kind, who in enumerate(self._travellers):
            who.refresh(kind)
            who.extras.setVisible(adds_values or self._shows_extras.isChecked())
        for number, rule in enumerate(self._rules, 1):
            rule.refresh(number)
        self.edited.emit()
