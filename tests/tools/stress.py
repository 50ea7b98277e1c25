"""Sends seeded random clicks, keys, touches and changes to the real window, in mid-search or not."""

import argparse
import ctypes
import faulthandler
import gc
import json
import os
import subprocess
import sys
import tempfile
import threading
import traceback
import warnings
from collections import Counter
from contextlib import chdir
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QObject, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from statewalk.gui.base.jobs import running_jobs
from statewalk.gui.shell.app import start_qt
from tests.tools.driver import Driver, wait, wait_until
from tests.tools.meddling import GESTURES
from tests.tools.monkey import ERRANDS, Monkey
from tests.tools.screens import all_screens
from tests.tools.two_screens import SCREENS

FULL_SIZE = 100_000  # a run of this many actions must reach every screen
REPORT_EVERY = 5000
HANG_SECONDS = 300
THREADS_END_SECONDS = 20


def resident_megabytes():
    """On Linux, after glibc has given back what is free, which it would otherwise keep for each thread."""
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def report(app, seed, done):
    """Measured at rest on the same puzzle each time, so that only a leak makes the figures grow."""
    app.window.presenter.stop()
    app.window.resize(1024, 768)
    app.open("wolf-goat-cabbage")
    wait_until(lambda: not running_jobs())
    gc.collect()
    print(
        f"seed {seed}, {done:>7,} actions: {resident_megabytes()} MB,",
        f"{len(gc.get_objects()):,} Python objects,",
        f"{len(app.window.findChildren(QObject))} Qt objects, {len(QApplication.allWidgets())} widgets",
        flush=True,
    )


class Faults(set):
    """Prints each different exception and warning once, from Python or from Qt, on any thread."""

    def listen(self):
        qInstallMessageHandler(lambda kind, context, text: self.note(f"Qt: {text}"))
        sys.excepthook = lambda kind, error, trace: self.note_error(error)
        threading.excepthook = sys.unraisablehook = lambda raised: self.note_error(raised.exc_value)
        warnings.simplefilter("default")
        warnings.showwarning = lambda *warning: self.note(warnings.formatwarning(*warning[:4]))

    def note_error(self, error):
        self.note("".join(traceback.format_exception(error)))

    def note(self, text):
        if text not in self and "This plugin does not support" not in text:
            self.add(text)
            print(text, flush=True)


def leaked_threads():
    deadline = monotonic() + THREADS_END_SECONDS
    while threading.active_count() > 1 and monotonic() < deadline:
        wait(20)
    return [thread for thread in threading.enumerate() if thread is not threading.main_thread()]


def start_on_two_screens(home):
    os.environ.update(STATEWALK_HOME=str(home), HOME=str(home), XDG_CONFIG_HOME=str(home), LANGUAGE="en")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen:configfile=screens.json")
    with chdir(home):
        Path("screens.json").write_text(json.dumps({"screens": SCREENS}))
        start_qt()


def run(actions, seed, seconds):
    """Returns the counts of actions, of screens and gestures, and of faults."""
    faults, deadline = Faults(), monotonic() + seconds
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as home:
        start_on_two_screens(Path(home))
        faults.listen()
        app = Driver()
        monkey, reported = Monkey(app, seed, Path(home)), 0
        untried = list(monkey.weights)  # each is done once, so that a rare one is not left to chance
        while monkey.done.total() < actions and monotonic() < deadline:
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            try:
                monkey.do(untried.pop()) if untried else monkey.act()
                if monkey.done.total() >= reported + REPORT_EVERY:
                    reported += REPORT_EVERY
                    report(app, seed, monkey.done.total())
            except Exception as error:
                faults.note_error(error)
        app.close()
        QGuiApplication.clipboard().clear()
        for thread in leaked_threads():
            faults.note(f"Leaked: {thread}")
    faulthandler.cancel_dump_traceback_later()
    return monkey.done, monkey.screens + monkey.meddler.gestures, len(faults)


def run_side_by_side(actions, seeds, seconds):
    """As `run`, with a process for each seed. One that crashes counts as a fault, and the others go on."""
    done, screens, faults = Counter(), Counter(), 0
    command = [sys.executable, "-m", "tests.tools.stress", f"--actions={-(-actions // len(seeds))}"]
    with tempfile.TemporaryDirectory() as folder:
        files = {seed: Path(folder, f"{seed}.json") for seed in seeds}
        children = {
            seed: subprocess.Popen([*command, f"--seconds={seconds}", f"--seed={seed}", f"--counts={file}"])
            for seed, file in files.items()
        }
        for seed, child in children.items():
            if child.wait():
                print(f"seed {seed} ended with status {child.returncode}")
                faults += 1
            if files[seed].exists():
                counts = json.loads(files[seed].read_text())
                done, screens, faults = (
                    done + Counter(counts[0]),
                    screens + Counter(counts[1]),
                    faults + counts[2],
                )
    return done, screens, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=FULL_SIZE)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="share the actions among this many seeds at once")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop early after so long")
    parser.add_argument("--counts", type=Path, help=argparse.SUPPRESS)  # where one job leaves its results
    asked = parser.parse_args()
    if asked.counts:
        asked.counts.write_text(json.dumps(run(asked.actions, asked.seed, asked.seconds)))
        return False
    done, screens, faults = run_side_by_side(
        asked.actions, range(asked.seed, asked.seed + asked.jobs), asked.seconds
    )
    print(", ".join(f"{name} {count:,}" for name, count in done.most_common()))
    wanted = [*all_screens(), *ERRANDS, *GESTURES]
    for name in wanted:
        print(f"{screens[name]:>8,}  {name}")
    if missed := [name for name in wanted if not screens[name]]:
        print("Never reached:", ", ".join(missed))
    reached = f"{len(wanted) - len(missed)} of {len(wanted)} screens and gestures"
    print(f"seed {asked.seed}: {done.total():,} actions, {reached}, {faults} different faults")
    return bool(faults or (missed and asked.actions >= FULL_SIZE))


if __name__ == "__main__":
    sys.exit(main())
