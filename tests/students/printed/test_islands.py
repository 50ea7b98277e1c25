"""A river with an island, as learners' programs print it."""

from functools import cache

import pytest

from statewalk import load, solve
from statewalk.puzzles.river import ISLAND, LEFT, RIGHT
from statewalk.students.checking import checking_text
from statewalk.support.work import finish

FARMER, SHEEP = "halfway-house", "missionaries:2,2:island=required"
PLACES = (LEFT, ISLAND, RIGHT)
WORDS = dict(zip(PLACES, ("left", "island", "right"), strict=True))


@cache
def solved(source):
    puzzle = load(source)
    return puzzle, solve(puzzle).path


def places(puzzle, state, symbols):
    banks = [puzzle.bank(state, place) for place in PLACES]
    return [symbols[counts.index(1)] for counts in zip(*banks, strict=True)]


def names(puzzle, state, place):
    return [
        who.name
        for who, n in zip(puzzle.travellers, puzzle.bank(state, place), strict=True)
        for _ in range(n)
    ]


NOTATIONS = {
    "letters": (FARMER, lambda p, s: tuple(places(p, s, "LIR"))),
    "a run of letters": (FARMER, lambda p, s: "".join(places(p, s, "LIR"))),
    "numbers, in another order": (FARMER, lambda p, s: places(p, s, (0, 2, 1))[::-1]),
    "lists": (FARMER, lambda p, s: [names(p, s, place) for place in PLACES]),
    "labelled names": (
        FARMER,
        lambda p, s: "  ".join(f"{WORDS[at]}: {', '.join(names(p, s, at))}" for at in PLACES),
    ),
    "three pairs": (SHEEP, lambda p, s: (*(p.bank(s, at) for at in PLACES), WORDS[s[1]])),
    "two banks, the boat first": (
        SHEEP,
        lambda p, s: (PLACES.index(s[1]), *p.bank(s, LEFT), *p.bank(s, RIGHT)),
    ),
    "labelled counts": (
        SHEEP,
        lambda p, s: (
            " | ".join("{}: {}M {}C".format(WORDS[at], *p.bank(s, at)) for at in PLACES)
            + f" | boat: {WORDS[s[1]]}"
        ),
    ),
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_a_best_path(name):
    source, written = NOTATIONS[name]
    puzzle, path = solved(source)
    text = "\n".join(str(written(puzzle, state)) for state in path.states)
    found = finish(checking_text(text, puzzle)).judgement
    assert (found.correct, found.cost) == (True, path.cost), found


def test_moves_in_words():
    puzzle, path = solved(FARMER)
    lines = ("Take " + move.replace("+", " and ").replace(">", " to the ") for move in path.moves)
    assert finish(checking_text("\n".join(lines), puzzle)).judgement.optimal


def test_a_crossing_that_passes_the_island_is_a_mistake():
    text = "(0, 0, 0, 0)\n(1, 0, 1, 0)\n(0, 0, 1, 0)\n(1, 1, 1, 0)\n(0, 1, 0, 0)\n(2, 1, 0, 2)"
    found = finish(checking_text(text, load(FARMER))).judgement
    assert found.fault == "illegal-move"
