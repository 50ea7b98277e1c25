"""Finds the work in folders and zips, and the assignment that it answers. Opens each file as data."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from statewalk.classroom.exercise.exercise import Action, Exercise
from statewalk.classroom.exercise.files import is_exercise_text, parse_exercise
from statewalk.classroom.file_formats import LARGEST_FILE_MEGABYTES, plain_text, refuse_unreadable_format
from statewalk.classroom.homework import ASSIGNMENT_FILE, KEYS_FILE, SHEETS_FILE, STUDENTS_FOLDER
from statewalk.classroom.marking.overrules import OVERRULES_SUFFIX
from statewalk.classroom.marking.responses import Response, responses_in
from statewalk.game.saves import SUFFIX, SavedGame, parse_save
from statewalk.students.printed.lines import HEAD_LINES, Line, answer_lines
from statewalk.support.errors import StatewalkError, located
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _
from statewalk.support.text import MEGABYTE, decoded, printable, read_bytes, too_large

MOST_FILES = 10_000
MOST_UNPACKED_MEGABYTES = 200  # from all the zips together
GRADEBOOK_NAME = "gradebook"
_MOST_IN_A_STUDENTS_ZIP = 500  # files
_OURS = {ASSIGNMENT_FILE, SHEETS_FILE, KEYS_FILE}
_OURS |= {GRADEBOOK_NAME + suffix for suffix in (".csv", ".json", ".xlsx")}
_NOT_WORK = {*_OURS, "thumbs.db", "desktop.ini", "__macosx", "__pycache__"}
_TABLES = (".csv", ".tsv", ".xlsx", ".txt")
_HEAD_BYTES = 8000
_HAS_UTF8_NAME, _IS_ENCRYPTED = 0x800, 0x1  # a zip's flags


class HandIn(NamedTuple):
    """A file, a file in a zip, or a row in a table of responses."""

    path: Path  # for a file in a zip, as if the zip were a folder
    within: Path  # relative to the folder or the zip that was given
    content: bytes | Response | StatewalkError | None = None  # None for a file on the disk

    @property
    def row(self) -> int | None:
        return self.content.row if isinstance(self.content, Response) else None

    @property
    def shown(self) -> str:
        return self._with_row(str(self.within))

    @property
    def short_name(self) -> str:
        return self._with_row(self.path.name)

    def _with_row(self, name: str) -> str:
        name = printable(escape_surrogates(name))
        return _("{file}, row {number}").format(file=name, number=self.row) if self.row else name

    @property
    def folder(self) -> str:
        """The name of the folder or zip that it is in, without the “(1)” that a second download gets."""
        return re.sub(r"(?i) ?(?:\(\d+\))?(?:\.zip)?$", "", escape_surrogates(self.within.parent.name))

    @property
    def is_python(self) -> bool:
        return self.path.suffix.lower() == ".py"

    def data(self) -> bytes:
        if isinstance(self.content, StatewalkError):
            raise self.content
        if isinstance(self.content, Response):
            return self.content.text.encode()
        if self.content is not None:
            return self.content
        refuse_unreadable_format(self.path)
        if os.path.exists(self.path) and not (self.path.is_file() or self.path.is_dir()):  # noqa: PTH110
            raise StatewalkError(_("This is not an ordinary file."))  # a pipe may never end
        return read_bytes(self.path, LARGEST_FILE_MEGABYTES)

    def fingerprint(self) -> str:
        """Identifies the work by its name and contents, wherever it is moved or unpacked."""
        data = b""
        with suppress(StatewalkError):
            data = self.data()
        name = "" if self.row else printable(escape_surrogates(self.path.name))
        return f"{name} {sha256(data).hexdigest()[:12]}".strip()

    def row_key(self, fingerprint: str = "") -> str:
        """The key of its row of marks, for work that has no owner on a roster."""
        return f"{self.folder}/{fingerprint or self.fingerprint()}".lstrip("/")


def gather(paths: Sequence[Path]) -> list[HandIn]:
    """Each piece of work once, in the order given. A folder's or a zip's files are sorted by name."""
    found: dict[tuple[str, int | None], HandIn] = {}
    zips = _ZipReader()
    for given in paths:
        files: Iterable[HandIn] = [HandIn(given, Path(given.name))]
        if os.path.isdir(given):  # noqa: PTH112
            files = _inside(given)
        elif len(paths) == 1 and _is_zip(given):  # it is the whole class's, so a fault in it stops everything
            with located(given):
                files = zips.members(HandIn(given, Path()), MOST_FILES, MOST_UNPACKED_MEGABYTES)
        for hand_in in (each for file in files for inner in zips.opened(file) for each in _rows_of(inner)):
            found.setdefault((os.path.abspath(hand_in.path), hand_in.row), hand_in)  # noqa: PTH100
            if len(found) > MOST_FILES:
                words = _("There are more than {count:,} files here. Choose the folder of one class’s work.")
                raise StatewalkError(words.format(count=MOST_FILES))
    return _without_handouts(list(found.values()))


def _without_handouts(hand_ins: list[HandIn]) -> list[HandIn]:
    """Leaves out the sheets in `students`, and the exercises there that nobody has begun."""
    own = [
        each for each in hand_ins if each.path.parent.name == STUDENTS_FOLDER and each.path.suffix == SUFFIX
    ]
    handouts = {each.path.with_suffix(".pdf") for each in own}
    for each in own:
        with suppress(StatewalkError):
            if re.search(rb'"(?:actions|moves)":\[\]', each.data()):
                handouts.add(each.path)
    return [each for each in hand_ins if each.path not in handouts]


def _inside(folder: Path) -> Iterator[HandIn]:
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = sorted(filter(_may_be_work, folders), key=_natural_order)
        for name in sorted(filter(_may_be_work, files), key=_natural_order):
            path = Path(parent, name)
            yield HandIn(path, path.relative_to(folder))
    for error in closed:  # a folder that cannot be opened gets a row, or its owner would seem absent
        yield HandIn(Path(error.filename), Path(error.filename).relative_to(folder))


def _may_be_work(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.lower() in _NOT_WORK or name.endswith(OVERRULES_SUFFIX))


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())


def _rows_of(hand_in: HandIn) -> list[HandIn]:
    """The rows of a table of responses; or else the file itself."""
    if hand_in.path.suffix.lower() in _TABLES:
        with suppress(StatewalkError):  # the file's own mark will say what is wrong
            if responses := responses_in(plain_text(hand_in.path, hand_in.data())):
                return [hand_in._replace(content=response) for response in responses]
    return [hand_in]


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112


class _ZipReader:
    """Reads zips into memory. Nothing is written to the disk, so a name such as ../x can do no harm."""

    def __init__(self) -> None:
        self._room = MOST_UNPACKED_MEGABYTES * MEGABYTE

    def opened(self, file: HandIn, depth: int = 0) -> list[HandIn]:
        """The files in a zip that was found among the work; or else the file itself."""
        if not _is_zip(file.path) or isinstance(file.content, StatewalkError):
            return [file]
        # A zip on the disk may be the whole class's. One inside another is a student's.
        is_inner = file.content is not None
        limits = (
            (_MOST_IN_A_STUDENTS_ZIP, LARGEST_FILE_MEGABYTES)
            if is_inner
            else (MOST_FILES, MOST_UNPACKED_MEGABYTES)
        )
        try:
            if depth > 1:
                raise StatewalkError(
                    _("This zip lies too deep inside others. Unpack it, and mark its folder.")
                )
            members = self.members(file, *limits)
        except StatewalkError as error:
            return [file._replace(content=error)]
        empty = file._replace(content=StatewalkError(_("This zip holds no work.")))
        return [each for member in members for each in self.opened(member, depth + 1)] or [empty]

    def members(self, file: HandIn, most_files: int, most_megabytes: int) -> list[HandIn]:
        try:
            with self._open(file) as stream, ZipFile(stream) as archive:
                entries = [(_path_of(info), info) for info in archive.infolist() if not info.is_dir()]
                entries = [
                    entry for entry in entries if entry[0].name and all(map(_may_be_work, entry[0].parts))
                ]
                if len(entries) > most_files:
                    words = _("This zip holds more files than the limit of {count:,}.")
                    raise StatewalkError(words.format(count=most_files))
                entries.sort(key=lambda entry: _natural_order(str(entry[0])))
                refusals = [_refusal(*entry) for entry in entries]
                size = sum(
                    info.file_size for (_path, info), no in zip(entries, refusals, strict=True) if not no
                )
                self._take_room(size, most_megabytes)
                return [
                    HandIn(file.path / path, file.within / path, refusal or _unpacked(archive, info))
                    for (path, info), refusal in zip(entries, refusals, strict=True)
                ]
        except StatewalkError:
            raise
        except Exception as error:  # zipfile raises many kinds
            raise StatewalkError(_("This zip is damaged, or cannot be opened. Download it again.")) from error

    def _open(self, file: HandIn) -> BinaryIO:
        return (
            file.path.open("rb") if file.content is None and file.path.is_file() else io.BytesIO(file.data())
        )

    def _take_room(self, size: int, most_megabytes: int) -> None:
        if size > min(self._room, most_megabytes * MEGABYTE):
            limit = most_megabytes if size > most_megabytes * MEGABYTE else MOST_UNPACKED_MEGABYTES
            words = _("Unpacked, this zip would pass the limit of {size} MB. Unpack it, and mark its folder.")
            raise StatewalkError(words.format(size=limit))
        self._room -= size


def _path_of(info: ZipInfo) -> Path:
    name = info.filename
    if not info.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
            name = name.encode("cp437").decode()
    return Path(*(part.replace(":", " ") for part in re.split(r"[/\\]", name) if part != ".."))


def _refusal(path: Path, info: ZipInfo) -> StatewalkError | None:
    """Why a file in a zip is not read at all."""
    try:
        refuse_unreadable_format(path)
    except StatewalkError as error:
        return error
    # The other methods of compression cannot be held to the size that the zip states.
    if info.flag_bits & _IS_ENCRYPTED or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        words = _("This file has a password or unusual compression. Unpack the zip, and mark its folder.")
        return StatewalkError(words)
    return too_large(LARGEST_FILE_MEGABYTES) if info.file_size > LARGEST_FILE_MEGABYTES * MEGABYTE else None


def _unpacked(archive: ZipFile, info: ZipInfo) -> bytes | StatewalkError:
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)  # one more, so that the checksum is compared
    except Exception:
        return StatewalkError(_("This file is damaged inside its zip. Download the zip again."))


def assignment_near(paths: Sequence[Path]) -> Path | None:
    """The assignment in the work's folder or the one above. Two are refused: one may be a student's."""
    for given in paths:
        whole = Path(os.path.realpath(given))
        folder = whole if os.path.isdir(whole) else whole.parent  # noqa: PTH112
        places = (folder / ASSIGNMENT_FILE, folder.parent / ASSIGNMENT_FILE)
        found = [place for place in places if os.path.isfile(place)]  # noqa: PTH113  # Path's may raise
        if len(found) > 1:
            words = _("There are two assignments, {first} and {second}. Choose which to mark against.")
            raise StatewalkError(words.format(first=found[0], second=found[1]))
        if found:
            return found[0]
    return None


class Program(NamedTuple):
    source: str


class TypedAnswer(NamedTuple):
    answers: list[list[Line]]  # one; or, from a form, each cell that may be the answer


class DoneExercise(NamedTuple):
    exercise: Exercise
    actions: tuple[Action, ...]


class HandInContents(NamedTuple):
    head: list[str]  # the first lines, which may name the owner even if the rest is damaged
    work: SavedGame | DoneExercise | Program | TypedAnswer | StatewalkError


def read_hand_in(hand_in: HandIn) -> HandInContents:
    """Reads one piece of work. Python is only read, and never run."""
    if isinstance(hand_in.content, Response):
        return _read_response(hand_in.content)
    path, head = hand_in.path, []
    try:
        data = hand_in.data()
        head = _head_of(data[:_HEAD_BYTES].decode("utf-8-sig", errors="replace"))
        if hand_in.is_python:
            return HandInContents(head, Program(decoded(data)))
        if path.suffix.lower() == SUFFIX or re.match(r'\{.*"kind"\s*:\s*"(?:game|exercise)"', " ".join(head)):
            text = decoded(data, LARGEST_FILE_MEGABYTES)
            if not is_exercise_text(text):
                return HandInContents(head, parse_save(text))
            done = DoneExercise(*parse_exercise(text))
            # Its id is no clue: it would outrank the name of a classmate who hands in a copy.
            return HandInContents([f"Name: {done.exercise.student}"], done)
        text = plain_text(path, data)
        head = _head_of(text[:_HEAD_BYTES])
        if "\0" in text:
            raise StatewalkError(
                _("This is not a text file. Hand in plain text, a CSV file or a saved game.")
            )
        return HandInContents(head, TypedAnswer([answer_lines(text)]))
    except StatewalkError as error:
        return HandInContents(head, error)


def _head_of(text: str) -> list[str]:
    return list(islice(filter(None, map(str.strip, text.splitlines())), HEAD_LINES))


def _read_response(response: Response) -> HandInContents:
    head = [f"{label}: {text}" for label, text in (("Name", response.name), ("ID", response.ids)) if text]
    answers, problem = [], StatewalkError(_("This response has no answer."))
    for cell in sorted(response.answers, key=len, reverse=True):
        try:
            answers.append(answer_lines(cell))
        except StatewalkError as error:
            problem = error
    return HandInContents(head, TypedAnswer(answers) if answers else problem)
