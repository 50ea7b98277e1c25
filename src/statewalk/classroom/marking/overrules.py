"""The scores and owners that the teacher has set. They are in a file, so marking again keeps them."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from statewalk.support.documents import Table, checked, parse_toml, toml_text, without_format
from statewalk.support.errors import located
from statewalk.support.text import read_text
from statewalk.support.writing import write_atomically

FORMAT = 1
OVERRULES_SUFFIX = ".overrules.toml"


class _Score(Table, frozen=True):
    student: str
    score: Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Owner(Table, frozen=True):
    work: str  # its `HandIn.fingerprint`
    student: str
    folder: str = ""


class _OverrulesSpec(Table, frozen=True):
    kind: Literal["overrules"]
    scores: tuple[_Score, ...] = ()
    owners: tuple[_Owner, ...] = ()


class Overrules:
    """Students are given by `Task.student_keys`. Each change is written at once, if there is a file."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        self._read()

    @classmethod
    def beside(cls, path: Path) -> "Overrules":
        """`path` is the assignment's file or, if there is none, the folder or the zip of the work."""
        path = Path(os.path.realpath(path))
        return cls(path.parent / (path.name.removesuffix(".toml") + OVERRULES_SUFFIX))

    def _read(self) -> None:
        spec = _OverrulesSpec("overrules")
        if self.file and os.path.lexists(self.file):
            with located(self.file):
                spec = checked(without_format(parse_toml(read_text(self.file)), FORMAT), _OverrulesSpec)
        self.scores = {each.student: each.score for each in spec.scores}
        self.owners: dict[str, dict[str, str]] = {}  # by the work, and then by its folder
        for each in spec.owners:
            self.owners.setdefault(each.work, {})[each.folder] = each.student

    def owner_of(self, work: str, folder: str) -> str | None:
        by_folder = self.owners.get(work, {})
        return next((by_folder[each] for each in _same_folders(by_folder, folder)), None)

    def set_score(self, student: str, score: float | None) -> None:
        """None goes back to the score that marking gives."""
        self._read()  # a command or another window may have changed the file
        scores = {key: old for key, old in self.scores.items() if key != student}
        self._write(scores if score is None else scores | {student: score}, self.owners)

    def set_owner(self, work: str, folder: str, student: str | None) -> None:
        self._read()
        old = self.owners.get(work, {})
        kept = {each: old[each] for each in old if each not in _same_folders(old, folder)}
        self._write(self.scores, self.owners | {work: kept | {folder: student} if student else kept})

    def _write(self, scores: dict[str, float], owners: dict[str, dict[str, str]]) -> None:
        spec = _OverrulesSpec(
            "overrules",
            tuple(_Score(*each) for each in scores.items()),
            tuple(_Owner(work, key, folder) for work in owners for folder, key in owners[work].items()),
        )
        if self.file:
            write_atomically(self.file, toml_text({"format": FORMAT, **msgspec.to_builtins(spec)}))
        self.scores, self.owners = scores, owners


def _same_folders(known: dict[str, str], folder: str) -> list[str]:
    """The known folders that may be this one. Work that was marked alone has none, and matches any."""
    return [folder] if folder in known else [each for each in known if not each or not folder]
