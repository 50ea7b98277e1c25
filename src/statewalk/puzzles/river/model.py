"""The river puzzle: everyone must reach the other bank, perhaps by way of an island."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import compress
from operator import add, le, sub
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from statewalk.puzzles.costs import MOVES, CostUnit
from statewalk.puzzles.handwriting import as_data
from statewalk.puzzles.model import PuzzleModel, ShuffledPuzzle, not_a_state, unknown_move
from statewalk.puzzles.river import generator, notation, rules
from statewalk.puzzles.river.codes import code_for, river_identity, short_code
from statewalk.puzzles.river.heuristic import CrossingsLeft
from statewalk.puzzles.river.rules import (
    ISLAND,
    LEFT,
    PLACE_NAMES,
    RIGHT,
    Group,
    RiverState,
    SafetyRule,
    Trouble,
)
from statewalk.puzzles.river.spec import (
    ISLANDS,
    RiverSpec,
    check_choice,
    check_scenery,
    check_travellers,
    find_name,
)
from statewalk.puzzles.river.travellers import Traveller
from statewalk.puzzles.river.words import RiverWords
from statewalk.puzzles.shorthand import Shorthand
from statewalk.search.options import Options
from statewalk.search.puzzle import Attempt, NamedHeuristic, Successor, consistent_heuristic
from statewalk.search.result import Path
from statewalk.search.run import Search
from statewalk.support.errors import IllegalMove, StatewalkError, located
from statewalk.support.i18n import N_, _, ngettext, pgettext, sentence
from statewalk.support.work import Work

_MOST_UNPACKED_NAMES = 8  # with more names a bank is bytes, which take less memory than a tuple
MINUTES = CostUnit(
    N_("Minutes"),
    lambda: pgettext("won on", "minutes"),
    lambda n: ngettext("{count:,} minute", "{count:,} minutes", n),
)


class _Crossing(NamedTuple):
    load: Group
    landing: int
    time: int
    tally: int  # of the load
    is_safe_aboard: bool
    passes_island: bool  # and the crew must be fit to land there


class RiverPuzzle(PuzzleModel):
    kind = "river"
    has_refusals = True
    most_shuffle_moves = generator.ALL_MOVES[-1]
    spec: RiverSpec

    def __init__(self, spec: RiverSpec) -> None:
        check_travellers(spec)
        check_scenery(spec.scenery)
        if spec.island:
            check_choice("island", spec.island, ISLANDS)
        self.spec = spec
        self.scenery, self.island = spec.scenery, spec.island
        self.places = (LEFT, ISLAND, RIGHT) if self.island else (LEFT, RIGHT)  # from left to right
        self.travellers = tuple(Traveller.from_spec(traveller) for traveller in spec.travellers)
        self.is_two_way = any(who.starts_right for who in self.travellers)
        self._pack = bytes if len(self.travellers) > _MOST_UNPACKED_NAMES else tuple
        self.everyone: Group = tuple(traveller.count for traveller in self.travellers)
        empty = [[0] * len(self.everyone)] if self.island else []
        self.start = self._state(
            [[who.count * (not who.starts_right) for who in self.travellers], *empty], LEFT
        )
        self._goal = self._state([self.bank(self.start, RIGHT), *empty], RIGHT)
        # If a rower ends on the left bank then so may the boat, and that is a second goal state.
        if not any(who.rows and who.starts_right for who in self.travellers):
            self.goal_state = self._goal
        self.unit_costs = all(traveller.time == 1 for traveller in self.travellers)
        self.cost_unit = MOVES if self.unit_costs else MINUTES
        self._words = RiverWords(spec, self.travellers)
        self.rules = self._read_rules()
        self._book = rules.RuleBook(self.rules, [who.value for who in self.travellers])
        if trouble := self._trouble_ashore(self.start):
            message = _("The start already breaks a rule. {reason}")
            raise StatewalkError(message.format(reason=self._words.trouble(trouble)))

        self._loads = rules.boat_loads(spec.boat, self.travellers)
        self.largest_load = sum(self._loads[-1]) if self._loads else 1
        self._whole_tally = self._book.tally(self.everyone)

    def _state(self, groups: Sequence[Group], boat: int) -> RiverState:
        """`groups` is who is on the left bank, and who is on the island if there is one."""
        left = self._pack(groups[0])
        return (left, boat, self._pack(groups[1])) if self.island else (left, boat)

    @cached_property
    def _crossings(self) -> dict[int, dict[str, _Crossing]]:
        """The moves from each place, in their order."""
        crossings: dict[int, dict[str, _Crossing]] = {place: {} for place in self.places}
        routes = [(origin, landing) for origin in self.places for landing in self.landings(origin)]
        for load in self._loads:
            time, tally = self._time_of(load), self._book.tally(load)
            is_safe = not self._book.broken_by(tally, in_boat=True)
            for origin, landing in routes:
                crossing = _Crossing(load, landing, time, tally, is_safe, self._must_pass(origin, landing))
                crossings[origin][self.move_for(load, landing)] = crossing
        return crossings

    def _read_rules(self) -> tuple[SafetyRule, ...]:
        read, kind_of = [], cache(partial(find_name, names=[who.name for who in self.travellers]))
        for number, rule in enumerate(self.spec.rules, 1):
            with located(f"rules #{number}"):
                read.append(SafetyRule.from_spec(rule, self.travellers, kind_of))
        return tuple(dict.fromkeys(read))

    @cached_property
    def valued_kinds(self) -> list[int]:
        """The travellers whose value some rule adds up."""
        return sorted({kind for rule in self.rules if rule.by_value for kind in rule.keep + rule.others})

    # The rules

    def is_goal(self, state: RiverState) -> bool:
        own = self.from_plain(state)
        return own[0] == self._goal[0] and own[2:] == self._goal[2:]

    def landings(self, origin: int) -> tuple[int, ...]:
        """Where the boat may go from a place, from left to right."""
        if self.island == "required" and origin != ISLAND:
            return (ISLAND,)
        return tuple(place for place in self.places if place != origin)

    def _must_pass(self, origin: int, landing: int) -> bool:
        return self.island == "pass-if-safe" and ISLAND not in (origin, landing)

    def successors(self, state: RiverState) -> list[Successor]:
        if type(state) is not tuple:
            return self.plain_successors(state)
        return [
            (move, self.after_crossing(state, crossing.load, crossing.landing), crossing.time)
            for move, crossing, is_safe in self._possible_crossings(state)
            if is_safe
        ]

    def step(self, state: RiverState, move: str) -> tuple[RiverState, int]:
        state = self.from_plain(state)
        crossing = self._crossings[state[1]].get(move)
        is_there = crossing and all(map(le, crossing.load, self.bank(state, state[1])))
        if crossing and is_there and self._is_safe(self._tallies(state), state[1], crossing):
            return self.after_crossing(state, crossing.load, crossing.landing), crossing.time
        raise IllegalMove(self.objection(state, move))

    def attempts(self, state: RiverState) -> list[Attempt]:
        attempts = []
        for move, (load, landing, time, *_rest), is_safe in self._possible_crossings(state):
            trouble = None if is_safe else self._trouble_crossing(state, load, landing)
            objection = self._words.trouble(trouble) if trouble else ""
            attempts.append(Attempt(move, self.after_crossing(state, load, landing), time, objection))
        return attempts

    def refusal_count(self, state: RiverState) -> int:
        return sum(not is_safe for _move, _crossing, is_safe in self._possible_crossings(state))

    def _possible_crossings(self, state: RiverState) -> Iterator[tuple[str, _Crossing, bool]]:
        origin = state[1]
        bank, tallies = self.bank(state, origin), self._tallies(state)
        for move, crossing in self._crossings[origin].items():
            if all(map(le, crossing.load, bank)):
                yield move, crossing, self._is_safe(tallies, origin, crossing)

    def _tallies(self, state: RiverState) -> tuple[int, int, int]:
        """By place."""
        left, island = self._book.tally(state[0]), self._book.tally(state[2]) if len(state) == 3 else 0
        return left, self._whole_tally - left - island, island

    def _is_safe(self, tallies: Sequence[int], origin: int, crossing: _Crossing) -> bool:
        broken_by, aboard = self._book.broken_by, crossing.tally
        return crossing.is_safe_aboard and not (
            broken_by(tallies[origin] - aboard)
            or broken_by(tallies[crossing.landing] + aboard)
            or (crossing.passes_island and broken_by(tallies[ISLAND] + aboard))
        )

    def bank(self, state: RiverState, place: int) -> Group:
        """Who is on a bank, or on the island."""
        if place == LEFT:
            return tuple(state[0])
        rest = map(sub, self.everyone, state[0])
        if len(state) == 2:
            return tuple(rest)
        return tuple(state[2] if place == ISLAND else map(sub, rest, state[2]))

    def after_crossing(self, state: RiverState, load: Group, landing: int) -> RiverState:
        """Where a load would take the puzzle, whatever the rules say."""
        origin, left = state[1], state[0]
        if LEFT in (origin, landing):
            left = self._pack(map(sub if origin == LEFT else add, left, load))
        if len(state) == 2:
            return left, landing
        if ISLAND in (origin, landing):
            return left, landing, self._pack(map(sub if origin == ISLAND else add, state[2], load))
        return left, landing, state[2]

    def move_for(self, load: Group, landing: int) -> str:
        """`farmer+goat`; or with an island, `farmer+goat>right`."""
        aboard = compress(zip(self.travellers, load, strict=True), load)
        names = "+".join([who.name for who, count in aboard for _n in range(count)])
        return f"{names}>{PLACE_NAMES[landing]}" if self.island else names

    def load_of(self, move: str) -> Group:
        aboard = Counter((move.rpartition(">")[0] if self.island else move).split("+"))
        return tuple(aboard[traveller.name] for traveller in self.travellers)

    def landing_of(self, state: RiverState, move: str) -> int:
        name = move.rpartition(">")[2]
        if self.island and name in PLACE_NAMES:
            return PLACE_NAMES.index(name)
        return LEFT if state[1] == RIGHT else RIGHT

    def only_rower(self, state: RiverState) -> int | None:
        """The one traveller at the boat's place who can row, and so is part of every move from here."""
        bank = self.bank(state, state[1])
        rowers = [kind for kind, who in enumerate(self.travellers) if who.rows and bank[kind]]
        return rowers[0] if sum(bank[kind] for kind in rowers) == 1 and not self.is_goal(state) else None

    def overload(self, load: Group) -> str | None:
        """Why these travellers cannot all be aboard at once, if they cannot."""
        fits = rules.has_seats(self.spec.boat, load) and rules.floats(self.spec.boat, self.travellers, load)
        return None if fits else _("That is too much. {capacity}").format(capacity=self._words.capacity())

    def trouble(self, state: RiverState, move: str) -> Trouble | None:
        """The rule that a crossing would break. None too if the load could not even leave."""
        load, landing = self.load_of(move), self.landing_of(state, move)
        if self._why_cannot_leave(state, load, landing):
            return None
        return self._trouble_crossing(state, load, landing)

    def objection(self, state: RiverState, move: str) -> str:
        load, landing = self.load_of(move), self.landing_of(state, move)
        if self.move_for(load, landing) != move:
            return unknown_move(move)
        trouble = self.trouble(state, move)
        return self._words.trouble(trouble) if trouble else self._why_cannot_leave(state, load, landing) or ""

    def _why_cannot_leave(self, state: RiverState, load: Group, landing: int) -> str | None:
        if landing == state[1]:
            return _("They are {place} already.").format(place=self._words.at(landing))
        if landing not in self.landings(state[1]):
            return self._words.island()
        if not all(map(le, load, self.bank(state, state[1]))):
            return _("Not all of them are on this side.")
        if not any(count and who.rows for who, count in zip(self.travellers, load, strict=True)):
            return self._words.rowers()
        return self.overload(load)

    def _trouble_crossing(self, state: RiverState, load: Group, landing: int) -> Trouble | None:
        after = self.after_crossing(state, load, landing)
        trouble = self._trouble_in(load, None) or self._trouble_ashore(after)
        if trouble is None and self._must_pass(state[1], landing):
            trouble = self._trouble_ashore(self.after_crossing(state, load, ISLAND))
            return trouble._replace(in_passing=True) if trouble else None
        return trouble

    def _trouble_in(self, group: Group, place: int | None) -> Trouble | None:
        return rules.find_trouble(self._book, self.travellers, group, place)

    def _trouble_ashore(self, state: RiverState) -> Trouble | None:
        troubles = (self._trouble_in(self.bank(state, place), place) for place in self.places)
        return next(filter(None, troubles), None)

    def _time_of(self, group: Group) -> int:
        return max((who.time for who in compress(self.travellers, group)), default=0)

    def heuristics(self) -> dict[str, NamedHeuristic]:
        estimate = CrossingsLeft(self.travellers, self.largest_load, self.island)
        crossings = consistent_heuristic(_("Crossings left"), estimate.definition(), estimate)
        return {"crossings": crossings, **super().heuristics()}

    def why_no_backward_search(self) -> str:
        return _("Bidirectional search needs one goal state, and here the boat may end on either bank.")

    def repairing(self, limit: int) -> "Work[tuple[str, RiverPuzzle] | None]":
        for label, spec in self._repairs():
            with suppress(StatewalkError):  # a larger boat may pass the limit on loads
                puzzle = RiverPuzzle(spec)
                if (yield from Search(puzzle, Options("greedy", limit=limit), for_replay=False).run()).path:
                    return label, puzzle
        return None

    def made_unsolvable(self) -> "RiverPuzzle | None":
        boat = self.spec.boat
        with suppress(StatewalkError):  # a boat may have too few seats to lose one
            return RiverPuzzle(replace(self.spec, boat=replace(boat, seats=max(1, (boat.seats or 2) - 1))))
        return None

    def _repairs(self) -> Iterator[tuple[str, RiverSpec]]:
        """The smallest first."""
        spec, seats = self.spec, self.spec.boat.seats
        roomier = replace(spec, boat=replace(spec.boat, seats=seats + 1)) if seats else None
        if roomier:
            yield _("Make room for one more") if self.scenery == "bridge" else _("Add a seat"), roomier
        if not self.island:
            yield _("Add an island"), replace(spec, island="optional")
        if roomier and not self.island:
            yield _("Add a seat and an island"), replace(roomier, island="optional")

    # The words

    def default_title(self) -> str:
        titles = {"missionaries": _("Missionaries and cannibals"), "couples": _("Jealous couples")}
        usual = _("Bridge and torch") if self.scenery == "bridge" else _("River crossing")
        return titles.get(short_code(self.spec).partition(":")[0], usual)

    def aim(self) -> str:
        words = (
            _("Get everyone across. {capacity}")
            if self.unit_costs
            else _("Get everyone across in the least time. {capacity}")
        )
        return words.format(capacity=self._words.capacity())

    def rules_in_words(self) -> list[str]:
        lines = [self._words.rowers()]
        if self.is_two_way:
            lines.append(self._words.directions())
        if self.island:
            lines.append(self._words.island())
        if self.valued_kinds:
            lines.append(self._words.values(self.valued_kinds))
        if self.spec.boat.max_weight is not None:
            lines.append(self._words.weights())
        if not self.unit_costs:
            lines += [self._words.times(), _("A crossing takes as long as its slowest traveller.")]
        if self.rules and short_code(self.spec).startswith("couples"):
            return [*lines, _("No wife may be with another man unless her husband is there.")]
        return lines + [self._words.rule(rule) for rule in self.rules]

    def describe(self, state: RiverState, move: str) -> str:
        return self._words.crossing(self.load_of(move), self.landing_of(state, move))

    def report(self, state: RiverState, move: str) -> str:
        return self._words.crossing(self.load_of(move), self.landing_of(state, move), is_over=True)

    def move_label(self, state: RiverState, move: str) -> str:
        landing, group = self.landing_of(state, move), self._words.short_group(self.load_of(move))
        arrow = "→" if self.places.index(landing) > self.places.index(state[1]) else "←"
        if not self.island:
            return f"{arrow} {group}"
        names = {LEFT: pgettext("bank", "left"), RIGHT: pgettext("bank", "right"), ISLAND: _("island")}
        return f"{arrow} {names[landing]}: {group}"

    def two_way_label(self, state: RiverState, move: str, child: RiverState, back: str) -> str:
        return self._words.short_group(self.load_of(move))

    def shorthand(self) -> Shorthand:
        return Shorthand(
            [who.label for who in self.travellers],
            places=lambda state: tuple(tuple(self.bank(state, place)) for place in self.places),
            boat=lambda state: self.places.index(state[1]),
            load=self.load_of,
            rows_meaning=_("above: the torch is on the left")
            if self.scenery == "bridge"
            else _("above: the boat is on the left"),
        )

    def nudge(self, way: Path) -> str:
        if self.island or self.is_two_way:
            # Someone who only rows back leaves a place much as it was, so look at the next full load.
            ahead = way.states[3 if way.length > 3 and sum(self.load_of(way.moves[1])) == 1 else 2]
            group, place = self._words.group(self.bank(ahead, ahead[1])), self._words.at(ahead[1])
            return _("Next, aim to have just {group} {place}.").format(group=group, place=place)
        landing = 3 if way.states[0][1] == LEFT else 2  # the first on the far side after the next move
        if sum(self.load_of(way.moves[landing - 2])) > 1:
            return _("Soon more than one must come back together.")
        across = self._words.group(self.bank(way.states[landing if landing < way.length else 2], RIGHT))
        return _("Next, aim to have just {group} on the far side.").format(group=across) if across else ""

    def hint_piece(self, state: RiverState, move: str) -> str:
        who = self.travellers[self.hinted_traveller(move)]
        words = (
            _("{traveller} should cross next.")
            if who.count == 1
            else _("At least {traveller} should cross next.")
        )
        return sentence(words.format(traveller=who.some(1)))

    def hinted_traveller(self, move: str) -> int:
        """The traveller to point at. A passenger is a better hint than a rower, who may be in every move."""
        aboard = [kind for kind, count in enumerate(self.load_of(move)) if count]
        return min(reversed(aboard), key=lambda kind: self.travellers[kind].rows)

    def state_text(self, state: RiverState) -> str:
        groups = [self._words.short_group(self.bank(state, place)) or "–" for place in self.places]
        return notation.long_text(groups, state[1])

    def spoken_text(self, state: RiverState) -> str:
        return self._words.position({place: self.bank(state, place) for place in self.places}, state[1])

    def short_text(self, state: RiverState) -> str:
        return notation.short_text(state)

    def notation(self) -> str:
        return self._words.notation(self.short_text(self.start))

    def written_state(self, text: str) -> RiverState | None:
        if isinstance(plain := as_data(text), dict):
            with suppress(StatewalkError):
                return self.from_plain(plain)
        found = notation.read(text, self.travellers, bool(self.island))
        return self._state(*found) if found and self._has_enough_for(found[0]) else None

    def _has_enough_for(self, groups: Sequence[Group]) -> bool:
        return all(map(le, map(sum, zip(*groups, strict=True)), self.everyone))

    def move_order(self) -> str:
        words = _("Smaller loads first, and equal ones in this order: {names}. Only legal moves count.")
        order = words.format(names=", ".join(who.name for who in self.travellers))
        if self.island:
            return _("{order} Each load tries its landings from left to right.").format(order=order)
        return order

    def plain(self, state: RiverState) -> dict[str, Any]:
        tables = {
            PLACE_NAMES[place]: {
                who.name: count
                for who, count in zip(self.travellers, self.bank(state, place), strict=True)
                if count
            }
            for place in self.places
        }
        return {**tables, "boat": PLACE_NAMES[state[1]]}

    def from_plain(self, plain: Any) -> RiverState:
        if type(plain) is tuple:
            return plain
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            tables = [plain[PLACE_NAMES[place]] for place in self.places[:-1]]
            groups = [[table.get(who.name, 0) for who in self.travellers] for table in tables]
            all_known = list(map(sum, groups)) == [sum(table.values()) for table in tables]
            boat = PLACE_NAMES.index(plain["boat"])
            if (
                all_known
                and self._has_enough_for(groups)
                and min(map(min, groups)) >= 0
                and boat in self.places
            ):
                return self._state(groups, boat)
        raise not_a_state(plain)

    def code(self) -> str:
        return code_for(self.spec)

    def rules_key(self) -> str:
        return self._rules_key

    @cached_property
    def _rules_key(self) -> str:
        return river_identity(self.spec)

    # New rivers

    def shuffle_moves(self, level: str) -> range:
        return generator.LEVEL_MOVES[level]

    def making_shuffled(self, moves: int, random: Random) -> Work[ShuffledPuzzle]:
        river = yield from generator.generating(moves, RiverPuzzle, random)
        return ShuffledPuzzle(river, _("Distance from the goal: exactly {moves}.").format(moves=moves))

    def making_random(self, random: Random) -> Work[ShuffledPuzzle]:
        return self.making_shuffled(random.choice(generator.ALL_MOVES), random)

    def variants(self, count: int, expansions: int, random: Random) -> Iterator[PuzzleModel]:
        return generator.other_rivers(self.spec, count, RiverPuzzle, random)
