import tracemalloc
from dataclasses import replace

from statewalk import load, solve
from statewalk.search.options import Options
from statewalk.solvers import compare
from statewalk.solvers.compare import Comparison
from statewalk.support.work import finish

FAR, LIMIT = "tiles:0,15,14,13/12,11,10,9/8,7,6,5/4,3,2,1", 3_000


def test_quick_searches_end_first_and_large_ones_then_run_one_at_a_time(monkeypatch):
    monkeypatch.setattr(compare, "FIRST_TURN", 500)
    monkeypatch.setattr("statewalk.search.run.REPORT_SECONDS", 0)  # so that it reports after every step
    puzzle = load(FAR)
    comparison = Comparison(puzzle, Options(limit=LIMIT, depth=2), ["bfs", "ucs", "astar", "dls"])
    *large, quick = comparison.entries
    for _progress in comparison.run():
        growing = [entry for entry in large if entry.generated > 510 and not entry.result]
        assert len(growing) <= 1
        assert quick.result or not growing
    for entry in comparison.entries:
        alone = solve(puzzle, entry.options.algorithm, limit=LIMIT, depth=2)
        assert replace(entry.result, seconds=0) == replace(alone, seconds=0)


def test_depth_first_search_does_not_keep_the_nodes_that_it_has_expanded():
    def peak_bytes(action):
        tracemalloc.start()
        try:
            action()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    puzzle = load(FAR)
    with_path = peak_bytes(lambda: solve(puzzle, "dfs", limit=LIMIT))
    compared = peak_bytes(lambda: finish(Comparison(puzzle, Options(limit=LIMIT), ["dfs"]).run()))
    assert compared < 0.8 * with_path
