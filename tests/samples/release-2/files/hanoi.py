# hanoi.py
from itertools import permutations

from statewalk import Rule, RulePuzzle


def move(source, target):
    def then(pegs):
        pegs = list(pegs)
        pegs[source], pegs[target] = pegs[source][:-1], pegs[target] + pegs[source][-1:]
        return tuple(pegs)

    return Rule(f"{source + 1} to {target + 1}", when=lambda pegs: pegs[source], then=then)


puzzle = RulePuzzle(
    title="Tower of Hanoi",
    start=((3, 2, 1), (), ()),
    goal=((), (), (3, 2, 1)),
    rules=[move(*pair) for pair in permutations(range(3), 2)],
    invariant=lambda pegs: all(list(peg) == sorted(peg, reverse=True) for peg in pegs),
)
