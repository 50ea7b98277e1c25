"""The sentences of a river puzzle."""

from collections.abc import Sequence

from statewalk.puzzles.river.rules import LEFT, Group, Rule, Trouble
from statewalk.puzzles.river.spec import RiverSpec
from statewalk.puzzles.river.travellers import Traveller
from statewalk.support.i18n import _, listed, ngettext, sentence


class RiverWords:
    def __init__(self, spec: RiverSpec, travellers: Sequence[Traveller]) -> None:
        self._boat = spec.boat
        self._on_foot = spec.scenery == "bridge"
        self._travellers = travellers

    def group(self, group: Group) -> str:
        return listed([who.some(count) for who, count in zip(self._travellers, group, strict=True) if count])

    def short_group(self, group: Group) -> str:
        members = zip(self._travellers, group, strict=True)
        return ", ".join(who.label + f" ×{count}" * (count > 1) for who, count in members if count)

    def crossing(self, load: Group, side: int) -> str:
        crew = tuple(count * who.rows for who, count in zip(self._travellers, load, strict=True))
        cargo = tuple(count - rowing for count, rowing in zip(load, crew, strict=True))
        size, outward = sum(crew), side == LEFT
        if any(cargo) and outward:
            words = ngettext("{crew} takes {cargo} across.", "{crew} take {cargo} across.", size)
        elif any(cargo):
            words = ngettext("{crew} brings {cargo} back.", "{crew} bring {cargo} back.", size)
        elif self._on_foot and outward:
            words = ngettext("{crew} walks across.", "{crew} walk across.", size)
        elif self._on_foot:
            words = ngettext("{crew} brings the torch back.", "{crew} bring the torch back.", size)
        elif outward:
            words = ngettext("{crew} rows across.", "{crew} row across.", size)
        else:
            words = ngettext("{crew} rows back.", "{crew} row back.", size)
        return sentence(words.format(crew=self.group(crew), cargo=self.group(cargo)))

    def trouble(self, trouble: Trouble) -> str:
        places = {"left": _("on the left bank"), "right": _("on the right bank"), "boat": _("in the boat")}
        if trouble.eats:
            words = _("{threats} would eat {victims}.")
        elif trouble.rule.by_number:
            words = _("{threats} would outnumber {victims} {place}.")
        elif trouble.rule.unless:
            words = _("{victims} would be with {threats} {place}, without {guards}.")
        else:
            words = _("{victims} would be with {threats} {place}.")
        return sentence(
            words.format(
                threats=listed([self._travellers[kind].every() for kind in trouble.threats]),
                victims=listed([self._travellers[kind].every() for kind in trouble.victims]),
                guards=self._any_of(trouble.rule.unless),
                place=_("on the bridge")
                if self._on_foot and trouble.place == "boat"
                else places[trouble.place],
            )
        )

    def rule(self, rule: Rule) -> str:
        if rule.by_number and rule.unless:
            words = _("Without {guards}, {others} must never outnumber {kept}.")
        elif rule.by_number:
            words = _("{others} must never outnumber {kept}.")
        elif rule.unless:
            words = _("Never leave {kept} with {others} without {guards}.")
        else:
            words = _("Never leave {kept} with {others}.")
        joined = self._all_of if rule.by_number else self._any_of
        return sentence(
            words.format(kept=joined(rule.keep), others=joined(rule.others), guards=self._any_of(rule.unless))
        )

    def capacity(self) -> str:
        seats, weight = self._boat.seats, self._boat.max_weight
        if weight is None:
            words = _("The bridge holds {seats}.") if self._on_foot else _("The boat holds {seats}.")
        elif seats is None:
            words = _("A crossing may weigh at most {weight}.")
        else:
            words = _("A crossing takes at most {seats}, weighing at most {weight}.")
        return words.format(seats=seats, weight=weight)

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

    def _all_of(self, kinds: Sequence[int]) -> str:
        return listed([self._travellers[kind].every() for kind in kinds])

    def _any_of(self, kinds: Sequence[int]) -> str:
        return listed([self._travellers[kind].every() for kind in kinds], any_one=True)
