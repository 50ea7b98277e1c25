"""The process in which a student's heuristic runs. It shares a folder with its parent.

It reads `job`, and fills `values`, an array of doubles whose first says how far it has got. If the student's
code fails, it writes a sentence to `fault`. Its standard input is a lifeline: the pipe closes when the
parent dies.
"""

import copy
import faulthandler
import inspect
import io
import math
import mmap
import os
import pickle
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from pathlib import Path
from threading import Thread
from typing import Any, BinaryIO, NoReturn

from statewalk.puzzles.user_code import blame, run_file
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, set_language
from statewalk.support.text import excerpt

_MOST_MEMORY = 4 << 30


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise EOFError(_("nobody can type an answer while a heuristic is being checked"))

    readline = read


def main(folder: Path) -> NoReturn:
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdin = _NoKeyboard()
    Thread(target=_end_with_parent, args=(lifeline, folder), daemon=True).start()
    _limit_memory()
    with (folder / "job").open("rb") as job, (folder / "stack").open("w") as stack:
        file, seconds, language = pickle.load(job)
        set_language(language)
        # This timer needs no interpreter lock, so it ends even a loop inside a built-in function.
        faulthandler.dump_traceback_later(seconds, exit=True, file=stack)
        try:
            _fill(folder / "values", Path(file), job)
        except BaseException as error:
            fault = error if isinstance(error, StatewalkError) else blame(error, file)
            (folder / "fault").write_text(str(fault), encoding="utf-8", errors="replace")
    os._exit(0)  # without waiting for threads that the student's code may have started


def _end_with_parent(lifeline: int, folder: Path) -> None:
    os.read(lifeline, 1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _limit_memory() -> None:
    """A list that grows for ever should end in a MemoryError, not in a frozen computer."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _fill(shared: Path, file: Path, job: BinaryIO) -> None:
    goal = pickle.load(job)
    with shared.open("r+b") as opened:
        values = memoryview(mmap.mmap(opened.fileno(), 0)).cast("d")
    h = _load(file)
    values[0] = 1
    for number, state in enumerate(_states(job), 1):
        # A river's goal is a dictionary, which one call must not be able to change for the next.
        value = h(state, copy.deepcopy(goal) if isinstance(goal, dict) else goal)
        values[number] = value if type(value) is int and abs(value) < 1e18 else _as_number(value, file)
        values[0] = number + 1


def _states(job: BinaryIO) -> Iterator[Any]:
    while batch := pickle.load(job):
        yield from batch


def _load(file: Path) -> Callable[[Any, Any], Any]:
    sys.path.insert(0, str(file.parent))  # as when Python runs it, so that it can import its neighbours
    h: Callable[[Any, Any], Any] | None = run_file(file).get("h")
    if not callable(h):
        raise StatewalkError(_("{file} must define a function h(state, goal).").format(file=file.name))
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(h).bind(None, None)
    except TypeError:
        message = _("{file}: h must take two arguments, as in h(state, goal).")
        raise StatewalkError(message.format(file=file.name)) from None
    return h


def _as_number(value: Any, file: Path) -> float:
    if isinstance(value, Real | Decimal):
        try:
            number = float(value)
        except OverflowError:
            number = -math.inf if value < 0 else math.inf
        if not math.isnan(number):
            return number
    message = (
        _("{file}: h returned {value}, which is not a number. Is a return statement missing?")
        if value is None
        else _("{file}: h returned {value}, which is not a number.")
    )
    raise StatewalkError(message.format(file=file.name, value=excerpt(repr(value))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
