"""What the player has done that no record of a game holds: medals won, answers seen, and the course."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.support.documents import Table, checked, parse_json, without_format
from statewalk.support.errors import StatewalkError, located
from statewalk.support.paths import data_folder
from statewalk.support.text import read_text, short_hash
from statewalk.support.writing import write_atomically

FORMAT = 1
_MOST_SEEN = 5000  # puzzles; the earliest are forgotten
_LARGEST_MEGABYTES = 1


class PlayerProgress(Table, frozen=True):
    medals: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)  # rivals' keys, by family
    seen: tuple[str, ...] = ()  # the puzzles whose answer has been seen since they were last finished
    course: dict[str, tuple[int, ...]] = msgspec.field(default_factory=dict)  # the scenes done, by chapter

    def has_seen(self, puzzle: PuzzleModel) -> bool:
        return bool(self.seen) and _key(puzzle) in self.seen

    def with_seen(self, puzzle: PuzzleModel, is_seen: bool) -> "PlayerProgress":
        if is_seen == self.has_seen(puzzle):
            return self
        key = _key(puzzle)
        seen = (*self.seen, key) if is_seen else tuple(each for each in self.seen if each != key)
        return replace(self, seen=seen[-_MOST_SEEN:])

    def with_medal(self, kind: str, rival_key: str) -> "PlayerProgress":
        keys = tuple(dict.fromkeys([*self.medals.get(kind, ()), rival_key]))
        return replace(self, medals={**self.medals, kind: keys})

    def with_scene_done(self, chapter: str, index: int) -> "PlayerProgress":
        done = tuple(sorted({*self.course.get(chapter, ()), index}))
        return replace(self, course={**self.course, chapter: done})

    def text(self) -> str:
        return msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(self)}).decode() + "\n"


def _key(puzzle: PuzzleModel) -> str:
    return short_hash(identity(puzzle))


def progress_file() -> Path:
    return data_folder() / "progress.json"


def read_progress(path: Path) -> PlayerProgress:
    with located(path):
        table = without_format(parse_json(read_text(path, _LARGEST_MEGABYTES)), FORMAT)
        return checked(table, PlayerProgress)


def clear_progress() -> None:
    """Forgets the medals and the answers seen. Progress in the course is kept."""
    with suppress(StatewalkError):
        kept = PlayerProgress(course=read_progress(progress_file()).course)
        write_atomically(progress_file(), kept.text(), sync=False)
