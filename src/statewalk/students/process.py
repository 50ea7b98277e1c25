"""Runs a student's code in a child process, so that it cannot hang or crash Statewalk. It is no sandbox.

Requests go to the child's standard input as pickles:

1. The settings.
2. A loader and its arguments. The loader runs the file, and returns a function and a description of it.
3. Any number of batches. A batch is a list of arguments, and the function is called on each.

The child answers the loader, and then each argument, with a line of JSON: {"value": ...}, or
{"error": sentence}, which ends the batch. Answers are never pickles, because reading a pickle can run code.
At the time limit, the child writes its stack to its standard error and ends.
"""

import dataclasses
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import weakref
from collections import namedtuple
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from threading import Lock, Thread
from time import monotonic
from types import SimpleNamespace
from typing import Any

from statewalk.puzzles.user_code import UserCodeError
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, language
from statewalk.support.text import one_line
from statewalk.support.work import Progress, Work

# It must be a function at the top of a module, so that it can be pickled. JSON must hold the description.
Loader = Callable[..., tuple[Callable[[Any], object], object]]

_POLL_SECONDS = 0.01
_GRACE_SECONDS = 10  # the child times itself; this covers its start-up, and a child whose timer fails


class TimedOut(UserCodeError):
    """The time limit ran out. The text is only the place: the file, and the line that was running."""


class StudentProcess:
    """One child process for one file. It ends at `close`, or when nothing refers to this object.

    `seconds` limits all of the student's code together, or with `per_batch`, loading and each batch.
    Whatever goes wrong in that code is raised as a UserCodeError.
    """

    def __init__(self, file: Path, seconds: float, *, per_batch: bool = False) -> None:
        self.answered = 0  # how many arguments, in all batches
        self._file, self._seconds = file, seconds
        self._lock = Lock()
        self._why_ended: UserCodeError | None = None
        self._child = _start_child()
        self.close = weakref.finalize(self, _end_child, self._child)
        self._send(_pickled((str(file), seconds, per_batch, language())))

    def loading(self, loader: Loader, *arguments: object) -> Work[Any]:
        """Run the loader in the child, and return its description of the function."""

        def load() -> Any:
            self._send(_pickled((loader, arguments)))
            return self._receive()

        return self._waiting(load, lambda: Progress(_("Running the file"), 0))

    def call(self, batch: Sequence[object]) -> list[Any]:
        """The function's value for each argument. Several threads may call this."""
        with self._lock:
            self._send(_pickled(batch))
            values = []
            for _argument in batch:
                values.append(self._receive())
                self.answered += 1
            return values

    def calling(self, batch: Sequence[object], task: str, total: int) -> Work[list[Any]]:
        """Like `call`, but it reports how many of `total` arguments are answered, and can be cancelled."""
        return self._waiting(lambda: self.call(batch), lambda: Progress(task, self.answered, total))

    def _waiting(self, request: Callable[[], Any], progress: Callable[[], Progress]) -> Work[Any]:
        """Make the request on another thread. If the wait is cut short, the child is ended."""
        future = Future[Any]()

        def run() -> None:
            try:
                future.set_result(request())
            except Exception as error:
                future.set_exception(error)

        Thread(target=run, daemon=True).start()  # a daemon, so that quitting never waits for a student's loop
        deadline = monotonic() + self._seconds + _GRACE_SECONDS
        try:
            while not wait([future], _POLL_SECONDS).done:
                if monotonic() > deadline:
                    raise TimedOut(self._file.name)
                yield progress()
        except BaseException:
            self.close()
            raise
        return future.result()

    def _send(self, request: bytes) -> None:
        if self._why_ended:
            raise self._why_ended
        assert self._child.stdin
        with suppress(OSError):  # the child has ended, which `_receive` will find
            self._child.stdin.write(request)
            self._child.stdin.flush()

    def _receive(self) -> Any:
        assert self._child.stdout
        line = self._child.stdout.readline()
        if not line.endswith(b"\n"):
            self._why_ended = self._explain_end()
            raise self._why_ended
        answer = json.loads(line.decode())
        if "error" in answer:
            raise UserCodeError(one_line(answer["error"]))
        return answer["value"]

    def _explain_end(self) -> UserCodeError:
        assert self._child.stderr
        stack, name = self._child.stderr.read().decode(errors="replace"), self._file.name
        self.close()
        if "Timeout" not in stack:
            message = _("{file} ended Python before it had answered (exit status {status}).")
            return UserCodeError(message.format(file=name, status=self._child.returncode))
        escaped_name = name.encode("ascii", "backslashreplace").decode()  # as faulthandler writes it
        line = re.search(rf'[/\\]{re.escape(escaped_name)}", line (\d+)', stack)
        return TimedOut(_("{file}, line {line}").format(file=name, line=line[1]) if line else name)


def child_command(module: str = f"{__package__}.child") -> list[str]:
    # -P keeps the working folder's files from hiding modules; -B leaves no __pycache__ in the student's.
    flags = ["-P", "-B", "-X", "utf8"]
    # The bundled Python ignores the settings of any other on the computer, and so must its child.
    flags += ["-E"] * sys.flags.ignore_environment + ["-s"] * sys.flags.no_user_site
    return [sys.executable, *flags, "-m", module]


def _start_child() -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            child_command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        message = _("Python cannot be started: {reason}.")
        raise StatewalkError(message.format(reason=error.strerror)) from error


def _end_child(child: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # the whole group, in case the student's code started processes
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
    for pipe in filter(None, (child.stdin, child.stdout, child.stderr)):
        with suppress(OSError):  # what the child never read cannot be flushed
            pipe.close()


def _pickled(value: object) -> bytes:
    try:
        _StatePickler(written := BytesIO()).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        message = _(
            "This puzzle's states cannot be passed to a student's code. "
            "Make them of numbers, text, tuples, frozensets and dataclasses."
        )
        raise StatewalkError(message) from error
    return written.getvalue()


class _StatePickler(pickle.Pickler):
    """The child does not run a Python puzzle's file, so states of its classes are sent as plain records."""

    def reducer_override(self, value: Any) -> Any:
        if type(value).__module__.startswith("statewalk."):
            return NotImplemented
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return _named_tuple, (type(value).__name__, value._fields, tuple(value))
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
            return _Record, (), fields
        return NotImplemented


class _Record(SimpleNamespace):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(vars(self).values()))


_named_tuple_class = cache(namedtuple)


def _named_tuple(name: str, fields: tuple[str, ...], values: tuple[Any, ...]) -> Any:
    return _named_tuple_class(name, fields)(*values)
