"""Lessons: a TOML file of slides, each a puzzle in a mode with a caption. To users they are scenes."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal
from weakref import ref

import msgspec

from statewalk.classroom.slide_spec import CHOICE_KEYS, check_keys, check_searches
from statewalk.classroom.slide_spec import ComparedSearchSpec as ComparedSearchSpec
from statewalk.classroom.slide_spec import SlideSpec as SlideSpec
from statewalk.game.saves import StoredPuzzle
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.puzzles.files import from_table, is_table_of_names, to_table
from statewalk.puzzles.loading import file_named_by, is_python, load_file, parse
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.result import Path as Line
from statewalk.support.documents import (
    Table,
    checked,
    parse_toml,
    without_format,
)
from statewalk.support.errors import StatewalkError, located
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _, pgettext
from statewalk.support.paths import resource
from statewalk.support.text import read_text

FORMAT = 1
MOST_SLIDES = 500
BUILT_IN = (
    "states-and-moves",
    "lettered-tree",
    "bfs-on-missionaries",
    "uninformed-search",
    "informed-search",
    "routes-and-heuristics",
)

_BACKDROP = "wolf-goat-cabbage"  # open behind a lesson that has nothing but text


class _LessonSpec(Table, frozen=True):
    kind: Literal["lesson"]
    scenes: Annotated[tuple[SlideSpec, ...], msgspec.Meta(min_length=1, max_length=MOST_SLIDES)]
    title: str = ""


class Slide:
    """Its puzzle is built only when it is needed, since 500 large ones would fill the memory."""

    def __init__(self, spec: SlideSpec, puzzle: PuzzleModel, packed: bytes, options: Options) -> None:
        self.spec, self.options = spec, options
        self.lead_in: Line = puzzle.replay(spec.moves)
        self.reading = puzzle.reading  # what had to be guessed, if the puzzle was in a file of free text
        self._packed = packed
        self._in_use: Callable[[], PuzzleModel | None] = lambda: None

    @property
    def puzzle(self) -> PuzzleModel:
        puzzle = self._in_use()
        if puzzle is None:
            puzzle = msgspec.json.decode(zlib.decompress(self._packed), type=StoredPuzzle).build()
            self._in_use = ref(puzzle)
        return puzzle

    @property
    def caption(self) -> str:
        return translated(self.spec.caption)

    @property
    def text(self) -> str:
        return translated(self.spec.text)

    @property
    def notes(self) -> str:
        return translated(self.spec.notes)

    @property
    def is_text(self) -> bool:
        return self.spec.is_text

    def reworded(self, spec: SlideSpec) -> "Slide":
        """A copy with a spec that differs only in its words, so the puzzle need not be built again."""
        check_keys(spec)
        slide = copy(self)
        slide.spec = spec
        return slide

    def behind(self, text: SlideSpec) -> "Slide":
        """A slide of text, with this slide's puzzle open behind it."""
        slide = self.reworded(text)
        slide.options = text.options
        return slide


def translated(words: str) -> str:
    return pgettext("lesson", words) if words else ""


@dataclass(frozen=True)
class Lesson:
    name: str
    slides: tuple[Slide, ...]
    path: Path | None = None

    @property
    def title(self) -> str:
        return pgettext("lesson", self.name)


def built_in_lesson(name: str) -> Path:
    return resource("lessons", f"{name}.toml")


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and (
        "scenes" in (table := _read_table(path)) or table.get("kind") == "lesson"
    )


def lesson_titles(paths: Iterable[Path]) -> dict[Path, str]:
    """The title of each file that is a readable lesson. No puzzle is built, so this is quick."""
    titles = {}
    for path in paths:
        with suppress(StatewalkError):
            if is_lesson(path):
                name = str(_read_table(path).get("title") or escape_surrogates(path.stem))
                titles[path] = translated(name)
    return titles


def read_lesson(path: Path) -> Lesson:
    """Every slide is checked now, so that none can fail in front of a class."""
    with located(path):
        lesson = lesson_in(read_text(path), path.parent)
    return replace(lesson, name=lesson.name or escape_surrogates(path.stem), path=path)


def lesson_in(text: str, folder: Path) -> Lesson:
    slides, named = [], lru_cache(4)(lambda source: _with_packed(_named_puzzle(source, folder)))
    spec = checked(without_format(_parse_table(text), FORMAT), _LessonSpec)
    for number, slide in enumerate(spec.scenes, 1):
        with located(f"scenes #{number}"):
            slides.append(_build(slide, named))
    return Lesson(spec.title, with_backdrops(slides))


def build_slide(spec: SlideSpec, folder: Path) -> Slide:
    """Checked as if it had been read from a file in that folder."""
    spec = checked(msgspec.json.decode(msgspec.json.encode(spec)), SlideSpec)
    return _build(spec, lambda source: _with_packed(_named_puzzle(source, folder)))


def with_backdrops(slides: Sequence[Slide]) -> tuple[Slide, ...]:
    """Gives each text slide the previous slide's puzzle, since the window always has a puzzle open."""
    behind = next((slide for slide in slides if not slide.is_text), None)
    shown = []
    for slide in slides:
        if not slide.is_text:
            behind = slide
        shown.append(behind.behind(slide.spec) if behind and slide.is_text else slide)
    return tuple(shown)


def _read_table(path: Path) -> dict[str, Any]:
    with located(path):
        return _parse_table(read_text(path))


def _parse_table(text: str) -> dict[str, Any]:
    table = parse_toml(text, is_table_of_names)
    slides = _tables_under(table, "scenes")
    for part in [table, *slides, *(search for slide in slides for search in _tables_under(slide, "compare"))]:
        for key in CHOICE_KEYS:
            if isinstance(part.get(key), str):
                part[key] = part[key].strip().lower()
    return table


def _tables_under(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = table.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _with_packed(puzzle: PuzzleModel) -> tuple[PuzzleModel, bytes]:
    return puzzle, zlib.compress(msgspec.json.encode(StoredPuzzle.of(puzzle)))


def _build(spec: SlideSpec, named: Callable[[str], tuple[PuzzleModel, bytes]]) -> Slide:
    compared = tuple(each.strip().lower() if isinstance(each, str) else each for each in spec.compare)
    spec = msgspec.structs.replace(spec, compare=compared)
    check_keys(spec)
    source = _BACKDROP if spec.is_text else spec.puzzle
    puzzle, packed = named(source) if isinstance(source, str) else _with_packed(from_table(source))
    check_searches(spec, puzzle)
    return Slide(spec, puzzle, packed, spec.options)


def _named_puzzle(text: str, folder: Path) -> PuzzleModel:
    path = file_named_by(text, folder)
    if path is None:
        return parse(text)
    if is_python(path):
        raise StatewalkError(_("A lesson never runs Python. Open that puzzle by itself."))
    return load_file(path)


def portable(puzzle: PuzzleModel) -> str | dict[str, Any]:
    """How a lesson names a puzzle so that it opens on any machine."""
    if puzzle.name in built_in_levels():
        return puzzle.name
    code, table = puzzle.code(), to_table(puzzle)
    return code if code and to_table(parse(code)) == table else table  # a code omits the title and the art
