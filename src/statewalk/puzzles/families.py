"""The list of families. No other shared module knows which there are."""

from collections.abc import Iterator, MutableMapping
from importlib import import_module
from typing import Any

from statewalk.puzzles.family import Family
from statewalk.puzzles.learners import LearnerSupport, PythonLearnerSupport
from statewalk.puzzles.model import PuzzleModel


class Families(MutableMapping[str, Family[Any]]):
    """By kind. Each is the `FAMILY` of the folder named after it, which is imported when first needed."""

    def __init__(self, *kinds: str) -> None:
        self._known: dict[str, Family[Any] | None] = dict.fromkeys(kinds)

    def __getitem__(self, kind: str) -> Family[Any]:
        family = self._known[kind] = self._known[kind] or import_module(f"{__package__}.{kind}").FAMILY
        return family

    def __setitem__(self, kind: str, family: Family[Any]) -> None:
        self._known[kind] = family

    def __delitem__(self, kind: str) -> None:
        del self._known[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)


FAMILIES = Families("river", "jugs", "tiles", "graph", "maze")  # in the library's order
DEFAULT_KIND = "tiles"  # it is given the text that no other recognises, and `statewalk shuffle`


def learners_of(puzzle: PuzzleModel) -> LearnerSupport:
    return FAMILIES[puzzle.kind].learners(puzzle) if puzzle.kind in FAMILIES else PythonLearnerSupport(puzzle)


def register(*families: Family[Any]) -> None:
    """For a family that lives outside this package."""
    FAMILIES.update((family.kind, family) for family in families)
