"""Islands, far-bank starts and every kind of rule, against known answers and a plain search."""

import heapq
import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, count
from pathlib import Path
from random import Random

import pytest

from statewalk import IllegalMove, StatewalkError, load, solve
from statewalk.puzzles.files import from_table, identity
from statewalk.support.work import finish

KNOWN = Path(__file__).parent / "known"


def known(name):
    return load(KNOWN / f"{name}.toml")


@pytest.mark.parametrize(
    ("name", "best", "solutions"),
    [
        ("couples-island", 16, 677_376),
        ("couples-island-required", 26, 1_259_712),
        ("couples-island-dudeney", 17, 43_200),  # Dudeney, Amusements in Mathematics, no. 376
        ("missionaries-island", 26, 19_536),  # this and the next two: junichimorii/river-crossing-fantasy
        ("boat-only", 5, 1),
        ("margin", 13, 1),
        ("never-alone", 15, 4),  # this and the rest: FlorinTulba/RiverCrossing
        ("company", 13, 8),
        ("swap-banks", 7, 1),
        ("bags", 13, 8),
    ],
)
def test_known_answers(name, best, solutions):
    result = solve(known(name), all_solutions=True)
    assert (result.cost, result.solution_count, result.optimal) == (best, solutions, True)


class PlainRiver:
    """The manual's rules, word for word. A state is each person's place, and the boat's."""

    def __init__(self, table):
        self.table = table
        self.people = [who for who in table["travellers"] for _ in range(who["count"])]
        self.start = tuple(who["start"] for who in self.people), "left"
        self.goal = tuple("left" if who["start"] == "right" else "right" for who in self.people)
        self.places = ["left", "island", "right"] if "island" in table else ["left", "right"]

    def breaks(self, rule, group, where):
        def named(*keys):
            return [who for who in group for key in keys if who["name"] in rule.get(key, [])]

        def size(some):
            return sum(Fraction(str(who["value"])) for who in some) if "by" in rule else len(some)

        kept, others = named("keep"), named("away_from", "not_outnumbered_by", "with")
        if rule.get("where", where) != where or named("unless") or not kept:
            return False
        if "not_outnumbered_by" in rule:
            return bool(others) and size(kept) - size(others) < Fraction(str(rule["margin"]))
        return len(group) == 1 if "never_alone" in rule else bool(others) == ("away_from" in rule)

    def is_safe(self, group, where):
        return not any(self.breaks(rule, group, where) for rule in self.table["rules"])

    def at(self, places, place):
        return [who for who, where in zip(self.people, places, strict=True) if where == place]

    def all_safe(self, places):
        return all(self.is_safe(self.at(places, place), "banks") for place in self.places)

    def moves(self, state):
        (places, boat), limits, island = state, self.table["boat"], self.table.get("island")
        here = [number for number, place in enumerate(places) if place == boat]
        for chosen in (some for size in range(limits["seats"]) for some in combinations(here, size + 1)):
            crew = [self.people[number] for number in chosen]
            floats = sum(who["weight"] for who in crew) <= limits.get("max_weight", 99)
            if not (floats and any(who["rows"] for who in crew) and self.is_safe(crew, "boat")):
                continue
            for landing in self.places:
                after = tuple(landing if number in chosen else place for number, place in enumerate(places))
                may_pass = island != "required" and (
                    island != "pass-if-safe" or self.is_safe(self.at(places, "island") + crew, "banks")
                )
                if landing != boat and self.all_safe(after) and (may_pass or "island" in (boat, landing)):
                    move = "+".join(who["name"] for who in crew) + (f">{landing}" if island else "")
                    yield move, (after, landing), max(who["time"] for who in crew)

    def as_json(self, state):
        groups = {place: Counter(who["name"] for who in self.at(state[0], place)) for place in self.places}
        return {**groups, "boat": state[1]}

    def costs(self):
        """From the start to every state, by Dijkstra's algorithm."""
        found, order = {}, count()
        waiting = [(0, next(order), self.start)]
        while waiting:
            cost, _, state = heapq.heappop(waiting)
            if state not in found:
                found[state] = cost
                for _move, child, time in self.moves(state):
                    heapq.heappush(waiting, (cost + time, next(order), child))
        return found


def random_table(random):
    names, is_timed = ["a", "b B", "c>", "d_/é"][: random.randint(3, 4)], random.random() < 0.3
    travellers = [
        {
            "name": name,
            "count": random.choice([1, 2]) if name == "a" else 1,
            "rows": random.random() < 0.8,
            "weight": random.randint(0, 2),
            "time": random.randint(1, 4) if is_timed else 1,
            "start": "right" if random.random() < 0.2 else "left",
            "value": random.choice([0, 0.1, 0.2, 0.3, 1, 5, -1]),
        }
        for name in names
    ]
    rules = []
    for _ in range(random.randint(1, 2)):
        guard, *others = random.sample(names, len(names))
        cut = random.randrange(1, len(others))
        kind = random.choice(["away_from", "not_outnumbered_by", "not_outnumbered_by", "with", "never_alone"])
        rule = {"keep": others[:cut], kind: kind == "never_alone" or others[cut:]}
        if kind == "not_outnumbered_by":
            rule |= {"margin": random.choice([0, 0, 1, -1, 0.1])} | random.choice([{}, {"by": "value"}])
        rule |= random.choice([{}, {"where": "boat"}, {"where": "banks"}])
        rules.append(rule | random.choice([{}, {"unless": [guard]}]))
    boat = {"seats": random.randint(2, 3)} | random.choice([{}, {"max_weight": 3}])
    island = random.choice([{}, *({"island": form} for form in ("optional", "required", "pass-if-safe"))])
    return {"kind": "river", "boat": boat, "travellers": travellers, "rules": rules, **island}


def compare(table):
    """Gives whether the river has a solution, or None if its start breaks a rule."""
    plain = PlainRiver(table)
    if not plain.all_safe(plain.start[0]):
        with pytest.raises(StatewalkError, match="start already breaks"):
            from_table(table)
        return None
    puzzle, costs = from_table(table), plain.costs()
    h = puzzle.heuristics()["crossings"]
    for state in costs:
        own, is_goal = puzzle.from_plain(plain.as_json(state)), state[0] == plain.goal
        children = {move: (puzzle.plain(child), time) for move, child, time in puzzle.successors(own)}
        assert children == {move: (plain.as_json(child), time) for move, child, time in plain.moves(state)}
        assert puzzle.is_goal(own) == is_goal
        assert not is_goal or (h(own) == 0 and puzzle.goal_state in (None, own))
        assert all(h(own) <= time + h(child) for _move, child, time in puzzle.successors(own))
    for state in list(costs)[::7]:
        own = puzzle.from_plain(plain.as_json(state))
        texts = (puzzle.short_text(own), puzzle.state_text(own), json.dumps(puzzle.state_json(own)))
        assert [puzzle.read_state(text) for text in texts] == [own] * 3
        for move, child, time, objection in puzzle.attempts(own):
            assert puzzle.objection(own, move) == objection
            assert objection or puzzle.step(own, move) == (child, time)
    best = min((cost for state, cost in costs.items() if state[0] == plain.goal), default=None)
    assert solve(puzzle).cost == best
    if puzzle.goal_state and puzzle.unit_costs:
        assert solve(puzzle, "bidirectional").cost == best
    assert load(puzzle.code()).spec == puzzle.spec
    return best is not None


def test_random_rivers_agree_with_a_plain_search():
    outcomes = Counter(compare(random_table(Random(seed))) for seed in range(100))
    assert min(outcomes[True], outcomes[False], outcomes[None]) >= 5


@pytest.mark.parametrize(
    ("name", "moves", "objection"),
    [
        ("boat-only", ["human+elf"], "The elf would be with one human in the boat."),
        ("never-alone", ["chicken", "chicken", "mouse"], "The mouse would be all alone on the right bank."),
        ("company", ["pawn A", "pawn A", "queen A", "pawn A"], "Not all of them are on this side."),
        ("company", ["king A+pawn B"], "King A would be in the boat without queen A or pawn A."),
        (
            "margin",
            ["villager+werewolf"],
            "would not lead the werewolf by one in the boat: it would be one to",
        ),
        ("bags", ["owner of 3"], "would be worth more than .* on the left bank, 16 to 13."),
        ("missionaries-island", ["cannibal>right"], "Every crossing must start or end at the island."),
        ("missionaries-island", ["cannibal>left"], "They are on the left bank already."),
        ("missionaries-island", ["cannibal"], "“cannibal” is not a move"),
        (
            "couples-island-dudeney",
            ["wife A+wife B>island", "wife B>left", "husband B+wife B>right"],
            "Wife A would be with husband B on the island",
        ),
    ],
)
def test_objections(name, moves, objection):
    with pytest.raises(IllegalMove, match=objection):
        known(name).replay(moves)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("boat-only", "In the boat, keep the elf away from the humans."),
        ("never-alone", "On either bank, never leave the mouse all alone."),
        ("company", "King A must always be with queen A or pawn A."),
        ("margin", "Where they meet, the villagers must outnumber the werewolf by at least one."),
        (
            "swap-banks",
            "The merchant chief and the merchants start on the right bank, and must reach the left.",
        ),
        ("missionaries-island", "Every crossing must start or end at the island."),
    ],
)
def test_rules_in_words(name, line):
    assert line in known(name).rules_in_words()


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("river:a,b:island=yes", "island cannot be “yes”"),
        ("river:a/start=middle", "start cannot be “middle”"),
        ("river:a/value=nan", "value must be from"),
        ("river:a/colour=red", "no key called “colour”"),
        ("river:a/count=2/count=3", "given twice"),
        ("river:a,b:rules=a/with=b/where=sky", "where cannot be “sky”"),
        ("river:a,b:rules=a/with=b/margin=1", "Only a rule with not_outnumbered_by"),
        ("river:a,b:rules=a/with=b/never_alone=yes", "needs keep, and one of"),
    ],
)
def test_a_wrong_key_is_named(code, problem):
    with pytest.raises(StatewalkError, match=problem):
        load(code)


def test_codes():
    assert known("missionaries-island").code() == "missionaries:4,4:island=required"
    assert load("ＣＯＵＰＬＥＳ：４：ISLAND=Optional").code() == "couples:4:island=optional"
    assert load("River: Ann, old Bob/ROWS=No").code() == "river:Ann,old_Bob/rows=no:seats=2"


def test_defaults_and_unused_values_leave_the_identity_alone():
    usual = identity(load("river:a,b:rules=a/not_outnumbered_by=b"))
    assert identity(load("river:a/start=Left/value=4,b:rules=a/not_outnumbered_by=b/margin=0.0")) == usual
    for more in ("/where=boat", "/margin=-1", "/by=value", ":island=optional"):
        assert identity(load(f"river:a,b:rules=a/not_outnumbered_by=b{more}")) != usual


@pytest.mark.parametrize(
    ("code", "label"),
    [
        ("missionaries:4,4", "Add a seat"),
        ("missionaries:6,6:boat=2", "Add an island"),
        ("missionaries:6,6:boat=1", "Add a seat and an island"),
        ("river:stone/rows=no", None),
    ],
)
def test_the_smallest_repair(code, label):
    repair = finish(load(code).repairing(100_000))
    assert (repair and repair[0]) == label
    assert repair is None or solve(repair[1]).moves


def test_a_rule_says_that_any_one_of_several_guards_will_do():
    travellers = [{"name": "hiker", "count": 2}, {"name": "goat"}, {"name": "wolf"}]
    rules = [{"keep": "goat", "away_from": "wolf", "unless": "hiker"}, {"keep": "wolf", "with": "hiker"}]
    table = {"format": 1, "kind": "river", "boat": {"seats": 2}, "travellers": travellers, "rules": rules}
    assert from_table(table).rules_in_words()[1:] == [
        "Keep the goat away from the wolf, unless at least one hiker is there.",
        "The wolf must always be with at least one hiker.",
    ]


def test_the_rules_of_a_bridge_give_everyones_time():
    assert load("bridge-and-torch").rules_in_words()[1] == (
        "In minutes, the runner takes 1, the hiker takes 2, the walker takes 5 and the elder takes 10."
    )
