"""Each preset against its course's published traces, and against a plain model of its course's loop."""

from itertools import count
from random import Random

import pytest

import statewalk
from statewalk.classroom.lessons import read_lesson
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.presets import PRESETS
from statewalk.search.puzzle import NamedHeuristic, Puzzle
from statewalk.search.replay import Replay
from statewalk.search.run import Search
from statewalk.search.trace import Fate
from statewalk.support.errors import StatewalkError
from statewalk.support.work import finish


class Arcs(Puzzle):
    """From "A B 2, B G 1": one-way arcs, tried in this order. It starts where the first one does."""

    unit_costs = False

    def __init__(self, text, h=None, goals=("G",)):
        self.arcs = [(a, b, int(cost)) for a, b, cost in map(str.split, text.split(","))]
        self.start, self.goals, self.h = self.arcs[0][0], goals, h or {}

    def is_goal(self, state):
        return state in self.goals

    def successors(self, state):
        return [(b, b, cost) for a, b, cost in self.arcs if a == state]

    def heuristics(self):
        return {"table": NamedHeuristic("", "", lambda state: self.h.get(state, 0), admissible=True)}


def run(puzzle, algorithm, preset, **switches):
    search = Search(puzzle, Options(algorithm, preset=preset, **switches))
    finish(search.run())
    return search


def traced(*arguments, **switches):
    """The states expanded, and the path found."""
    search = run(*arguments, **switches)
    trace, path = search.trace, search.result.path
    expanded = [
        trace.states[n] for n, fate in zip(trace.taken, trace.fates, strict=True) if fate == Fate.EXPANDED
    ]
    return " ".join(expanded), " ".join(path.states) if path else None


BACKTRACK = "A B 1, A C 2, A D 4, C G 8"
BFS_OR_DFS = "A B 1, A G 2, A D 4, B D 8, D G 16"
LOOPS = "A B 1, B A 2, B C 4, C A 8, C G 16, C B 32"
MANY_PATHS = (
    "A B1 1, A C 2, A B2 4, B1 C 8, B2 C 16, C D 32, "
    "D E1 64, D F 128, D E2 256, E1 F 512, E2 F 1024, F G 2048"
)


@pytest.mark.parametrize(
    ("arcs", "algorithm", "expanded", "path"),
    [
        (BACKTRACK, "dfs", "A D C", "A C G"),
        (BFS_OR_DFS, "dfs", "A D", "A D G"),
        (LOOPS, "dfs", "A B C", "A B C G"),
        (MANY_PATHS, "dfs", "A B2 C D E2 F", "A B2 C D E2 F G"),
        (BACKTRACK, "bfs", "A B C D", "A C G"),
        (BFS_OR_DFS, "bfs", "A B", "A G"),
        (BACKTRACK, "astar", "A B C D", "A C G"),
        (MANY_PATHS, "astar", "A B1 C B2 D E1 F E2", "A C D F G"),
        ("A G 10, A B 1, B C 1, C G 1", "ucs", "A B C", "A B C G"),
    ],
)
def test_the_traces_that_the_cs188_autograder_prints(arcs, algorithm, expanded, path):
    assert traced(Arcs(arcs), algorithm, "cs188") == (expanded, path)


def test_the_counts_in_the_columbiax_assignment():
    board = statewalk.load("125340678", goal="blank-first")
    results = [statewalk.solve(board, name, preset="columbiax") for name in ("bfs", "dfs")]
    assert [(result.length, result.expanded) for result in results] == [(3, 10), (3, 181_437)]


def test_the_unit_test_of_poole_and_mackworth():
    problem = Arcs("A B 3, A C 1, B D 1, B G 3, C B 1, C D 3, D G 1")
    for preset in ("poole-mackworth", "poole-mackworth-mpp"):
        assert traced(problem, "astar", preset)[1] == "A C B D G"


def test_equal_paths_leave_as_from_a_stack_for_poole_and_mackworth():
    arcs = Arcs("S A 1, S B 1, A C 1, A D 1, B E 1, B F 1, D G 1")
    assert traced(arcs, "ucs", "poole-mackworth")[0] == "S A B E F C D"
    assert traced(arcs, "ucs", "poole-mackworth-mpp")[0] == "S B A D C F E"


def test_a_closed_set_loses_the_best_path_to_an_inconsistent_h_and_says_so():
    arcs = Arcs("S A 1, S B 1, A C 1, B C 2, C G 3", {"S": 2, "A": 4, "B": 1, "C": 1})
    closed, reopening = (run(arcs, "astar", preset).result for preset in ("cs188", "aima"))
    assert (closed.cost, closed.optimal, reopening.cost, reopening.optimal) == (6, False, 5, True)


def test_cs188_tries_west_before_east_in_a_maze():
    maze = statewalk.load("maze:G.S.G")
    assert statewalk.solve(maze, "dfs", preset="cs188").moves == ["left", "left"]
    assert statewalk.solve(maze, "dfs", preset="cs50").moves == ["right", "right"]
    assert [move for move, _state, _cost in maze.successors(maze.start)] == ["left", "right"]


def test_a_switch_that_is_given_outranks_the_preset():
    assert traced(Arcs(BACKTRACK), "dfs", "cs188", children="first")[0] == "A B C"
    assert traced(Arcs("A D 1, A B 1, A C 1, C G 1"), "dfs", "cs188", ties="alphabetical")[0] == "A B C"
    assert traced(Arcs(BFS_OR_DFS), "bfs", "cs188", goal_test="generate")[0] == "A"


def test_an_unknown_preset_lists_the_known():
    with pytest.raises(StatewalkError, match="cs188"):
        Options(preset="cs189")


# Each course's loop, as (which of several equal paths leaves first, when a state is struck off)


def model(puzzle, algorithm, tie, strikes, backwards):
    ages = count()
    frontier, struck, expanded = [((puzzle.start,), 0, next(ages))], set(), []
    if strikes == "pushed":
        struck.add(puzzle.start)

    def key(entry):
        path, g, age = entry
        h = puzzle.h[path[-1]]
        f = {"bfs": age, "dfs": -age, "ucs": g, "greedy": h, "astar": g + h}[algorithm]
        return f, {"oldest": 0, "newest": -age, "name": path[-1]}[tie], age

    while frontier:
        frontier.remove(entry := min(frontier, key=key))
        path, g, _age = entry
        if strikes == "expanded" and path[-1] in struck:
            continue
        if puzzle.is_goal(path[-1]):
            return " ".join(expanded), " ".join(path)
        expanded.append(path[-1])
        struck.add(path[-1])
        for _move, state, cost in puzzle.successors(path[-1])[:: -1 if backwards else 1]:
            if strikes == "pushed":
                if state in struck:
                    continue
                struck.add(state)
            frontier.append(((*path, state), g + cost, next(ages)))
    return " ".join(expanded), None


def random_arcs(seed, *, has_loops=True):
    random, names = Random(seed), "SABCDEFG"
    pairs = [
        (a, b) for i, a in enumerate(names) for j, b in enumerate(names) if j > i or (has_loops and j < i)
    ]
    pairs = sorted(random.sample(pairs[1:], 13), key=lambda pair: pair[0] != "S")
    text = ", ".join(f"{a} {b} {random.randint(0, 2)}" for a, b in [("S", "A"), *pairs])
    return Arcs(text, {name: random.randint(0, 2) for name in names})


@pytest.mark.parametrize(
    ("preset", "algorithms", "tie", "strikes", "backwards"),
    [
        ("cs188", "bfs dfs ucs greedy astar", "oldest", "expanded", False),
        ("cs50", "bfs dfs", "oldest", "pushed", False),
        ("columbiax", "dfs", "oldest", "pushed", True),
        ("aima3", "dfs", "oldest", "pushed", False),
        ("aima3", "ucs greedy astar", "name", "expanded", False),
        ("poole-mackworth", "dfs ucs greedy astar", "newest", "never", True),
        ("poole-mackworth-mpp", "ucs greedy astar", "newest", "expanded", False),
    ],
)
def test_a_preset_follows_its_course_on_any_graph(preset, algorithms, tie, strikes, backwards):
    for seed in range(60):
        puzzle = random_arcs(seed, has_loops=strikes != "never")
        for algorithm in algorithms.split():
            assert traced(puzzle, algorithm, preset) == model(puzzle, algorithm, tie, strikes, backwards), (
                seed
            )


@pytest.mark.parametrize("preset", PRESETS)
def test_the_frontier_that_is_shown_begins_with_the_node_that_is_taken(preset):
    for seed in range(6):
        for algorithm in METHODS.keys() - {"bidirectional"}:
            search = run(random_arcs(seed), algorithm, preset, depth=3, limit=40)
            replay = Replay(search)
            for step in range(search.steps - 1):
                first = replay.frontier(replay.end_of(step), 3)[:1]
                assert first in ([], [search.trace.taken[step + 1]]), (seed, algorithm)


def test_a_lesson_names_a_preset_for_a_scene_or_a_compared_search(tmp_path):
    searches = '[{algorithm = "dfs"}, {algorithm = "dfs", preset = "aima"}]'
    scene = f'puzzle = "jugs:5,3:goal=4"\nmode = "compare"\npreset = "CS188"\ncompare = {searches}'
    (tmp_path / "a.toml").write_text(f'kind = "lesson"\ntitle = "A"\n[[scenes]]\n{scene}\n')
    (slide,) = read_lesson(tmp_path / "a.toml").slides
    assert [search.setting("children") for search in slide.spec.searches] == ["last", "first"]


def test_aima_follows_the_first_road_from_arad_and_never_its_own_tracks():
    romania = statewalk.load("romania")
    assert traced(romania, "dfs", "aima")[1] == "Arad Sibiu Fagaras Bucharest"
    for preset in ("aima", "aima3"):
        assert traced(romania, "astar", preset)[0] == "Arad Sibiu Rimnicu Vilcea Fagaras Pitesti"
        assert traced(romania, "bfs", preset)[1] == traced(romania, "iddfs", preset)[1]
