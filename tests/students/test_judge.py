from random import Random

import pytest

from statewalk import load
from statewalk.puzzles.families import learners_of
from statewalk.search.methods import METHODS
from statewalk.search.narration import narrate
from statewalk.search.options import Options
from statewalk.search.presets import PRESETS
from statewalk.search.replay import START, Replay
from statewalk.search.run import Search
from statewalk.search.trace import Fate
from statewalk.students.judge import Answer, Judge
from statewalk.students.playback import learner_search
from statewalk.support.work import finish
from tests.tools.searches import search

FAMILIES = ["missionaries", "jugs-3-5", "tiles:413/025", "romania", "maze:S.3./.#../..5G"]


def judged(source, algorithm=None, **answer):
    return finish(Judge(load(source), algorithm).judging(Answer(**answer)))


@pytest.mark.parametrize("source", FAMILIES)
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar"])
def test_any_order_of_children_and_any_tie_break_is_correct(source, algorithm):
    puzzle, random = load(source), Random(1)
    judge = Judge(puzzle, algorithm)
    for mark in ["expand", "push"][: 1 if algorithm in ("ucs", "astar") else 2] * 3:
        order, path = search(puzzle, algorithm, random, mark=mark)
        for answer in (Answer(path, order=order), Answer(order=order), Answer(order=order[:-1])):
            found = finish(judge.judging(answer))
            assert found.correct, found.reason
            assert algorithm in found.behaves_like


@pytest.mark.parametrize("source", FAMILIES)
@pytest.mark.parametrize("algorithm", METHODS)
def test_every_textbooks_search_is_correct_and_plays_back(source, algorithm):
    puzzle = load(source)
    if METHODS[algorithm].obstacle(puzzle):
        return
    for preset in PRESETS:
        theirs = Search(puzzle, Options(algorithm, preset=preset, depth=20, limit=400))
        result, trace = finish(theirs.run()), theirs.trace
        if not result.path or (theirs.conventions.duplicates == "none" and not theirs.method.bounded):
            continue
        steps = zip(trace.taken, trace.fates, strict=True)
        order = [trace.states[node] for node, fate in steps if fate == Fate.EXPANDED]
        found = judged(source, algorithm, order=order, moves=result.moves)
        assert found.correct, (preset, found.reason)
    shown = learner_search(puzzle, found)
    result = finish(shown.run())
    if algorithm != "bidirectional":
        assert [shown.trace.states[node] for node in shown.trace.taken] == [*found.order, found.path.end]
        assert result.outcome == "solved"
    replay, moment = Replay(shown), START
    for _click in range(40):
        assert narrate(replay, moment := replay.after(moment, "child"))


def test_a_stack_is_told_from_a_queue():
    order, path = search(load("jugs-3-5"), "dfs", Random(3))
    found = judged("jugs-3-5", "bfs", order=order, states=path)
    assert (found.fault, found.mistake_at, found.behaves_like[0]) == ("wrong-order", 3, "dfs")
    assert "pop() takes the last item and pop(0) the first" in found.reason


@pytest.mark.parametrize(
    ("source", "kind", "sentence"),
    [
        ("jugs-3-5", "Pour 5 L → 3 L", "The 5-litre jug is never poured into the 3-litre jug."),
        ("tiles:413/025", "left", "The gap never goes right."),
        ("missionaries", "→ cannibal ×2", "“→ cannibal ×2” is never made"),
    ],
)
def test_a_missing_move_is_named(source, kind, sentence):
    puzzle = load(source)
    order, path = search(
        puzzle, "bfs", Random(1), allowed=lambda *move: learners_of(puzzle).move_kind(*move) != kind
    )
    found = judged(source, "bfs", order=order, states=path, says_no_solution=path is None)
    assert found.fault == "missing-move", found.reason
    assert sentence in found.reason


@pytest.mark.parametrize("algorithm", [None, "bfs"])
def test_a_search_without_a_set_repeats(algorithm):
    order, _path = search(load("missionaries"), "bfs", Random(1), mark="never", most=200)
    found = judged("missionaries", algorithm, order=order)
    assert found.fault == "repeats"
    assert f"is visited {max(map(order.count, order))} times. Keep a set" in found.reason


def test_a_long_path_is_wrong_only_for_a_search_that_promises_the_best():
    moves = ["fill 1", "pour 1 2", "fill 1", "pour 1 2", "empty 2", "pour 1 2", "fill 1", "pour 1 2"]
    found = judged("jugs-3-5", "bfs", moves=moves)
    assert found.reason == "It reaches the goal in 8 moves; breadth-first search should find 6."
    assert (found.fault, found.cost, found.optimal, found.expanded) == ("not-shortest", 8, False, None)
    assert judged("jugs-3-5", "dfs", moves=moves).correct
    assert judged("jugs-3-5", moves=moves[:-1]).fault == "unfinished"


def test_the_fewest_roads_are_right_for_bfs_and_wrong_for_ucs():
    states = ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    assert judged("romania", "bfs", states=states).correct
    assert judged("romania", "ucs", states=states).fault == "not-shortest"


def test_an_illegal_move_is_kept_for_the_scene_to_act_out():
    found = judged("wolf-goat-cabbage", moves=["farmer+goat", "farmer", "farmer+wolf", "farmer"])
    assert (found.fault, found.mistake_at, found.path.length) == ("illegal-move", 4, 3)
    assert (found.refused_move, found.cost) == ("farmer", None)


def test_no_solution_is_right_only_where_there_is_none():
    order, _path = search(load("jugs:2,4:goal=3"), "bfs", Random(1))
    assert judged("jugs:2,4:goal=3", "bfs", order=order, says_no_solution=True).correct
    assert not judged("jugs:2,4:goal=3", "bfs", order=order[:3], says_no_solution=True).correct
    assert judged("jugs-3-5", says_no_solution=True).fault == "unfinished"


@pytest.mark.parametrize("algorithm", METHODS)
def test_an_order_that_goes_to_and_fro_is_wrong_for_every_algorithm(algorithm):
    boards = ["412/503", "412/053"] * 2 + ["412/503", "402/513", "412/503", "412/053", "012/453", "102/453"]
    order = [load(f"tiles:{board}").start for board in boards]
    assert judged("five-puzzle", algorithm, order=order).fault in ("repeats", "wrong-order", "unfinished")
