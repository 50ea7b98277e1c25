import pytest

from statewalk import load, solve
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.solvers.lockstep import Lockstep, lineup_from
from statewalk.solvers.lockstep_summaries import lockstep_sentence, readings
from statewalk.support.errors import StatewalkError
from statewalk.support.work import finish


def run(source, text, **shared):
    puzzle = load(source)
    lockstep = Lockstep(puzzle, lineup_from(text, puzzle, Options(**shared)))
    finish(lockstep.run())
    return puzzle, lockstep


@pytest.mark.parametrize("algorithm", METHODS)
@pytest.mark.parametrize("source", ["missionaries", "bridge-and-torch", "tiles:123/405/786", "tiles:12/30"])
def test_the_clock_counts_expansions_and_nothing_else(source, algorithm):
    _puzzle, lockstep = run(source, f"{algorithm},bfs", limit=300, depth=6)
    search = lockstep.searches[0]
    for count in range(lockstep.last + 1):
        assert search.replay.counts(search.moment(count)).expanded == min(count, search.result.expanded)
    assert search.replay.is_end(search.moment(search.result.expanded))


def test_compared_searches_keep_level_and_end_as_they_would_alone():
    puzzle = load("eight-puzzle")
    lockstep = Lockstep(puzzle, lineup_from("bfs,ucs,astar", puzzle, Options()))
    lasts = [lockstep.last for _progress in lockstep.run()]
    assert lasts == sorted(lasts)
    for search in lockstep.searches:
        assert search.expanded == solve(puzzle, search.options.algorithm).expanded
    assert lockstep.doublings()[:10] == [0, 1, 2, 4, 8, 16, 32, 64, 87, 128]


def test_compared_searches_share_the_memory(monkeypatch):
    monkeypatch.setattr("statewalk.search.run.NODE_BUDGET", 10_000)
    puzzle, lockstep = run("fifteen-puzzle", "bfs,dfs")
    assert (
        lockstep_sentence(puzzle, lockstep.searches, lockstep.last)
        == "BFS and DFS: stopped to spare the memory."
    )
    assert readings(puzzle, lockstep.searches[0], lockstep.last)[-1].value == "stopped"


def test_a_colon_gives_one_search_its_own_switches():
    lineup = lineup_from(" AStar: Misplaced:oldest, dfs:none,", load("spiral"), Options(limit=9))
    assert lineup == [
        Options("astar", "misplaced", ties="oldest", limit=9),
        Options("dfs", duplicates="none", limit=9),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [("", "one to four"), ("bfs," * 5, "one to four"), ("bfs,auto", "“auto”"), ("bfs:misplaced", "select")],
)
def test_a_bad_lineup_is_refused(text, said):
    with pytest.raises(StatewalkError, match=said):
        lineup_from(text, load("spiral"), Options())
