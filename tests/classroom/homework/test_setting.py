from itertools import islice
from random import Random

import pytest

from statewalk.classroom.homework.assignment import assignment_text, read_assignment
from statewalk.classroom.homework.roster import RosterEntry
from statewalk.classroom.homework.setting import setting
from statewalk.puzzles.catalogue import library_files
from statewalk.puzzles.files import identity
from statewalk.puzzles.graph.model import GraphPuzzle
from statewalk.puzzles.graph.spec import GraphSpec
from statewalk.puzzles.loading import load
from statewalk.puzzles.maze.model import MazePuzzle
from statewalk.puzzles.maze.spec import MazeSpec
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.errors import StatewalkError
from statewalk.support.work import finish

pytestmark = pytest.mark.slow

VARIED = [name for name in library_files() if load(name).kind != "river"]


def set_for(count, puzzle, steps=None, seed=1, **options):
    roster = [RosterEntry(f"Student {number}") for number in range(count)]
    puzzle = load(puzzle) if isinstance(puzzle, str) else puzzle
    return finish(setting(puzzle, roster, Options(**options), steps, seed))


def assert_fair(assignment):
    """Returns the expansions that every student has."""
    puzzles = [student.puzzle for student in assignment.students]
    searches = [Search(puzzle, assignment.options) for puzzle in puzzles]
    results = [finish(search.run(assignment.steps)) for search in searches]
    answers = {tuple(each.trace.states[node] for node in each.trace.taken) for each in searches}
    assert len(answers) == len(set(map(identity, puzzles))) == len(puzzles)
    (expanded,) = {result.expanded for result in results}
    children = [result.generated for result in results]
    assert max(children) - min(children) <= max(2, min(children) / 10)
    (length,) = {
        finish(Search(puzzle, Options("astar", heuristic=_safe(puzzle))).run()).length for puzzle in puzzles
    }
    assert length
    return expanded


def _safe(puzzle):
    return next(name for name, heuristic in puzzle.heuristics().items() if heuristic.admissible)


@pytest.mark.parametrize("name", VARIED)
def test_every_built_in_gives_a_fair_set_that_can_be_traced_by_hand(name):
    assignment = set_for(8, name)
    assert 2 <= assert_fair(assignment) <= 16
    assert identity(load(name)) not in {identity(student.puzzle) for student in assignment.students}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("eight-puzzle", {"algorithm": "astar", "heuristic": "misplaced"}),
        ("jugs-8-5", {"algorithm": "dfs", "preset": "cs188"}),
        ("romania", {"algorithm": "astar", "ties": "newest"}),
        ("greedy-trap", {"algorithm": "bidirectional"}),
    ],
)
def test_a_whole_class_is_matched_under_the_search_that_is_set(name, options):
    assignment = set_for(30, name, **options)
    assert assignment.options == Options(**options)
    assert_fair(assignment)


@pytest.mark.parametrize("name", ["eight-puzzle", "jugs-3-5", "romania", "hedge-maze"])
def test_steps_are_the_expansions_that_each_student_makes(name):
    assignment = set_for(6, name, steps=7, algorithm="ucs")
    assert assert_fair(assignment) == assignment.steps == 7


def test_a_puzzle_too_small_for_the_steps_is_traced_whole():
    assignment = set_for(5, "second-visit", steps=12)
    assert assignment.steps is None
    assert assert_fair(assignment) < 12


def test_a_seed_repeats_the_set_and_one_is_chosen_if_need_be():
    first = set_for(5, "romania", seed=None, algorithm="astar")
    again, other = (set_for(5, "romania", seed=first.seed + more, algorithm="astar") for more in (0, 1))
    assert assignment_text(again) == assignment_text(first)
    assert [each.puzzle.code() for each in other.students] != [each.puzzle.code() for each in first.students]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("tiles:12/03", {}, r"too few .* \d found, and 30 needed"),
        ("eight-puzzle", {"steps": 101}, "1 to 100 steps"),
        ("eight-puzzle", {"heuristic": "mine.py"}, "from a file"),
        ("eight-puzzle", {"heuristic": "taxi"}, "not a choice"),
        ("jugs-3-5", {"algorithm": "bidirectional"}, "cannot always be undone"),
        ("eight-puzzle", {"seed": 2**70}, "too large"),
    ],
)
def test_what_cannot_be_set_is_said_plainly(name, options, words):
    with pytest.raises(StatewalkError, match=words):
        set_for(30, name, **options)


@pytest.mark.parametrize("name", ["romania", "false-alarm", "second-visit"])
def test_a_graphs_h_keeps_its_quality(name):
    original = load(name)
    for variant in islice(original.variants(10, 20, Random(1)), 200):
        assert variant.h_faults.admissible == original.h_faults.admissible
        assert variant.h_faults.consistent == original.h_faults.consistent


def test_closed_roads_never_cut_a_town_off():
    variants = list(islice(load("romania").variants(50, 16, Random(1)), 200))
    assert all(len(variant.to_goal) == 20 for variant in variants)
    assert any(len(variant.edges) < 23 for variant in variants)


def test_jugs_keep_their_rules_and_tiles_their_goal():
    for student in set_for(5, "fair-shares").students:
        jugs = student.puzzle
        assert (jugs.has_tap, jugs.start, jugs.goal.amounts[2]) == (False, (jugs.capacities[0], 0, 0), None)
    assert {student.puzzle.goal_name for student in set_for(5, "spiral").students} == {"spiral"}


def test_a_puzzle_too_large_for_a_sheet_gives_a_part_of_itself():
    maze = MazePuzzle(MazeSpec(("S" + " " * 99, *[" " * 100] * 98, " " * 99 + "G")))
    ladder = [(f"n{n}", f"n{n + step}", step + n % 3) for n in range(200) for step in (1, 2)]
    graph = GraphPuzzle(GraphSpec("n0", "n200", edges=tuple(ladder)))
    for puzzle in (maze, graph):
        assert all(student.puzzle.code() for student in set_for(3, puzzle).students)


def test_an_assignment_is_read_as_it_was_written(tmp_path):
    """Even where names leave a graph without a code."""
    edges = (("A:1", "B-2", 2), ("A:1", "C#", 2), ("B-2", "D", 3), ("C#", "D", 3), ("D", "E", 1))
    roster = [RosterEntry('Ada "\\', "007"), RosterEntry("関 孝和")]
    options = Options("ucs", preset="aima3", ties="newest")
    written = finish(setting(GraphPuzzle(GraphSpec("A:1", "E", edges=edges)), roster, options, 4, 9))
    assert written.students[0].puzzle.code() is None
    (path := tmp_path / "assignment.toml").write_text(assignment_text(written), encoding="utf-8")
    read = read_assignment(path)
    assert (read.title, read.options, read.steps, read.seed) == (written.title, options, 4, 9)
    assert [(name, identity(puzzle), number) for name, puzzle, number in read.students] == [
        (name, identity(puzzle), number) for name, puzzle, number in written.students
    ]


def test_an_assignment_never_runs_python(tmp_path):
    (script := tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (path := tmp_path / "assignment.toml").write_text(f"[[students]]\nname = 'Ada'\npuzzle = '{script}'")
    with pytest.raises(StatewalkError, match="Student 1"):
        read_assignment(path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("algorithm", "has_h"), [("astar", True), ("ucs", False)])
def test_a_graph_keeps_its_h_only_for_a_search_that_uses_it(algorithm, has_h):
    assignment = finish(setting(load("romania"), [RosterEntry("Ada")], Options(algorithm), seed=1))
    assert bool(assignment.students[0].puzzle.estimates) == has_h
