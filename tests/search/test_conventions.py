"""The switches on which courses differ, against published answers and plain versions of each search."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statewalk import StatewalkError, load, solve
from statewalk.classroom.conventions import conventions, search_summary
from statewalk.classroom.lessons import read_lesson
from statewalk.classroom.quiz import why_wrong
from statewalk.puzzles.files import from_table
from statewalk.search.narration import narrate, pseudocode
from statewalk.search.options import DUPLICATE_CHECKS, Options
from statewalk.search.replay import START, Moment, Replay
from statewalk.search.run import Search
from statewalk.solvers.lockstep import lineup_from
from statewalk.support.work import finish
from tests.cli.test_commands import run
from tests.tools.strategies import puzzles

TEXTBOOK = "tiles:724/506/831:goal=blank-first"


def graph(*edges, **keys):
    usual = {"kind": "graph", "start": "S", "goal": "G", "directed": True, "order": "listed"}
    return from_table(usual | {"edges": [edge.split() for edge in edges]} | keys)


def searched(puzzle, *arguments, **switches):
    search = Search(puzzle, Options(*arguments, **switches))
    finish(search.run())
    return search


def taken(search):
    return " ".join(search.trace.states[node] for node in search.trace.taken)


# Known answers


@pytest.mark.parametrize(
    ("board", "length", "expanded"),
    [("125/340/678", 3, 181_437), ("312/405/678", 49_284, 135_585)],  # the first is ColumbiaX CSMM.101x's
)
def test_dfs_that_marks_on_pushing(board, length, expanded):
    result = solve(load(board, "blank-first"), "dfs", mark="push")
    assert (result.length, result.expanded, result.optimal) == (length, expanded, False)


@pytest.mark.parametrize(
    ("weight", "length", "expanded"), [(1, 26, 1_480), (1.5, 26, 1_431), (2, 30, 251), (3, 30, 618)]
)
def test_weighted_a_star(weight, length, expanded):
    result = json.loads(run("solve", TEXTBOOK, "-a", "astar", "--weight", weight, "--json").stdout)
    assert (result["length"], result["expanded"], result["optimal"]) == (length, expanded, weight == 1)


def test_the_least_that_can_be_poured():
    assert solve(load("jugs:3,7,10:start=0,0,10:goal=5:tap=no:cost=poured")).cost == 28


def test_gap_moves_are_for_tiles_alone():
    done = run(
        "solve", "tiles:125/340/678:goal=blank-first", "tiles:103/425", "21/30", "missionaries", "--json"
    )
    found = [json.loads(line).get("gap_moves") for line in done.stdout.splitlines()]
    assert found == ["ULL", "DR", "", None]


# Depth


@given(puzzles, st.integers(0, 5), st.sampled_from([None, "reached"]))
def test_a_depth_limit_finds_a_goal_just_when_one_lies_within_it(puzzle, depth, duplicates):
    shortest = searched(puzzle, "bfs").result
    result = searched(puzzle, "dls", depth=depth, duplicates=duplicates).result
    if shortest.path and shortest.length <= depth:
        assert result.length <= depth and puzzle.is_goal(puzzle.replay(result.moves).end)
    else:
        assert result.outcome in {"limit", "limit" if shortest.path else "unsolvable"}
    assert not result.optimal


def test_being_cut_off_differs_from_having_no_solution():
    dead_end = graph("S A", "A B", "G S")
    assert [searched(dead_end, "dls", depth=depth).result.outcome for depth in (1, 3)] == [
        "limit",
        "unsolvable",
    ]
    done = run("trace", "missionaries", "-a", "dls", "--depth", 1, "--steps", 2)
    assert done.exit_code == 3 and "depth limit of 1" in done.stderr


def test_compare_has_a_row_for_dls_only_with_a_depth():
    for flags in ([], ["--depth", 11]):
        rows = json.loads(run("compare", "missionaries", "--json", *flags).stdout)
        assert [row["length"] for row in rows if row["algorithm"] == "dls"] == flags[1:]


# Weight


@given(puzzles, st.sampled_from(["astar", "idastar"]), st.sampled_from([0, 0.5, 1, 1.1, 2.5]))
def test_a_weight_bounds_the_cost_and_is_optimal_only_up_to_one(puzzle, algorithm, weight):
    result, best = searched(puzzle, algorithm, weight=weight, limit=1000).result, solve(puzzle)
    if result.path:
        assert result.cost <= max(1, weight) * best.cost
        assert result.optimal == (weight <= 1)


@pytest.mark.parametrize(
    ("weight", "costs", "h"), [(1.1, (11, 0), (40, 50)), (Fraction(4, 3), (5, 1), (4, 7))]
)
@pytest.mark.parametrize(("ties", "first"), [("oldest", "A"), ("newest", "B")])
def test_weighted_sums_that_are_equal_on_paper_tie(weight, costs, h, ties, first):
    edges = (f"S A {costs[0]}", f"S B {costs[1]}", "A G 99", "B G 99")
    search = searched(
        graph(*edges, h={"S": 0, "A": h[0], "B": h[1], "G": 0}), "astar", weight=weight, ties=ties
    )
    assert taken(search).split()[1] == first


# Marking and ties


@given(puzzles)
def test_no_state_is_pushed_twice(puzzle):
    states = searched(puzzle, "dfs", mark="push").trace.states
    assert len(states) == len(set(states))


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dls", "ucs", "greedy", "astar"])
def test_alphabetical_ties_ignore_the_order_of_moves_case_and_accents(algorithm):
    fan = graph("S Fig", "S Éclair", "S apple", "S Date", "G S")
    assert taken(searched(fan, algorithm, depth=2)) == "S Fig Éclair apple Date"
    assert taken(searched(fan, algorithm, depth=2, ties="alphabetical")) == "S apple Date Éclair Fig"


@given(puzzles, st.sampled_from(DUPLICATE_CHECKS))
def test_sorted_children_are_replayed_as_they_were_made(puzzle, duplicates):
    search = searched(puzzle, "bfs", ties="alphabetical", duplicates=duplicates, limit=40)
    replay = Replay(search)
    kept = [child.node for step in range(search.steps) for child in replay.children(step) if child.node]
    assert kept == list(range(1, len(search.trace.states)))


# In words


@pytest.mark.parametrize("algorithm", ["dfs", "ucs"])
def test_the_quiz_explains_an_alphabetical_tie(algorithm):
    replay = Replay(searched(graph("S B", "S A", "B G"), algorithm, ties="alphabetical"))
    assert "alphabetical" in why_wrong(replay, replay.end_of(0), replay.trace.states.index("B"))


def test_the_weight_is_shown_in_the_working():
    replay = Replay(searched(load("romania"), "astar", weight=1.5))
    assert "140 + 1.5 × 253 = 519.5" in narrate(replay, Moment(1))
    assert "take the node with least g + 1.5 × h" in [line.text for line in pseudocode(replay, START)]


@pytest.mark.parametrize(
    ("named", "subject", "words"),
    [
        ("dls:2", "Next node", "depth limit, 2"),
        ("idastar:2.5", "Next node", "g + 2.5 × h"),
        ("dfs:push", "Duplicates", "when it is pushed"),
        ("ucs:alphabetical", "Ties", "alphabetical"),
        ("bfs:alphabetical", "Move order", "alphabetical"),
    ],
)
def test_a_worksheet_states_each_switch(named, subject, words):
    puzzle = load("missionaries")
    search = Search(puzzle, *lineup_from(named, puzzle, Options()))
    finish(search.run(50))
    assert words in dict(conventions(puzzle, search))[subject]
    assert ("cut off" in search_summary(puzzle, search)) == (named == "dls:2")


# Lessons and bad input


def lesson(tmp_path, keys):
    (path := tmp_path / "lesson.toml").write_text(f'kind = "lesson"\n[[scenes]]\npuzzle = "romania"\n{keys}')
    return read_lesson(path).slides[0]


def test_a_scene_and_its_compared_searches_take_the_switches(tmp_path):
    searches = '[{algorithm = "dls", depth = 3}, {algorithm = "astar"}, {algorithm = "dfs", mark = "Push"}]'
    dls, astar, dfs = lesson(
        tmp_path, f'weight = 2\nties = "alphabetical"\ncompare = {searches}'
    ).spec.searches
    assert (dls.depth, astar.weight, astar.ties, dfs.mark) == (3, 2, "alphabetical", "push")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('algorithm = "dls"', "needs a depth"),
        ('compare = ["bfs", "dls"]', "needs a depth"),
        ("weight = -1", "weight"),
        ('heuristic = "mine.py"', "never runs Python"),
    ],
)
def test_a_scene_that_could_not_run_is_refused(tmp_path, keys, words):
    with pytest.raises(StatewalkError, match=f"scenes #1.*{words}"):
        lesson(tmp_path, keys)


@pytest.mark.parametrize(
    "switch",
    [{"depth": bad} for bad in (None, -1, 2.5, "3", True)]
    + [{"weight": bad} for bad in (-0.1, float("nan"), float("inf"), "2", None)]
    + [{"mark": "pop"}],
)
def test_a_bad_setting_is_named(switch):
    with pytest.raises(StatewalkError, match=next(iter(switch))):
        solve(load("romania"), "dls", **{"depth": 3} | switch)


def test_a_flag_that_the_algorithm_ignores_is_mentioned():
    assert "--weight has no effect" in run("solve", "romania", "--weight", 2).stderr
    assert run("solve", "romania", "-a", "astar", "--weight", 2).stderr == ""


@pytest.mark.parametrize("kind", ["tree", "worksheet", "search"])
def test_a_search_that_was_cut_off_can_be_exported(kind, tmp_path, qapp):
    done = run("export", kind, "romania", "-a", "dls", "--depth", 2, "-o", tmp_path / "cut.pdf")
    assert done.exit_code == 0 and (tmp_path / "cut.pdf").read_bytes().startswith(b"%PDF")
