"""Jugs for homework: as many jugs, the same rules and the same kind of goal, with other amounts."""

from collections.abc import Callable, Iterator
from math import gcd
from random import Random
from typing import cast

from msgspec.structs import replace

from statewalk.puzzles.jugs.goals import Amounts
from statewalk.puzzles.jugs.spec import ANY, JugsSpec
from statewalk.search.puzzle import Puzzle, nearest_states

_LARGEST = (12, 20, 30, 50, 75, *[99] * 8)  # small numbers first, as they are easier to add
_STATES_AN_EXPANSION = 2


def other_jugs(
    spec: JugsSpec, build: Callable[[JugsSpec], Puzzle], count: int, expansions: int, random: Random
) -> Iterator[JugsSpec]:
    """`spec` must come from `tidied`, so that its amounts are tuples."""
    old = cast(Amounts, spec.capacities)
    by_size = sorted(range(len(old)), key=old.__getitem__)
    for largest in _LARGEST:
        for _try in range(count):
            sizes = sorted(random.sample(range(2, largest + 1), len(old)))
            if len(sizes) > 1 and gcd(*sizes) > 1:  # it would be a multiple of another student's puzzle
                continue
            capacities = tuple(sizes[by_size.index(jug)] for jug in range(len(old)))
            start = _start_like(cast(Amounts, spec.start or (0,) * len(old)), old, capacities)
            new = replace(spec.unworded(), capacities=capacities, start=start)
            near = nearest_states(build(new), _STATES_AN_EXPANSION * expansions + 1)
            yield _with_goal_from(new, random.choice(near), random)


def _start_like(start: Amounts, old: Amounts, new: Amounts) -> Amounts:
    """A start for the new jugs, in which each is as full, in proportion, as the old one was."""
    return tuple(round(amount * room / was) for amount, was, room in zip(start, old, new, strict=True))


def _with_goal_from(spec: JugsSpec, amounts: Amounts, random: Random) -> JugsSpec:
    if isinstance(spec.goal, tuple):
        pairs = zip(spec.goal, amounts, strict=True)
        return replace(spec, goal=tuple(ANY if old == ANY else new for old, new in pairs))
    if spec.goal is None:
        return replace(spec, total=sum(amounts))
    measured = [amount for amount in amounts if amount and amount not in cast(Amounts, spec.capacities)]
    return replace(spec, goal=random.choice(measured or amounts))
