"""The Learn course: built-in lessons that are taken alone, in order. To users they are chapters."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from statewalk.game.progress import PlayerProgress
from statewalk.support.documents import parse_toml
from statewalk.support.i18n import pgettext
from statewalk.support.paths import resource
from statewalk.support.text import read_text

_NAMES = ("states", "tree", "queue", "visited", "parents", "stack", "costs", "heuristics", "python")


class Chapter(NamedTuple):
    name: str
    path: Path
    english_title: str
    length: int  # in slides

    @property
    def title(self) -> str:
        return pgettext("lesson", self.english_title)

    def undone(self, progress: PlayerProgress) -> list[int]:
        """The indexes of its slides that have not been done."""
        return [index for index in range(self.length) if index not in progress.course.get(self.name, ())]


@cache
def chapters() -> tuple[Chapter, ...]:
    """The course's chapters, in order. No puzzle is built, so this is quick."""
    found = []
    for name in _NAMES:
        path = resource("lessons", "course", f"{name}.toml")
        table = parse_toml(read_text(path))
        found.append(Chapter(name, path, table["title"], len(table["scenes"])))
    return tuple(found)


def next_chapter(progress: PlayerProgress) -> Chapter | None:
    """The first unfinished chapter, from the furthest one begun onwards and then from the start."""
    every = chapters()
    furthest = max((place for place, each in enumerate(every) if each.name in progress.course), default=0)
    return next((each for each in every[furthest:] + every[:furthest] if each.undone(progress)), None)
