"""Makes new rivers, for Shuffle and for homework.

Few random rivers are any good: most have no solution, or rules that never get in the way. So a candidate is
changed one detail at a time, for as long as that brings it nearer to the wanted number of moves. It is kept
only if every rule changes the best solutions, and the rules together make the crossing longer. A hard river
must also need a setback: a move that looks like going backwards.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.river.casts import CASTS, Cast
from statewalk.puzzles.river.spec import Boat, Names, RiverRule, RiverSpec, TravellerSpec, each_name
from statewalk.search.options import Options
from statewalk.search.puzzle import Puzzle, State, Successor
from statewalk.search.run import Search
from statewalk.search.solutions import BestSolutions
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work, finish

Builder = Callable[[RiverSpec], PuzzleModel]

LEVEL_MOVES = {"easy": range(5, 8, 2), "medium": range(9, 12, 2), "hard": range(13, 16, 2)}
ALL_MOVES = range(5, 16, 2)  # the boat ends on the far bank, so the number is odd
_MOST_TRIES = 20_000
_REMEMBERED = 4_000  # verdicts on candidates, since a class set meets the same ones again and again
_TRIES_A_CAST = 40  # before it starts again from a new one
_MOST_RULES, _MOST_NAMES, _FEWEST_TRAVELLERS = 4, 6, 4
_MOST_SOLUTIONS = 100  # with more best solutions than this, almost any move will do
_LEAST_EXTRA_MOVES = 2  # that the rules must add


class _Candidate(NamedTuple):
    cast: Cast
    counts: tuple[int, ...]  # of each role
    optional_rules: frozenset[int]
    seats: int
    starts_right: str = ""  # the name of those who do
    island: str = ""


def generating(moves: int, build: Builder, random: Random) -> Work[PuzzleModel]:
    """A river whose best solutions take so many moves."""
    if moves not in ALL_MOVES:
        message = _("A new river takes an odd number of moves, from {least} to {most}.")
        raise StatewalkError(message.format(least=ALL_MOVES[0], most=ALL_MOVES[-1]))
    for tried, puzzle in enumerate(_candidates(moves, build, random)):
        if puzzle:
            return puzzle
        if tried == _MOST_TRIES:
            break
        yield Progress(_("Shuffling"), tried)
    raise StatewalkError(_("No river with that many moves was found. Try again, or try another number."))


def other_rivers(spec: RiverSpec, tries: int, build: Builder, random: Random) -> Iterator[PuzzleModel]:
    """For homework. A crossing against the clock gets other times, and any other gets small new rivers."""
    if any(who.time != 1 for who in spec.travellers):
        slowest = 2 * max(who.time for who in spec.travellers)
        for _try in range(tries):
            travellers = (replace(who, time=random.randint(1, slowest)) for who in spec.travellers)
            yield build(replace(spec.unworded(), travellers=tuple(travellers)))
        return
    for _try in range(tries // 10):
        river = finish(generating(random.choice((7, 7, 9)), build, random)).spec
        assert isinstance(river, RiverSpec)
        for _order in range(10):  # the travellers' order is the order of the moves, so each has its own trace
            shuffled = random.sample(river.travellers, len(river.travellers))
            yield build(replace(river, travellers=tuple(shuffled)))


def _candidates(moves: int, build: Builder, random: Random) -> Iterator[PuzzleModel | None]:
    """Yields each good river, and None for each try that is not good enough."""
    for _start in count():
        best, best_distance = _random_candidate(random), inf
        tried = set()
        for _try in range(_TRIES_A_CAST):
            candidate = _changed(best, moves, random)
            spec = _spec(candidate)
            is_new = spec not in tried and _has_right_size(spec, moves) and not _has_bystanders(spec)
            tried.add(spec)
            distance = abs(_fewest_moves(spec, build) - moves) if is_new else inf
            if distance <= best_distance:
                best, best_distance = candidate, distance
            river = _finished(spec, moves, build) if distance == 0 else None
            yield build(replace(river, scenery=random.choice(candidate.cast.sceneries))) if river else None


def _random_candidate(random: Random) -> _Candidate:
    cast = random.choice(CASTS)
    counts = tuple(random.choice(role.counts) for role in cast.roles)
    rules = frozenset(rule for rule in range(len(cast.optional_rules)) if random.random() < 0.2)
    return _Candidate(cast, counts, rules, random.choice((2, 2, 3)))


def _changed(candidate: _Candidate, moves: int, random: Random) -> _Candidate:
    """With one detail chosen anew. An easy river gets no island, and nobody on the far bank."""
    cast, is_easy = candidate.cast, moves in LEVEL_MOVES["easy"]
    weights = (10, 6, 1, 0 if is_easy else 2, 0 if is_easy else 0.6)
    match random.choices(("count", "rule", "seats", "start", "island"), weights)[0]:
        case "count":
            counts, role = list(candidate.counts), random.randrange(len(cast.roles))
            counts[role] = random.choice(cast.roles[role].counts)
            return candidate._replace(counts=tuple(counts))
        case "rule":
            rule = random.randrange(len(cast.optional_rules))
            return candidate._replace(optional_rules=candidate.optional_rules ^ {rule})
        case "seats":
            return candidate._replace(seats=5 - candidate.seats)
        case "start":
            names = [role.name for role in cast.roles if role.may_start_right]
            return candidate._replace(starts_right="" if candidate.starts_right else random.choice(names))
    return candidate._replace(island="" if candidate.island else "optional")


def _spec(candidate: _Candidate) -> RiverSpec:
    cast = candidate.cast
    travellers = tuple(
        TravellerSpec(
            role.name, number, role.rows, start="right" if role.name == candidate.starts_right else "left"
        )
        for role, number in zip(cast.roles, candidate.counts, strict=True)
        if number
    )
    names = {who.name for who in travellers}
    chosen = (*cast.natural_rules, *(cast.optional_rules[rule] for rule in sorted(candidate.optional_rules)))
    rules = tuple(filter(None, (_rule_among(rule, names) for rule in chosen)))
    return RiverSpec(Boat(seats=candidate.seats), travellers, rules, island=candidate.island)


def _rule_among(rule: RiverRule, present: set[str]) -> RiverRule | None:
    def among(names: Names) -> tuple[str, ...]:
        return tuple(name for name in each_name(names) if name in present)

    keys = ("keep", "away_from", "unless", "not_outnumbered_by", "with_")
    rule = replace(rule, **{key: among(getattr(rule, key)) for key in keys})
    says_something = rule.away_from or rule.not_outnumbered_by or rule.with_ or rule.never_alone
    return rule if rule.keep and says_something else None


def _has_right_size(spec: RiverSpec, moves: int) -> bool:
    """A crowd makes a crossing long without making it interesting."""
    most = min(8, 3 + moves // 2) - bool(spec.island)
    size = sum(who.count for who in spec.travellers)
    return bool(spec.rules) and len(spec.travellers) <= _MOST_NAMES and _FEWEST_TRAVELLERS <= size <= most


@lru_cache(_REMEMBERED)
def _fewest_moves(spec: RiverSpec, build: Builder) -> float:
    try:
        return _length(build(spec))
    except StatewalkError:  # the start breaks a rule
        return inf


def _length(puzzle: Puzzle) -> float:
    path = finish(Search(puzzle, Options("bfs"), for_replay=False).run()).path
    return path.length if path else inf


@lru_cache(_REMEMBERED)
def _finished(spec: RiverSpec, moves: int, build: Builder) -> RiverSpec | None:
    """The river without the rules that make no difference, if it is then worth playing."""
    if _fewest_moves(replace(spec, rules=()), build) > moves - _LEAST_EXTRA_MOVES:
        return None
    if spec.island and _fewest_moves(replace(spec, island=""), build) == moves:
        return None
    solutions = _best_solutions(build(spec))
    if solutions[1] > _MOST_SOLUTIONS:
        return None
    for rule in reversed(spec.rules):
        simpler = replace(spec, rules=tuple(other for other in spec.rules if other != rule))
        if _best_solutions(build(simpler)) == solutions:
            spec = simpler
    if len(spec.rules) > _MOST_RULES or _has_bystanders(spec):
        return None
    return spec if moves < LEVEL_MOVES["hard"][0] or _length(_WithoutSetbacks(build(spec))) > moves else None


def _best_solutions(puzzle: Puzzle) -> tuple[int | None, int]:
    """Their length and their number. A rule only takes solutions away, so it matters if it changes these."""
    best = BestSolutions(puzzle, Options())
    return finish(best.find()).length, best.count


def _has_bystanders(spec: RiverSpec) -> bool:
    """Whether some passenger is in no rule, and so is only one more to carry."""
    named = {
        name
        for rule in spec.rules
        for names in (rule.keep, rule.away_from, rule.not_outnumbered_by, rule.with_)
        for name in names
    }
    return any(not who.rows and who.name not in named for who in spec.travellers)


class _WithoutSetbacks(Puzzle):
    """A river on which the boat never takes two travellers away from the bank that they are going to."""

    def __init__(self, river: PuzzleModel) -> None:
        assert isinstance(river.spec, RiverSpec)
        self._river, self.start = river, river.start
        self._goals = {who.name: "left" if who.start == "right" else "right" for who in river.spec.travellers}

    def is_goal(self, state: State) -> bool:
        return self._river.is_goal(state)

    def successors(self, state: State) -> list[Successor]:
        arrived = self._count_arrived(state)
        return [each for each in self._river.successors(state) if self._count_arrived(each[1]) >= arrived - 1]

    def _count_arrived(self, state: State) -> int:
        banks = self._river.plain(state)
        return sum(banks[bank].get(name, 0) for name, bank in self._goals.items())
