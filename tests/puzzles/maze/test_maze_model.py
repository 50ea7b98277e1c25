from itertools import combinations
from math import dist
from random import Random

import pytest

from statewalk import IllegalMove, StatewalkError, load, solve
from statewalk.puzzles.files import identity
from statewalk.puzzles.maze import MazePuzzle, MazeSpec
from statewalk.puzzles.maze.grid import cells_marked, redrawn
from statewalk.puzzles.shuffling import making_many
from statewalk.support.work import finish

LAYOUT = "%%%%%%\n%   P%\n% %% %\n%.   %\n%%%%%%"


def maze(*rows):
    return MazePuzzle(MazeSpec(rows))


def random_maze(random, marks, goals=1, side=7):
    height, width = random.randint(2, side), random.randint(3, side)
    rows = ["".join(random.choices(marks, k=width)) for _row in range(height)]
    start, *ends = random.sample(
        [divmod(n, width) for n in range(height * width)], min(1 + goals, height * width)
    )
    return maze(*redrawn(rows, {start: "S"} | dict.fromkeys(ends, "G")))


def least_cost(rows):
    """Relaxes every square until nothing changes, with none of the model's code."""
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
    best, before = {cell: 0 for cell, mark in marks.items() if mark == "S"}, None
    while best != before:
        before = dict(best)
        for (r, c), total in before.items():
            for near in {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & set(marks):
                cost = total + (int(marks[near]) if marks[near].isdigit() else 1)
                best[near] = min(best.get(near, cost), cost)
    return min((total for cell, total in best.items() if marks[cell] == "G"), default=None)


def test_moves_go_up_down_left_right_and_cost_the_square_entered():
    puzzle = maze("#2#", "4S5", "G3#")
    assert puzzle.successors((1, 1)) == [
        ("up", (0, 1), 2),
        ("down", (2, 1), 3),
        ("left", (1, 0), 4),
        ("right", (1, 2), 5),
    ]
    assert puzzle.successors((1, 0)) == [("down", (2, 0), 1), ("right", (1, 1), 1)]
    with pytest.raises(IllegalMove, match="a wall in the way"):
        puzzle.apply((0, 1), "left")
    with pytest.raises(IllegalMove, match="maze ends here"):
        puzzle.apply((0, 1), "up")


def test_breadth_first_counts_as_the_pac_man_projects_do():
    # By hand: the start, then two squares at each distance up to 4; the goal is taken and not expanded.
    result = solve(load(LAYOUT), "bfs", goal_test="select")
    assert (result.moves, result.expanded) == (["down", "down", "left", "left", "left"], 9)


def test_states_from_json_are_taken_and_others_refused():
    puzzle = load(LAYOUT)
    assert puzzle.is_goal([3, 1])
    assert puzzle.apply([1, 4], "down") == (2, 4)
    for wrong in ([0, 0], [-2, 1], [1, 9], [1], "ab", None, [1.5, 1]):
        with pytest.raises(StatewalkError, match="not a state"):
            puzzle.from_plain(wrong)


@pytest.mark.parametrize("marks", ["   #", " #", "   #259"])
def test_costs_and_verdicts_agree_with_an_independent_count(marks):
    random = Random(marks)
    for _maze in range(60):
        puzzle = random_maze(random, marks, random.choice([1, 1, 3]))
        best = least_cost(puzzle.rows)
        assert bool(puzzle.why_unsolvable()) == (best is None)
        for algorithm, h in (("auto", None), ("ucs", None), ("astar", "manhattan"), ("astar", "euclidean")):
            result = solve(puzzle, algorithm, heuristic=h)
            assert (
                result.outcome == "unsolvable"
                if best is None
                else (result.cost, result.optimal) == (best, True)
            )
        for algorithm in ("bfs", "dfs", "greedy", *["bidirectional"] * bool(puzzle.goal_state)):
            result = solve(puzzle, algorithm)
            assert best is None or not result.optimal or result.cost == best


@pytest.mark.parametrize("goals", [1, 3, 9, 30])
def test_heuristics_measure_to_the_nearest_goal(goals):
    random = Random(goals)
    for _maze in range(10):
        puzzle = random_maze(random, " ", goals, side=12)
        manhattan, euclidean, _zero = puzzle.heuristics().values()
        for cell in [*cells_marked(puzzle.rows, " "), *puzzle.goals]:
            assert manhattan(cell) == min(abs(cell[0] - r) + abs(cell[1] - c) for r, c in puzzle.goals)
            assert euclidean(cell) == pytest.approx(min(dist(cell, goal) for goal in puzzle.goals))


def test_a_goal_that_is_walled_off_has_its_reason_and_its_repair():
    puzzle = maze("S ##G", "  # #")
    assert solve(puzzle).reason == "There is no solution: walls shut the start into 4 squares, with no goal."
    assert puzzle.starting_at((0, 4)).why_unsolvable() is None
    label, repaired = puzzle.repaired()
    assert (label, solve(repaired).outcome) == ("Knock down 2 walls", "solved")


def test_a_repair_takes_the_fewest_walls():
    random = Random(4)
    for puzzle in (random_maze(random, " #", side=5) for _maze in range(60)):
        if repair := puzzle.repaired():
            walls = cells_marked(puzzle.rows, "#")
            taken = len(walls) - len(cells_marked(repair[1].rows, "#"))
            assert least_cost(repair[1].rows)
            for fewer in combinations(walls, taken - 1):
                assert least_cost(redrawn(puzzle.rows, dict.fromkeys(fewer, " "))) is None


def test_the_goal_can_be_moved_to_a_free_square():
    assert load("maze:S.%/G.G", goal="[0, 1]").rows == ("SG#", "   ")
    for wrong in ("0,2", "0,0", "7,7", "spiral"):
        with pytest.raises(StatewalkError, match="not a free square"):
            load("maze:S.%/G.G", goal=wrong)


def test_the_built_ins_teach_what_they_say():
    trap, swamp, exits = map(load, ("greedy-trap", "swamp", "three-ways-out"))
    assert (solve(trap, "greedy").cost, solve(trap).cost) == (35, 25)
    assert (solve(trap, "greedy").moves[0], solve(trap).moves[0]) == ("right", "left")
    assert (solve(swamp, "bfs").cost, solve(swamp, "bfs").optimal, solve(swamp).cost) == (77, False, 21)
    assert solve(exits).states[-1] != min(exits.goals, key=lambda goal: dist(goal, exits.start))


@pytest.mark.parametrize("source", ["maze:SG", "hedge-maze", "swamp", "labyrinth"])
def test_shuffle_makes_different_mazes_of_exactly_the_moves_asked(source):
    like = load(source)
    for moves in (1, like.usual_moves("medium"), like.most_shuffle_moves):
        made = [fresh.puzzle for fresh in finish(making_many(like, moves, 3, Random(moves)))]
        assert len(set(map(identity, made))) == 3
        assert {solve(puzzle, algorithm).length for puzzle in made for algorithm in ("ucs", "astar")} == {
            moves
        }
        assert any(puzzle.terrain for puzzle in made) == bool(like.terrain)


def test_a_nudge_is_true_of_the_way():
    def nudge(*rows):
        return maze(*rows).nudge(solve(maze(*rows)).path)

    assert "every step" in nudge("S  G")
    assert "walk away" in nudge("S#G", "   ")
    assert "crosses" in nudge("S 2G")
    assert "keeps off" in nudge("S9G", "   ")
