"""Four searches of the 8-puzzle in Compare: frames, scrubbing and memory."""

from itertools import pairwise
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks.measuring import Row, best_of_three, in_new_process, peak_megabytes

LINEUP = ("bfs", "dfs", "greedy", "astar")


def figures():
    from PySide6.QtCore import Qt, QTimer

    from statewalk.gui.shell.app import start_qt
    from statewalk.search.options import Options
    from tests.tools.driver import Driver, wait, wait_until

    def intervals_during(action):
        """Between frames of playback."""
        times.clear()
        action()
        return [later - earlier for earlier, later in pairwise(times)]

    def search_and_play():
        mode.seek(0)
        mode.forget()
        mode.refresh()
        wait_until(lambda: mode.last)
        times.clear()
        mode.toggle_playing()
        wait_until(lambda: mode.is_at_end)

    def longest_scrub():
        waits = []
        for position in Random(1).sample(range(mode.last), 20):
            began = perf_counter()
            mode.seek(position)
            mode.stage.repaint()
            waits.append(perf_counter() - began)
            wait(20)
        return max(waits)

    start_qt()
    app, times = Driver((1280, 800)), []
    mode = app.open("textbook-eight", "compare")
    mode.lineup.set_searches([Options(name) for name in LINEUP], Options())
    app.session.set_speed(4.0)
    bare = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    for timer in (bare, mode._metronome):
        timer.timeout.connect(lambda: times.append(perf_counter()))
    bare.start()
    idle = median(intervals_during(lambda: wait(1000)))
    bare.stop()
    playing, scrub = best_of_three(
        lambda: quantiles(intervals_during(search_and_play), n=100)[98], longest_scrub
    )
    app.close()
    return idle, playing, scrub, peak_megabytes()


def rows(arguments):
    idle, playing, scrub, megabytes = in_new_process(figures)
    for work, seconds, target in [
        ("Four searches side by side: 99th percentile of frames", playing, 2),
        ("Four searches side by side: longest scrub", scrub, 30),
    ]:
        yield Row(work, seconds / idle, "idle intervals", at_most=target, detail=f"{seconds * 1000:.0f} ms")
    yield Row("Four searches side by side: memory", megabytes, "MB", at_most=500)
