"""The library: the built-in puzzles, and those that the user has saved."""

import re
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from statewalk.puzzles.files import from_toml, to_toml
from statewalk.puzzles.model import PuzzleModel
from statewalk.support.documents import parse_toml
from statewalk.support.errors import StatewalkError, located
from statewalk.support.file_names import escape_surrogates, windows_forbids
from statewalk.support.i18n import N_, _
from statewalk.support.paths import data_folder, resource
from statewalk.support.text import folded, read_text
from statewalk.support.writing import retrying, write_atomically

LEVELS = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard"), "challenge": N_("Challenge")}


@cache
def library_plan() -> dict[str, Any]:
    return parse_toml(read_text(resource("library.toml")))


def built_in_levels() -> dict[str, str]:
    """The built-in puzzles' names, in the library's order, each with its key in LEVELS."""
    return dict(library_plan()["levels"])


def built_in(name: str) -> PuzzleModel:
    return library_puzzle(name, resource("puzzles", f"{name}.toml"))


def user_folder() -> Path:
    return data_folder() / "puzzles"


def library_files() -> dict[str, Path]:
    """Every puzzle's file by its name, the built-in ones first."""
    files = {name: resource("puzzles", f"{name}.toml") for name in built_in_levels()}
    own = {path: folded(escape_surrogates(path.stem)) for path in sorted(user_folder().glob("*.toml"))}
    clashing = [path for path, name in own.items() if files.setdefault(name, path) != path]
    for path in clashing:  # a new built-in puzzle must not hide the user's older one
        files[_free_name(own[path], files)] = path
    return files


def _free_name(stem: str, taken: dict[str, Path]) -> str:
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def library_puzzle(name: str, path: Path) -> PuzzleModel:
    with located(path):
        puzzle = from_toml(read_text(path))
    puzzle.name = name
    return puzzle


def read_library() -> tuple[list[PuzzleModel], list[StatewalkError]]:
    """The puzzles, and what is wrong with any file that gave none."""
    puzzles, problems = [], []
    for name, path in library_files().items():
        try:
            puzzles.append(library_puzzle(name, path))
        except StatewalkError as problem:
            problems.append(problem)
    return puzzles, problems


def name_for(title: str) -> str:
    """Safe as a file's name and in a shell. It is empty if the title has no letters or digits."""
    return "-".join(re.findall(r"\w+", folded(title)))[:48].rstrip("-")


def add_to_library(puzzle: PuzzleModel) -> PuzzleModel:
    """Save a puzzle under a new name made from its title, and return it as the library now has it."""
    stem = name_for(puzzle.title)
    # A name such as 1203 would hide the board that it spells. A library may be carried to Windows.
    if not re.search(r"[^\W\d_x]", stem) or windows_forbids(stem):
        stem = name_for(f"{puzzle.kind} {stem}")
    name = _free_name(stem, library_files())
    path = user_folder() / f"{name}.toml"
    write_atomically(path, to_toml(puzzle), make_folder=True)
    return library_puzzle(name, path)


def own_file(puzzle: PuzzleModel) -> Path | None:
    """The puzzle's file in the library, if the user put it there."""
    path = library_files().get(puzzle.name or "")
    return path if path and path.parent == user_folder() else None


def move_puzzle_file(path: Path, folder: Path) -> Path:
    """Returns its new path. It gains a number if its name is taken there."""
    names = (path.name if n == 1 else f"{path.stem}-{n}.toml" for n in count(1))
    target = next(folder / name for name in names if not (folder / name).exists())
    try:
        folder.mkdir(exist_ok=True)
        return retrying(lambda: path.rename(target))
    except OSError as error:
        words = _("{file} cannot be moved: {reason}.")
        raise StatewalkError(words.format(file=path, reason=error.strerror)) from error
