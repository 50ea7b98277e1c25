"""Prints the benchmarks as a Markdown table. Speeds are ratios within one run, as machines vary."""

import argparse
import os
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path
from time import perf_counter

# Each is a module here, whose `rows(arguments)` yields `measuring.Row`s.
GROUPS = [
    "streaming",
    "fifteen",
    "extremes",
    "scaling",
    "memory",
    "window",
    "disc",
    "side_by_side",
    "large_inputs",
    "largest",
    "rivers",
    "setting",
    "marking",
    "own_solver",
]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "--instances",
        type=Path,
        metavar="FILE",
        help="15-puzzles in place of random ones: a name, the tiles and the optimal length, split by tabs",
    )
    parser.add_argument("--only", choices=GROUPS, nargs="+", default=GROUPS, help="the groups to run")
    arguments = parser.parse_args()
    if arguments.instances and not arguments.instances.is_file():
        parser.error(f"there is no file {arguments.instances}")

    print("| Work | Measured | Budget | Verdict | Detail |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="statewalk-") as home:
        os.environ["STATEWALK_HOME"] = home  # the benchmarks empty the cache, so it must not be the user's
        os.environ.pop("STATEWALK_CACHE", None)
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
        failed = [group for group in arguments.only if not run_group(group, arguments)]
    if failed:
        sys.exit(f"These groups did not finish: {' '.join(failed)}")


def run_group(group, arguments):
    """Returns whether it ran to its end. One that fails does not stop the others."""
    began = perf_counter()
    try:
        for row in import_module(f"tests.benchmarks.{group}").rows(arguments):
            value = f"{row.value:,.0f}" if row.value >= 100 else f"{row.value:.3g}"
            print_row(row.work, f"{value} {row.unit}", row.budget, row.verdict, row.detail)
    except Exception as error:
        traceback.print_exc()
        print_row(f"The rest of `{group}`", "", "", "FAILED", type(error).__name__)
        return False
    print(f"{group} took {perf_counter() - began:.0f} s", file=sys.stderr)
    return True


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
