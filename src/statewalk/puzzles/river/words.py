"""The sentences of a river puzzle."""

from collections.abc import Sequence

from statewalk.puzzles.river.rules import ISLAND, LEFT, RIGHT, Group, SafetyRule, Trouble, total_value
from statewalk.puzzles.river.spec import RiverSpec, TravellerSpec
from statewalk.puzzles.river.travellers import Traveller, number_word
from statewalk.support.i18n import _, listed, ngettext, pgettext, sentence


class RiverWords:
    def __init__(self, spec: RiverSpec, travellers: Sequence[Traveller]) -> None:
        self._boat = spec.boat
        self._on_foot = spec.scenery == "bridge"
        self._travellers = travellers
        self._island = spec.island
        self._is_two_way = any(who.starts_right for who in travellers)

    def place(self, place: int) -> str:
        return {LEFT: _("the left bank"), RIGHT: _("the right bank"), ISLAND: _("the island")}[place]

    def at(self, place: int | None) -> str:
        """'on the island'. None is the boat."""
        if place is None:
            return _("on the bridge") if self._on_foot else _("in the boat")
        return {LEFT: _("on the left bank"), RIGHT: _("on the right bank"), ISLAND: _("on the island")}[place]

    def group(self, group: Group) -> str:
        return listed([who.some(count) for who, count in zip(self._travellers, group, strict=True) if count])

    def short_group(self, group: Group) -> str:
        members = zip(self._travellers, group, strict=True)
        names = (who.label + f" ×{count}" * (count > 1) for who, count in members if count)
        return pgettext("between items of a list", ", ").join(names)

    def position(self, groups: dict[int, Group], boat: int) -> str:
        """For a screen reader."""
        names = {LEFT: _("On the left"), ISLAND: _("On the island"), RIGHT: _("On the right")}
        carrier = _("the torch") if self._on_foot else _("the boat")
        return " ".join(
            (_("{place}, with {carrier}: {group}.") if place == boat else _("{place}: {group}.")).format(
                place=names[place], carrier=carrier, group=self.group(group) or _("nobody")
            )
            for place, group in groups.items()
        )

    def notation(self, start: str) -> str:
        words = _(
            "Write how many of each are on the left, then the side that {carrier} is on, L or R: "
            "({names}, side). The start, #1, is {state}."
        )
        if self._island:
            words = _(
                "Write how many of each are on the left ({names}), then how many of each are on the island, "
                "then where {carrier} is: L, I or R. The start, #1, is {state}."
            )
        names = ", ".join(who.label for who in self._travellers)
        return words.format(
            carrier=_("the torch") if self._on_foot else _("the boat"), names=names, state=start
        )

    def crossing(self, load: Group, landing: int, *, is_over: bool = False) -> str:
        crew = tuple(count * who.rows for who, count in zip(self._travellers, load, strict=True))
        cargo = tuple(count - rowing for count, rowing in zip(load, crew, strict=True))
        size, outward = sum(crew), landing == RIGHT
        names_place = self._island or self._is_two_way  # “across” and “back” would not tell which way
        if names_place and any(cargo):
            present = ngettext("{crew} takes {cargo} to {place}.", "{crew} take {cargo} to {place}.", size)
            past = _("{crew} took {cargo} to {place}.")
        elif names_place and self._on_foot:
            present = ngettext("{crew} walks to {place}.", "{crew} walk to {place}.", size)
            past = _("{crew} walked to {place}.")
        elif names_place:
            present = ngettext("{crew} rows to {place}.", "{crew} row to {place}.", size)
            past = _("{crew} rowed to {place}.")
        elif any(cargo) and outward:
            present = ngettext("{crew} takes {cargo} across.", "{crew} take {cargo} across.", size)
            past = _("{crew} took {cargo} across.")
        elif any(cargo):
            present = ngettext("{crew} brings {cargo} back.", "{crew} bring {cargo} back.", size)
            past = _("{crew} brought {cargo} back.")
        elif self._on_foot and outward:
            present = ngettext("{crew} walks across.", "{crew} walk across.", size)
            past = _("{crew} walked across.")
        elif self._on_foot:
            present = ngettext("{crew} brings the torch back.", "{crew} bring the torch back.", size)
            past = _("{crew} brought the torch back.")
        elif outward:
            present = ngettext("{crew} rows across.", "{crew} row across.", size)
            past = _("{crew} rowed across.")
        else:
            present = ngettext("{crew} rows back.", "{crew} row back.", size)
            past = _("{crew} rowed back.")
        words = past if is_over else present
        return sentence(
            words.format(crew=self.group(crew), cargo=self.group(cargo), place=self.place(landing))
        )

    def trouble(self, trouble: Trouble) -> str:
        rule, sides = trouble.rule, (trouble.threats, trouble.victims)
        threats, victims = (self._those_present(side, trouble.present) for side in sides)
        more, fewer = (self._amount(side, trouble.present, rule.by_value) for side in sides)
        if trouble.eats:
            words = _("{threats} would eat {victims}.")
        elif rule.kind == "never_alone":
            words = _("{victims} would be all alone {place}.")
        elif rule.kind == "with":
            words = _("{victims} would be {place} without {guards}.")
        elif rule.kind == "away_from" and rule.unless:
            words = _("{victims} would be with {threats} {place}, without {guards}.")
        elif rule.kind == "away_from":
            words = _("{victims} would be with {threats} {place}.")
        elif rule.margin > 0:
            words = _(
                "{victims} would not lead {threats} by {margin} {place}: it would be {fewer} to {more}."
            )
        elif rule.by_value:
            words = _("{threats} would be worth more than {victims} {place}, {more} to {fewer}.")
        else:
            words = _("{threats} would outnumber {victims} {place}, {more} to {fewer}.")
        if rule.kind == "not_outnumbered_by" and not rule.by_value:
            threats, victims = map(self._all_of, sides)
        guards = self._any_of(rule.others + rule.unless if rule.kind == "with" else rule.unless)
        numbers = {"more": more, "fewer": fewer, "margin": self._margin(rule)}
        place = self.at(trouble.place)
        reason = sentence(
            words.format(threats=threats, victims=victims, guards=guards, place=place, **numbers)
        )
        if trouble.in_passing:
            return _("They may pass the island only if they could land there. {reason}").format(reason=reason)
        return reason

    def _amount(self, kinds: Sequence[int], present: Group, by_value: bool) -> str:
        if by_value:
            return f"{total_value(self._travellers, kinds, present):,}"
        return number_word(sum(present[kind] for kind in kinds))

    def _margin(self, rule: SafetyRule) -> str:
        size = abs(rule.margin)
        return number_word(size) if isinstance(size, int) and not rule.by_value else f"{size:,}"

    def rule(self, rule: SafetyRule) -> str:
        guards = listed([self._travellers[kind].at_least_one() for kind in rule.unless], any_one=True)
        others = self._all_of(rule.others)
        if rule.kind == "with":
            others = listed([self._travellers[kind].at_least_one() for kind in rule.others], any_one=True)
        kept = self._all_of(rule.keep, any_one=rule.kind == "never_alone")
        text = self._demand(rule).format(kept=kept, others=others, margin=self._margin(rule))
        if rule.where:
            ashore = _("on land") if self._island else _("on either bank")
            place = self.at(None) if rule.where == "boat" else ashore
            text = _("{place}, {rule}").format(place=place, rule=text)
        words = _("{rule}, unless {guards} is there.") if rule.unless else _("{rule}.")
        return sentence(words.format(rule=text, guards=guards))

    def _demand(self, rule: SafetyRule) -> str:
        if rule.kind == "away_from":
            return _("keep {kept} away from {others}")
        if rule.kind == "with":
            return _("{kept} must always be with {others}")
        if rule.kind == "never_alone":
            return _("never leave {kept} all alone")
        if rule.margin > 0 and rule.by_value:
            return _("where they meet, {kept} must be worth at least {margin} more than {others}")
        if rule.margin > 0:
            return _("where they meet, {kept} must outnumber {others} by at least {margin}")
        if rule.margin and rule.by_value:
            return _("{others} may be worth at most {margin} more than {kept}")
        if rule.margin:
            return _("{others} may outnumber {kept} by at most {margin}")
        if rule.by_value:
            return _("where they meet, {others} must never be worth more than {kept}")
        return _("{others} must never outnumber {kept}")

    def island(self) -> str:
        if self._island == "required":
            return _("Every crossing must start or end at the island.")
        if self._island == "optional":
            return _("You may stop at the island, or go straight past it.")
        return _(
            "You may stop at the island. You may go past it only with those who could safely land there."
        )

    def directions(self) -> str:
        kinds = [kind for kind, who in enumerate(self._travellers) if who.starts_right]
        size = sum(self._travellers[kind].count for kind in kinds)
        words = ngettext(
            "{travellers} starts on the right bank, and must reach the left.",
            "{travellers} start on the right bank, and must reach the left.",
            size,
        )
        return sentence(words.format(travellers=self._all_of(kinds)))

    def values(self, kinds: Sequence[int]) -> str:
        parts = []
        for who in (self._travellers[kind] for kind in kinds):
            words = _("{traveller} is worth {value}") if who.count == 1 else _("each {name} is worth {value}")
            parts.append(words.format(traveller=who.every(), name=who.label, value=f"{who.value:,}"))
        return sentence(_("{values}.").format(values=listed(parts)))

    def capacity(self) -> str:
        seats, weight = self._boat.seats, self._boat.max_weight
        if weight is None:
            words = _("The bridge holds {seats}.") if self._on_foot else _("The boat holds {seats}.")
        elif seats is None and self._on_foot:
            words = _("The bridge bears a weight of {weight} at most.")
        elif seats is None:
            words = _("The boat carries a weight of {weight} at most.")
        elif self._on_foot:
            words = _("The bridge holds {seats}, and a weight of {weight} at most.")
        else:
            words = _("The boat holds {seats}, and a weight of {weight} at most.")
        return words.format(seats=number_word(seats or 0), weight=weight)

    def weights(self) -> str:
        parts = []
        for who in self._travellers:
            words = _("{traveller} weighs {weight}") if who.count == 1 else _("each {name} weighs {weight}")
            parts.append(words.format(traveller=who.every(), name=who.label, weight=who.weight))
        return sentence(_("{weights}.").format(weights=listed(parts)))

    def times(self) -> str:
        parts = []
        for who in self._travellers:
            words = _("{traveller} takes {time}") if who.count == 1 else _("each {name} takes {time}")
            parts.append(words.format(traveller=who.every(), name=who.label, time=f"{who.time:,}"))
        return _("In minutes, {times}.").format(times=listed(parts))

    def rowers(self) -> str:
        rowers = [kind for kind, who in enumerate(self._travellers) if who.rows]
        if not rowers:
            return _("Nobody can row.")
        if len(rowers) == len(self._travellers):
            return (
                _("Nobody crosses without the torch.") if self._on_foot else _("Someone must row the boat.")
            )
        words = _("Only {rowers} can carry the torch.") if self._on_foot else _("Only {rowers} can row.")
        return words.format(rowers=self._all_of(rowers))

    def _all_of(self, kinds: Sequence[int], *, any_one: bool = False) -> str:
        """'the goat and the wolves'; or 'the merchants', for all of merchants A, B and C."""
        name = self._travellers[kinds[0]].untagged if kinds else ""
        namesakes = [kind for kind, who in enumerate(self._travellers) if who.untagged == name]
        if len(kinds) > 2 and list(kinds) == namesakes:
            return Traveller.from_spec(TravellerSpec(name, len(kinds))).every()
        return listed([self._travellers[kind].every() for kind in kinds], any_one=any_one)

    def _any_of(self, kinds: Sequence[int]) -> str:
        return listed([self._travellers[kind].every() for kind in kinds], any_one=True)

    def _those_present(self, kinds: Sequence[int], present: Group) -> str:
        members = ((self._travellers[kind], present[kind]) for kind in kinds)
        return listed([who.every() if count == who.count else who.some(count) for who, count in members])
