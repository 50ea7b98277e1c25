from itertools import permutations
from random import Random

import pytest

from statewalk import load
from statewalk.puzzles.tiles import Board, TilesPuzzle, TilesSpec, can_reach, named_goal


def solved(width, goal):
    rows = Board(width, goal).rows()
    return TilesPuzzle(TilesSpec(rows, rows))


def distances(puzzle):
    found, frontier = {puzzle.goal_state: 0}, [puzzle.goal_state]
    for state in frontier:
        for _move, child, _cost in puzzle.successors(state):
            if child not in found:
                found[child] = found[state] + 1
                frontier.append(child)
    return found


@pytest.mark.parametrize(
    ("width", "height", "goals"), [(2, 2, 12), (3, 2, 8), (2, 3, 8), (4, 2, 1), (2, 4, 1)]
)
def test_parity_agrees_with_brute_force(width, height, goals):
    boards = [bytes(cells) for cells in permutations(range(width * height))]
    for goal in Random(width).sample(boards, goals):
        assert {board for board in boards if can_reach(width, board, goal)} == set(
            distances(solved(width, goal))
        )


@pytest.mark.parametrize(("width", "height"), [(4, 4), (5, 4), (4, 5), (2, 9), (7, 7), (10, 10)])
def test_on_large_boards_sliding_keeps_parity_and_a_swap_breaks_it(width, height):
    random = Random(height)
    goal = bytes(random.sample(range(width * height), width * height))
    puzzle, board = solved(width, goal), goal
    for _step in range(200):
        board = random.choice(puzzle.successors(board))[1]
        assert can_reach(width, board, goal)
        assert not can_reach(width, board.translate(bytes.maketrans(b"\1\2", b"\2\1")), goal)


@pytest.mark.parametrize("goal", ["123/450", "012/345", "41/05/32", "3170/5264"])
def test_no_heuristic_overestimates_anywhere(goal):
    puzzle = load(goal, goal)
    h = puzzle.heuristics()
    for state, distance in distances(puzzle).items():
        assert h["misplaced"](state) <= h["manhattan"](state) <= h["linear-conflict"](state) <= distance


def test_no_heuristic_counts_the_blank():
    puzzle = load("123/456/708")
    assert [h(puzzle.start) for h in puzzle.heuristics().values()] == [1, 1, 1, 0]


@pytest.mark.parametrize(("board", "added"), [("321/456/780", 4), ("231/456/780", 2), ("723/456/180", 4)])
def test_linear_conflict_counts_tiles_that_must_leave_not_pairs(board, added):
    puzzle = load(board)
    h = puzzle.heuristics()
    assert h["linear-conflict"](puzzle.start) - h["manhattan"](puzzle.start) == added


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(3, 3, "123/804/765"), (3, 2, "123/054"), (4, 4, "1,2,3,4/12,13,14,5/11,0,15,6/10,9,8,7")],
)
def test_the_spiral(width, height, text):
    assert Board(width, named_goal("spiral", width, height)).text() == text


def test_the_blank_goes_up_down_left_right():
    puzzle = load("123/405/678")
    assert [move for move, _child, _cost in puzzle.successors(puzzle.start)] == ["2", "7", "4", "5"]
    assert puzzle.describe(puzzle.start, "2") == "Slide 2 down."


def test_a_run_of_tiles_is_pushed_nearest_first():
    puzzle = load("123/456/780")
    assert [puzzle.run_to(puzzle.start, cell) for cell in (6, 2, 0, 8)] == [("8", "7"), ("6", "3"), (), ()]


def test_an_impossible_board_names_the_goal_it_can_reach_and_offers_a_swap():
    puzzle = load("283/164/705")
    assert puzzle.why_unsolvable().endswith("another goal: spiral.")
    label, repaired = puzzle.repaired()
    assert (label, repaired.code()) == ("Swap tiles 5 and 7", "tiles:283/164/507")
    assert repaired.why_unsolvable() is None
