"""The jug puzzle: measure water with vessels that have no marks to go by."""

from collections.abc import Iterator
from itertools import permutations
from math import ceil, gcd
from operator import le
from random import Random
from typing import Literal, NamedTuple, cast

from statewalk.puzzles.costs import MOVES, CostUnit
from statewalk.puzzles.handwriting import numbers, parts, tuple_text
from statewalk.puzzles.jugs.goals import Amounts, Goal, InAnyJug, InEachJug, InTotal, litres
from statewalk.puzzles.jugs.map_plans import lattice, triangle
from statewalk.puzzles.jugs.spec import JugsSpec, code_for, tidied
from statewalk.puzzles.jugs.variants import other_jugs
from statewalk.puzzles.model import MapPlan, PuzzleModel, ShuffledPuzzle, unknown_move
from statewalk.search.options import Options
from statewalk.search.puzzle import NamedHeuristic, Successor, consistent_heuristic
from statewalk.search.result import Path
from statewalk.search.run import Search
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import N_, _, listed, ngettext, pgettext, sentence
from statewalk.support.work import Progress, Work

__all__ = ["Amounts", "JugMove", "JugsPuzzle"]

_SHUFFLE_TRIES = 20_000
LITRES = CostUnit(
    N_("Litres"),
    lambda: pgettext("won on", "litres"),
    lambda n: ngettext("{count:,} litre", "{count:,} litres", n),
)


class JugMove(NamedTuple):
    """Water goes from `source` to `target`: jugs numbered from 0, or None for the tap and the drain."""

    source: int | None
    target: int | None

    @property
    def action(self) -> Literal["fill", "empty", "pour"]:
        return "fill" if self.source is None else "empty" if self.target is None else "pour"

    @property
    def jug(self) -> int:
        """The jug in hand."""
        return next(jug for jug in self if jug is not None)

    def __str__(self) -> str:
        return " ".join([self.action, *(str(jug + 1) for jug in self if jug is not None)])


class JugsPuzzle(PuzzleModel):
    kind = "jugs"
    spec: JugsSpec
    most_shuffle_moves = 24

    def __init__(self, spec: JugsSpec) -> None:
        self._start_is_assumed = spec.start is None
        self.spec = spec = tidied(spec)
        self.capacities = cast(Amounts, spec.capacities)
        self.start = spec.start or (0,) * len(self.capacities)
        self.has_tap = bool(spec.tap)
        self.unit_costs = spec.cost == "moves"
        self.counts_every_litre = spec.cost == "poured"
        self.cost_unit = MOVES if self.unit_costs else LITRES
        if spec.cost == "water" and not self.has_tap:
            self.notes = (
                _("With no tap, cost=water is always 0. To count the litres that move, use cost=poured."),
            )
        self.goal: Goal
        if isinstance(spec.goal, tuple):
            self.goal = InEachJug(tuple(amount if isinstance(amount, int) else None for amount in spec.goal))
        else:
            self.goal = InAnyJug(spec.goal) if isinstance(spec.goal, int) else InTotal(spec.total or 0)

        jugs = range(len(self.capacities))
        every = [JugMove(None, jug) for jug in jugs] + [JugMove(jug, None) for jug in jugs]
        every += [JugMove(*pair) for pair in permutations(jugs, 2)]
        self.moves = {str(move): move for move in every}
        self._allowed = [(str(move), *move) for move in every if self.has_tap or move.action == "pour"]

    # The rules

    def is_goal(self, state: Amounts) -> bool:
        return not self.goal.wrong_jugs(state)

    def flow(self, state: Amounts, source: int | None, target: int | None) -> int:
        """Water runs until its source is empty or its target is full."""
        if target is None:
            return 0 if source is None else state[source]
        room = self.capacities[target] - state[target]
        return room if source is None else min(room, state[source])

    def successors(self, state: Amounts) -> list[Successor]:
        found: list[Successor] = []
        for move, source, target in self._allowed:
            if water := self.flow(state, source, target):
                amounts = list(state)
                if source is not None:
                    amounts[source] -= water
                if target is not None:
                    amounts[target] += water
                cost = 1 if self.unit_costs else water if source is None or self.counts_every_litre else 0
                found.append((move, tuple(amounts), cost))
        return found

    def objection(self, state: Amounts, move: str) -> str:
        if move not in self.moves:
            return unknown_move(move)
        source, target = parsed = self.moves[move]
        if not self.has_tap and parsed.action != "pour":
            return _("There is no tap and no drain here: you can only pour.")
        if target is None or (source is not None and not state[source]):
            return sentence(_("{jug} is empty.").format(jug=self.jug_name(source)))
        return sentence(_("{jug} is already full.").format(jug=self.jug_name(target)))

    def heuristics(self) -> dict[str, NamedHeuristic]:
        goal, needed = self.goal, sum(self.goal.quantities())
        if self.unit_costs:  # a move changes at most two jugs
            name, title = "wrong-jugs", _("Wrong jugs")
            words = _("Half the number of jugs that must change, rounded up.")
            h = consistent_heuristic(title, words, lambda state: ceil(goal.wrong_jugs(state) / 2))
        elif self.counts_every_litre:
            name, title = "litres-off", _("Litres off")
            words = _("The least water that has to move, if any amount could be poured.")
            h = consistent_heuristic(title, words, goal.litres_off)
        else:
            name, title = "shortfall", _("Water lacking")
            words = _("The water that the goal needs, less what is in the jugs, and at least 0.")
            h = consistent_heuristic(title, words, lambda state: max(0, needed - sum(state)))
        return {name: h, **super().heuristics()}

    def student_goal(self) -> object:
        return self.goal.amounts if isinstance(self.goal, InEachJug) else sum(self.goal.quantities())

    def why_no_backward_search(self) -> str:
        return _(
            "Bidirectional search must walk backwards from one goal, and a pour cannot always be undone."
        )

    def why_unsolvable(self) -> str | None:
        if overflow := self.goal.overflow(self.capacities):
            message = _("There is no solution: the goal needs {amount} where the capacity is only {room}.")
            return message.format(amount=litres(overflow[0]), room=litres(overflow[1]))
        # Every move adds or subtracts capacities and amounts, so their common divisor divides the results.
        divisor = gcd(*self.capacities, *self.start)
        for amount in self.goal.quantities():
            if amount % divisor:
                message = _(
                    "There is no solution: every amount that these jugs can measure is a multiple of "
                    "their common divisor, {divisor}, and {amount} is not."
                )
                return self.with_assumptions(message.format(divisor=divisor, amount=amount))
        needed, water = sum(self.goal.quantities()), sum(self.start)
        if not self.has_tap and (needed > water or (needed < water and self.goal.fixes_total())):
            message = _(
                "There is no solution: pouring keeps the total at {water}, and the goal needs {needed}."
            )
            return self.with_assumptions(message.format(water=litres(water), needed=litres(needed)))
        return None

    def with_assumptions(self, reason: str) -> str:
        if self.has_tap or not self._start_is_assumed or self.start != self.spec.start:
            return reason
        # The usual puzzle has its largest jug full. Where ours has too, show the form of the option.
        largest = self.capacities.index(max(self.capacities))
        example = (room * (jug == largest) for jug, room in enumerate(self.capacities))
        words = _(
            "{reason} No start was given, so the first jug was assumed to be full. "
            "To choose the start, add start=, as in start={example}."
        )
        return words.format(reason=reason, example=",".join(map(str, example)))

    # The words

    def jug_name(self, jug: int | None) -> str:
        if jug is None:
            return ""
        if self.capacities.count(self.capacities[jug]) > 1:
            return _("jug {number}").format(number=jug + 1)
        return _("the {capacity:,}-litre jug").format(capacity=self.capacities[jug])

    def default_title(self) -> str:
        sizes = listed([str(capacity) for capacity in self.capacities])
        return ngettext("A jug of {sizes}", "Jugs of {sizes}", len(self.capacities)).format(sizes=sizes)

    def aim(self) -> str:
        if not isinstance(self.goal, InEachJug) or self.goal.fixes_total() or not self.goal.quantities():
            return self.goal.in_words()
        wanted = [
            _("{amount} in {jug}").format(amount=litres(amount), jug=self.jug_name(jug))
            for jug, amount in enumerate(self.goal.amounts)
            if amount is not None
        ]
        return _("Leave {amounts}.").format(amounts=listed(wanted))

    def rules_in_words(self) -> list[str]:
        lines = [
            _("Fill a jug at the tap, or empty it down the drain.")
            if self.has_tap
            else _("There is no tap and no drain here: you can only pour."),
            _("A pour goes on until one jug is empty or the other is full."),
        ]
        if self.counts_every_litre:
            return [*lines, _("A move costs the litres that it moves.")]
        return lines if self.unit_costs else [*lines, _("Only the water drawn from the tap counts.")]

    def describe(self, state: Amounts, move: str) -> str:
        pour = _("Pour {water} from {source} into {target}.")
        return self._move_sentence(
            state, move, fill=_("Fill {target}."), empty=_("Empty {source}."), pour=pour
        )

    def report(self, state: Amounts, move: str) -> str:
        pour = _("Poured {water} from {source} into {target}.")
        return self._move_sentence(
            state, move, fill=_("Filled {target}."), empty=_("Emptied {source}."), pour=pour
        )

    def _move_sentence(self, state: Amounts, move: str, **by_action: str) -> str:
        parsed = self.moves[move]
        words = by_action[parsed.action]
        source, target = map(self.jug_name, parsed)
        return words.format(source=source, target=target, water=litres(self.flow(state, *parsed)))

    def move_label(self, state: Amounts, move: str) -> str:
        parsed = self.moves[move]
        words = {
            "fill": _("Fill {target}"),
            "empty": _("Empty {source}"),
            "pour": _("Pour {source} → {target}"),
        }
        distinct = len(set(self.capacities)) == len(self.capacities)
        source, target = (
            "" if jug is None else f"{self.capacities[jug]} L" if distinct else f"#{jug + 1}"
            for jug in parsed
        )
        return words[parsed.action].format(source=source, target=target)

    def two_way_label(self, state: Amounts, move: str, child: Amounts, back: str) -> str:
        if self.moves[move].action == "pour":
            return self.move_label(state, move).replace("→", "↔")
        return super().two_way_label(state, move, child, back)

    def map_plan(self) -> MapPlan | None:
        if len(self.capacities) == 2:
            return lattice(self.capacities, self.start, self.jug_name)
        return (
            triangle(self.capacities, self.start) if len(self.capacities) == 3 and not self.has_tap else None
        )

    def nudge(self, way: Path) -> str:
        at_hand = {0, *self.capacities, *way.states[0], *way.states[1], *self.goal.quantities()}
        for state in way.states[2:-1]:
            if new := set(state) - at_hand:
                return _("First find a way to measure {amount}.").format(amount=LITRES.text(min(new)))
        return super().nudge(way)

    def hint_piece(self, state: Amounts, move: str) -> str:
        return _("Pick up {jug}.").format(jug=self.jug_name(self.moves[move].jug))

    def state_text(self, state: Amounts) -> str:
        return f"({', '.join(map(str, state))})"

    def spoken_text(self, state: Amounts) -> str:
        def contents(jug: int) -> str:
            words = _("{jug} holds {water}.") if state[jug] else _("{jug} is empty.")
            return sentence(words.format(jug=self.jug_name(jug), water=litres(state[jug])))

        return " ".join(map(contents, range(len(state))))

    def short_text(self, state: Amounts) -> str:
        return tuple_text(state)

    def notation(self) -> str:
        words = _("Write the amount in each jug, where full jugs would be {full}. The start, #1, is {state}.")
        return words.format(full=self.short_text(self.capacities), state=self.short_text(self.start))

    def written_state(self, text: str) -> Amounts | None:
        amounts = numbers(word.removesuffix("l") for word in parts(text.replace("/", ",")) if word != "l")
        if amounts is None or len(amounts) != len(self.capacities):
            return None
        return amounts if all(map(le, amounts, self.capacities)) else None

    def move_order(self) -> str:
        return _(
            "Fill each jug, empty each jug, then pour, in order of source and then of target. "
            "A move that is not allowed or changes nothing is no move."
        )

    def code(self) -> str:
        return code_for(self.spec)

    def with_goal(self, goal: str) -> "JugsPuzzle":
        spec = self.spec
        start = None if self._start_is_assumed else spec.start
        return JugsPuzzle(JugsSpec(spec.capacities, start, goal, None, spec.tap, spec.cost))

    def variants(self, count: int, expansions: int, random: Random) -> Iterator["JugsPuzzle"]:
        return map(JugsPuzzle, other_jugs(self.spec, JugsPuzzle, count, expansions, random))

    def made_unsolvable(self) -> "JugsPuzzle":
        """Even jugs cannot measure an odd amount."""
        return JugsPuzzle(JugsSpec(tuple(2 * size for size in self.capacities), goal=1))

    def making_shuffled(self, moves: int, random: Random) -> Work[ShuffledPuzzle]:
        for tried in range(_SHUFFLE_TRIES):
            jugs = _random_jugs(moves, random)
            is_worth_solving = jugs.code() != self.code() and not jugs.why_unsolvable()
            if is_worth_solving and (yield from Search(jugs, Options("bfs")).run()).length == moves:
                return ShuffledPuzzle(jugs, _("Distance from the goal: exactly {moves}.").format(moves=moves))
            yield Progress(_("Shuffling"), tried)
        raise StatewalkError(_("No jug puzzle of {moves} was found.").format(moves=MOVES.text(moves)))


def _random_jugs(moves: int, random: Random) -> JugsPuzzle:
    larger, smaller = sorted(random.sample(range(2, 8 + moves), 2), reverse=True)
    # With two jugs, an amount in one jug takes an even number of moves; a total can take an odd one.
    if moves % 2 and moves > 1:
        return JugsPuzzle(JugsSpec((larger, smaller), total=random.randint(1, larger + smaller)))
    return JugsPuzzle(JugsSpec((larger, smaller), goal=random.randint(1, larger)))
