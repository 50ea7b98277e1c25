"""Results go to standard output, and progress and errors to standard error."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing, redirect_stdout
from time import monotonic
from typing import TypeVar

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from statewalk.game.loading import load_amended
from statewalk.puzzles.model import Amendments, PuzzleModel
from statewalk.support.text import csv_cell, printable
from statewalk.support.work import Work

T = TypeVar("T")

_BEFORE_BAR_SECONDS = 0.4
_WIDTH_WHEN_PIPED = 10_000


def print_stderr(message: object) -> None:
    print(printable(str(message)), file=sys.stderr)


def load_puzzle(
    source: str,
    goal: str | None,
    start: str | None,
    directed: bool | None,
    order: str | None = None,
    *,
    needs_goal: bool = True,
) -> PuzzleModel:
    with redirect_stdout(sys.stderr):  # a Python puzzle may print
        puzzle = load_amended(source, Amendments(goal, start, directed, order, needs_goal))
    for note in puzzle.notes:
        print_stderr(note)
    return puzzle


def with_progress(work: Work[T]) -> T:
    """Run work to its end. On a terminal, long work gets a progress bar."""
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TextColumn("{task.completed:,}"),
        TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task, show_at = bar.add_task("", total=None), monotonic() + _BEFORE_BAR_SECONDS
    with redirect_stdout(sys.stderr), closing(work):
        try:
            while True:
                progress = next(work)
                if monotonic() > show_at:
                    bar.start()
                    bar.tasks[0].total = progress.total
                    bar.update(task, description=progress.task, completed=progress.done)
        except StopIteration as end:
            result: T = end.value
            return result
        finally:
            if bar.live.is_started:
                bar.stop()


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: Iterable[int] = ()
) -> None:
    right = set(numeric)
    columns = [
        Column(Text(name), justify="right" if n in right else "left", overflow="fold")
        for n, name in enumerate(headings)
    ]
    table = Table(*columns, box=SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for cells in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in cells))  # as Text, brackets are not markup
    Console(width=None if sys.stdout.isatty() else _WIDTH_WHEN_PIPED).print(table)


def print_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows(map(csv_cell, cells) for cells in rows)
