"""Running Python that a user wrote: its failures become sentences that name their line."""

import runpy
import traceback
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.text import read_text

T = TypeVar("T")

_OUR_FOLDER = Path(__file__).parent.parent


class UserCodeError(StatewalkError):
    """The user's own code failed."""


def user_code_error(error: BaseException, file: str | None = None) -> UserCodeError:
    """Describe an exception by its last line in `file`: by default, the first file that is not ours."""
    frames = traceback.extract_tb(error.__traceback__)
    file = file or next(
        (frame.filename for frame in frames if not Path(frame.filename).is_relative_to(_OUR_FOLDER)), None
    )
    lines = [frame.lineno for frame in frames if frame.filename == file and frame.lineno]
    problem = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and not lines:
        lines, problem = [error.lineno] if error.lineno else [], f"{type(error).__name__}: {error.msg}"
    if file is None or not lines:
        return UserCodeError(problem)
    message = _("{file}, line {line}: {problem}")
    return UserCodeError(message.format(file=Path(file).name, line=lines[-1], problem=problem))


def run_file(path: Path) -> dict[str, Any]:
    """Run a Python file, and return what it defines."""
    with located(path):
        read_text(path)  # for its refusal of what is missing or too large
    try:
        return runpy.run_path(str(path), run_name=path.stem)
    except (Exception, SystemExit) as error:
        raise user_code_error(error, str(path)) from error


def call_with_timeout(seconds: float, call: Callable[[], T]) -> T:
    """Call on another thread, and raise TimeoutError rather than wait for ever."""
    results: list[T] = []
    errors: list[StatewalkError] = []

    def attempt() -> None:
        try:
            results.append(call())
        except StatewalkError as error:
            errors.append(error)

    thread = Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(seconds)
    if errors:
        raise errors[0]
    if not results:
        raise TimeoutError
    return results[0]
