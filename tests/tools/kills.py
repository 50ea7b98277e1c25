"""Kills the real window at random moments, and checks that only the last half second of work is ever lost.

Each process first looks for the work of the one before. It then does the next activity until it is killed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from subprocess import PIPE, STDOUT
from threading import Timer
from time import monotonic, sleep

from tests.tools.activities import ACTIVITIES
from tests.tools.driver import PATIENCE_SECONDS, Driver, wait
from tests.tools.sample_files import SampleFiles
from tests.tools.stress import Faults, start_on_two_screens

MAY_LOSE_SECONDS = 0.5
WORK_SECONDS = (0.6, 2.0)  # from a process's first step to its kill
PAUSES = (*[0, 10, 30, 30, 80, 80, 200] * 2, 600, 2000)  # milliseconds after a step
KILLS_IN_A_HOME = 24  # before the course could run out of slides
NAMES = list(ACTIVITIES)


def seconds_queued(process):
    """How long Linux has kept a process's main thread waiting for a processor."""
    with suppress(OSError):
        return int(Path(f"/proc/{process}/schedstat").read_text().split()[1]) / 1e9
    return 0


# The process that is killed


def work(folder, seed, killed, following):
    """Finds what `killed` left. Then, unless `following` is empty, does that activity for ever."""
    start_on_two_screens(folder / "home")
    Faults().listen()
    app, files, random = Driver(), SampleFiles(folder / "files"), Random(seed)
    wait(0)

    def log(name, event, state):
        times = {"time": monotonic(), "queued": seconds_queued(os.getpid())}
        with (folder / "log").open("a") as file:
            print(json.dumps({"activity": name, "event": event, "state": state, **times}), file=file)

    def reopen(name):
        activity = ACTIVITIES[name](app, files, random, lambda state: log(name, "expected", state))
        activity.open()
        log(name, "found", activity.state())
        return activity

    if killed:
        log(killed, "done", reopen(killed).close())
    if following:
        activity = reopen(following)
        activity.begin()
        log(following, "done", activity.state())
        activity.step()
        log(following, "done", activity.state())
    print("ready", flush=True)
    while True:
        wait(random.choice(PAUSES))
        if following:
            activity.step()
            log(following, "done", activity.state())


# The process that kills


@dataclass
class Kill:
    activity: str
    time: float
    queued: float
    steps: list  # the log's entries since the work was last found
    lost_seconds: float = 0  # the age of the oldest step that did not come back

    def judge(self, found):
        """Returns what is wrong with the state that came back, if anything is."""
        kept = [place for place, step in enumerate(self.steps) if step["state"] == found]
        if not kept:
            return (
                f"what came back was never on the screen: {found}\nThe last state: {self.steps[-1]['state']}"
            )
        lost = [step for step in self.steps[kept[-1] :] if step["event"] == "done" and step["state"] != found]
        self.lost_seconds = self.time - lost[0]["time"] if lost else 0
        if self.lost_seconds > MAY_LOSE_SECONDS:
            return (
                f"lost a step made {self.lost_seconds:.2f} s before the kill, of which the process spent "
                f"{self.queued - lost[0]['queued']:.2f} s waiting for a processor.\n"
                f"The step: {lost[0]['state']}\nWhat came back: {found}"
            )
        return None


def run_and_kill(folder, seed, killed, following):
    """Returns the Kill, and whatever else the process printed."""
    (folder / "log").write_text("")
    command = [sys.executable, "-m", "tests.tools.kills", "--work", str(folder), seed, killed, following]
    # Without compiled modules, half of each process's time would go on starting.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    with subprocess.Popen(command, stdout=PIPE, stderr=STDOUT, text=True, env=env) as child:
        watchdog = Timer(2 * PATIENCE_SECONDS, child.kill)
        watchdog.start()
        said = []
        while (line := child.stdout.readline()) not in ("ready\n", ""):
            said.append(line)
        watchdog.cancel()
        sleep(Random(seed).uniform(*WORK_SECONDS) if following else 0)
        if not line or child.poll() is not None:
            said.append("The process hung, or ended by itself.\n")
        queued, time = seconds_queued(child.pid), monotonic()
        child.kill()
        said += child.stdout.readlines()
    *whole_lines, _cut_short = (folder / "log").read_text().split("\n")
    return Kill(following, time, queued, [json.loads(line) for line in whole_lines]), "".join(said)


def run_in_one_home(seed, activities):
    """Kills each of the activities in turn. Returns the kills and the faults."""
    kills, faults, left = [], [], {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "home").mkdir()
        SampleFiles(folder / "files")
        for number, (killed, following) in enumerate(zip(["", *activities], [*activities, ""], strict=True)):
            kill, said = run_and_kill(folder, f"{seed}.{number}", killed, following)
            problems, steps = [said], list(kill.steps)
            if killed and len(steps) >= 2:
                found, closed, *steps = steps
                problems.append(kills[-1].judge(found["state"]))
                left[killed] = closed["state"]
            if steps and left.get(following, steps[0]["state"]) != steps[0]["state"]:
                problems.append(
                    f"earlier work in {following} was {left[following]}, and is {steps[0]['state']}"
                )
            problems += [f"{path.name} was set aside" for path in folder.rglob("*.damaged-*")]
            for problem in filter(None, problems):
                faults.append(f"Process {seed}.{number}, after a kill in {killed or 'nothing'}: {problem}")
                print(faults[-1], flush=True)
            if said:
                break
            kill.steps = steps
            kills += [kill] * bool(following)
    return kills, faults


def run(count, seed, jobs, names):
    order = [names[number % len(names)] for number in range(count)]
    homes = jobs * -(-count // (jobs * KILLS_IN_A_HOME))
    shares = [order[count * home // homes : count * (home + 1) // homes] for home in range(homes)]
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(run_in_one_home, (f"{seed}.{home}" for home in range(homes)), shares))
    kills = [kill for some, _faults in results for kill in some]
    for name, times in Counter(kill.activity for kill in kills).items():
        own = [kill for kill in kills if kill.activity == name]
        steps = sum(step["event"] == "done" for kill in own for step in kill.steps[2:])
        oldest = max(kill.lost_seconds for kill in own)
        print(f"{name}: {times} kills, {steps} steps; the oldest lost step was {oldest:.2f} s old")
    faults = sum(len(some) for _kills, some in results)
    print(f"seed {seed}: {len(kills)} kills, {faults} faults")
    return bool(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2, help="how many windows work at once")
    parser.add_argument("--only", choices=NAMES, help="kill only this activity")
    parser.add_argument("--work", nargs=4, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.work:
        return work(Path(asked.work[0]), *asked.work[1:])
    return run(asked.kills, asked.seed, asked.jobs, [asked.only] if asked.only else NAMES)


if __name__ == "__main__":
    sys.exit(main())
