import json

import pytest

from statewalk import Rule, RulePuzzle
from statewalk.puzzles.catalogue import built_in, built_in_levels
from statewalk.puzzles.loading import load
from statewalk.search.puzzle import nearest_states
from statewalk.support.errors import StatewalkError

RIVER, BOARD = "missionaries", "tiles:123/405/786"


@pytest.mark.parametrize("name", built_in_levels())
def test_every_notation_that_is_printed_is_read_back(name):
    puzzle = built_in(name)
    assert puzzle.short_text(puzzle.start) in puzzle.notation()
    for state in nearest_states(puzzle, 30)[:30]:
        short, data = puzzle.short_text(state), puzzle.state_json(state)
        for text in (short, f" {short.lower()} ", puzzle.state_text(state), json.dumps(data), str(data)):
            assert puzzle.read_state(text) == state, text


@pytest.mark.parametrize(
    ("source", "short", "variants"),
    [
        (RIVER, "(3,1,R)", ["3 1 r", "<3, 1, 0>", "31R", "（３，１，Ｒ）", "[3;1;right].", "(3、1、右)"]),
        ("wolf-goat-cabbage", "(0,1,0,1,R)", ["(R,L,R,L)", "RLRLR", "cabbage, wolf ~~> Goat, farmer"]),
        ("jugs:4,3:goal=2", "(4,0)", ["4 0", "4/0", "[4, 0]", "(4L, 0 l)"]),
        (BOARD, "123/405/786", ["123405786", "1 2 3 / 4 _ 5 / 7 8 6", "[[1,2,3],[4,0,5],[7,8,6]]"]),
        ("romania", "Rimnicu Vilcea", ["rimnicu  vilcea", "(Rimnicu Vilcea)", "“RIMNICU VILCEA”"]),
    ],
)
def test_states_as_students_write_them(source, short, variants):
    puzzle = load(source)
    assert [puzzle.short_text(puzzle.read_state(text)) for text in variants] == [short] * len(variants)


@pytest.mark.parametrize("name", ["missionaries", "jugs:4,3:goal=2", BOARD, "romania"])
@pytest.mark.parametrize(
    "text",
    ["", "(9,9,L)", "(99,99)", "(-1,0)", "12/30", "[" * 4000, "9" * 6000, '{"left": 3}', "x <~~ y", "²"],
)
def test_what_is_no_state_is_refused_with_an_example(name, text):
    puzzle = load(name)
    with pytest.raises(StatewalkError) as refusal:
        puzzle.read_state(text)
    assert puzzle.short_text(puzzle.start) in str(refusal.value)


def test_names_that_differ_only_in_case_are_not_confused():
    puzzle = load("graph:ab-AB=1,AB-G=1:start=ab:goal=G")
    assert [puzzle.read_state(text) for text in ("ab", "AB", "g")] == ["ab", "AB", "G"]
    with pytest.raises(StatewalkError):
        puzzle.read_state("Ab")


def test_a_python_puzzle_has_its_states_looked_up():
    rules = [
        Rule("left", lambda pair: True, lambda pair: (pair[0] + 1, pair[1])),
        Rule("right", lambda pair: True, lambda pair: (pair[0], pair[1] + 1)),
    ]
    puzzle = RulePuzzle((1, 1), (11, 1), rules)
    assert [puzzle.read_state(text) for text in ("11 1", "[1,11]")] == [(11, 1), (1, 11)]


def test_large_tiles_are_letters():
    puzzle = load("tiles:1,2,3,4/5,6,7,8/9,10,0,11/13,14,15,12")
    assert puzzle.short_text(puzzle.start) == "1234/5678/9A0B/DEFC"
    assert puzzle.read_state("1234 5678 9a0b defc") == puzzle.start
