import os
import subprocess
import sys
from time import time

from statewalk.gui.shell.unsaved_puzzles import PuzzleAutosave
from tests.tools.kills import Kill


def aged_lock(file):
    lock = file.path.with_suffix(".lock")
    lock.touch()
    os.utime(lock, (time() - 3600,) * 2)


def test_a_lock_that_a_crash_left_empty_keeps_nobody_out(home):
    (home / "unsaved").mkdir(parents=True)
    aged_lock(file := PuzzleAutosave())
    assert file.was_left_locked()


def test_a_running_windows_lock_holds_however_old_it_is():
    (file := PuzzleAutosave()).write("{}")
    aged_lock(file)
    assert not PuzzleAutosave(file.path.stem).lock()
    file.unlock()


def test_the_kill_run_forgives_only_the_last_half_second():
    steps = [
        {"event": "done", "state": state, "time": at, "queued": 0} for state, at in enumerate([1, 2, 2.7])
    ]
    kill = Kill("play", 3, 0, steps)
    assert kill.judge(2) is None and kill.judge(1) is None
    assert "lost a step made 1.00 s before" in kill.judge(0)
    assert "never on the screen" in kill.judge(7)


def test_the_kill_run_kills_a_window_and_finds_its_game(request):
    command = [sys.executable, "-m", "tests.tools.kills", "--kills=1", "--jobs=1"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=request.config.rootpath)
    assert run.returncode == 0 and run.stdout.endswith("1 kills, 0 faults\n"), run.stdout + run.stderr
