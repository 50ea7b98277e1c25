"""Published answers: the best cost, how many solutions have it, and how many states there are."""

import pytest

from statewalk import load, solve
from statewalk.solvers.maps import mapping
from statewalk.support.work import finish

ANSWERS = [
    ("wolf-goat-cabbage", 7, 2, 10),
    ("missionaries", 11, 4, 16),
    ("sheep-and-wolves", 11, 4, 16),
    ("missionaries-4", 9, 32, 22),
    ("missionaries:5,5:boat=3", 11, 25, 28),
    ("missionaries:4,4", None, 0, 11),
    ("missionaries:6,6:boat=3", None, 0, 17),
    ("jealous-couples", 11, 486, 40),
    ("couples:3", 11, 486, 40),
    ("couples:4", None, 0, 44),
    ("couples:5:boat=3", 11, 711_480, 184),
    ("five-couples", 11, 711_480, 184),
    ("heavy-family", 9, 1, 16),
    ("bridge-and-torch", 17, 2, 30),
    ("bridge:1,2,5,10", 17, 2, 30),
    ("bridge:1,2,5,8", 15, 2, 30),
    ("family", 17, 2, 52),
    ("monkeys", 13, 4, 24),
    ("jugs-8-5", 10, 1, 26),
    ("jugs:3,5:goal=4", 6, 1, 16),
    ("jugs:3,5:goal=4:cost=water", 9, 1, 16),
    ("jugs:3,5:total=4", 7, 2, 16),
    ("jugs:4,9:goal=6", 8, 1, 26),
    ("jugs:7,9:goal=8", 14, 1, 32),
    ("jugs:21,127,3:goal=100", 5, 4, 6_224),
    ("jugs:2,6:goal=5", None, 0, 8),
    ("jugs:8,5,3:goal=4,4,0:tap=no", 7, 1, 16),
    ("jugs:10,7,3:goal=5,5,0:tap=no", 9, 1, 20),
    ("jugs:24,13,11,5:goal=8,8,8,0:tap=no", 6, 3, 503),
]


@pytest.mark.parametrize(("source", "best", "solutions", "states"), ANSWERS)
def test_rivers_and_jugs(source, best, solutions, states):
    puzzle = load(source)
    result = solve(puzzle, all_solutions=True)
    assert (result.cost, result.solution_count) == (best, solutions)
    assert len(finish(mapping(puzzle)).states()) == states


@pytest.mark.parametrize("count", [6, 7, 10, 25, 100])
def test_four_seats_carry_any_number_of_missionaries(count):
    assert solve(load(f"missionaries:{count},{count}:boat=4")).length == 2 * count - 3


def test_the_start_is_the_hardest_position_for_the_farmer():
    puzzle = load("wolf-goat-cabbage")
    assert list(finish(mapping(puzzle)).hardest()) == [puzzle.start]


def test_eight_and_five_ends_with_the_large_jug_full():
    assert load("jugs-8-5").code() == "jugs:8,5:goal=4"
    assert solve(load("jugs-8-5")).path.end == (8, 4)


def test_the_least_water_is_not_the_fewest_moves():
    puzzle = load("jugs:3,5:goal=4:cost=water")
    assert solve(puzzle).length == 8
    assert puzzle.replay(solve(load("jugs:3,5:goal=4")).moves).cost == 10
    assert solve(load("jugs:7,9:goal=8:cost=water")).cost == 35


@pytest.mark.parametrize(
    ("board", "goal", "best", "solutions"),
    [
        ("543/216/708", "blank-last", 15, 2),
        ("867/254/301", "blank-last", 31, 40),
        ("647/850/321", "blank-last", 31, 40),
        ("724/506/831", "blank-first", 26, 3),
        ("724/506/831", "blank-last", 20, 1),
        ("283/164/705", "spiral", 5, 1),
        ("283/164/705", "blank-last", None, 0),
        ("283/164/705", "blank-first", None, 0),
        ("273/156/084", "blank-last", 14, 1),
        ("614/253/708", "blank-last", 15, 1),
    ],
)
def test_tiles(board, goal, best, solutions):
    result = solve(load(board, goal), all_solutions=True)
    assert (result.length, result.solution_count) == (best, solutions)
