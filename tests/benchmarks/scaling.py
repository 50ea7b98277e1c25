"""How a traced search grows from 100,000 states to 1,000,000."""

from functools import partial

from statewalk.puzzles.loading import load
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.work import finish
from tests.benchmarks.measuring import Row, best_of_three, in_new_process, peak_megabytes, seconds_of

OUT_OF_REACH = "tiles:0,15,14,13/12,11,10,9/8,7,6,5/4,3,2,1"
# Ten times the states, and half as much again for the processor's caches and for tables that double.
IN_PROPORTION = 15


def search(states):
    """Its seconds, the memory that it adds, and the memory of the whole process."""
    job = Search(load(OUT_OF_REACH), Options("bfs", limit=states))
    before = peak_megabytes()
    seconds = seconds_of(lambda: finish(job.run()))
    assert job.result.outcome == "limit"
    return seconds, peak_megabytes() - before, peak_megabytes()


def rows(_arguments):
    small, large = best_of_three(*(partial(in_new_process, search, states) for states in (10**5, 10**6)))
    work = "BFS of 1,000,000 states"
    yield Row(f"{work}: memory", large[2], "MB", at_most=400)
    for index, (what, unit) in enumerate([("time", "s"), ("added memory", "MB")]):
        detail = f"{small[index]:.3g} to {large[index]:.3g} {unit}"
        growth = large[index] / small[index]
        yield Row(f"{work}: {what}", growth, "× that of 100,000", at_most=IN_PROPORTION, detail=detail)
