"""Long work is a generator: it yields progress often, so that its driver can show it or stop."""

from collections.abc import Generator
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    task: str  # a short translated phrase, such as "Searching"
    done: int
    total: int | None = None  # None where the end cannot be foreseen


Work: TypeAlias = Generator[Progress, None, T]


def finish(work: Work[T]) -> T:
    """Run work to its end and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
