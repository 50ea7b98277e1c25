"""Finds a board's rows in text, leaving out its comments, title, size line and punctuation."""

import re
from typing import NamedTuple

from statewalk.puzzles.code_parts import BLANK_MARKS
from statewalk.support.i18n import _
from statewalk.support.text import folded

BLANKS = BLANK_MARKS | {"", "0", "00", "–", "—", "−"}
MOST_SINGLE_DIGITS = 10
MOST_ROWS_READ = 120  # far more than any board has
_SIZE_PREFIX = re.compile(r"\s*([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*:")
_SIZE_LINE = re.compile(r"([0-9]{1,4})(?:( ?[x×] ?| )([0-9]{1,4}))?")
_BORDER = re.compile(r"[\s+|=:`─-╿-]{3,}")

Size = tuple[int, int]  # width, height


class Row(NamedTuple):
    place: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def find_rows(text: str) -> tuple[list[Row], Size | None]:
    """The rows, cut into cells, and the size if the text states one."""
    rows, size = _read_rows(folded(text))
    if size is None and len(rows) > 1 and (size := _size_line(rows)):
        rows = rows[1:]
    return _split_digits(_trim_empty_cells(rows)), size


def _read_rows(text: str) -> tuple[list[Row], Size | None]:
    rows: list[Row] = []
    size = None
    lines = text.splitlines()
    for number, whole_line in enumerate(lines, 1):
        line = re.sub(r"[\"']|(?<=[0-9])\.0+\b", "", whole_line.partition("#")[0])
        if not rows and not size and (stated := _SIZE_PREFIX.match(line)):
            size, line = (int(stated[1]), int(stated[2])), line[stated.end() :]
        if not line.strip() or (not rows and is_title(line)):
            continue
        for piece in _pieces(line):
            if any(cells := _cells(piece)) and not _BORDER.fullmatch(piece.strip()):
                place = _("Line {number}") if len(lines) > 1 else _("Row {number}")
                rows.append(Row(place.format(number=number if len(lines) > 1 else len(rows) + 1), cells))
            if len(rows) > MOST_ROWS_READ + 1:
                return rows, size
    return rows, size


def is_title(line: str) -> bool:
    """Whether a line can be skipped. A row with a slip in it cannot, nor a board or a goal with a label."""
    if not re.search(r"[^\W\d_x]", line) or re.search(r"\bgoal\s*=|^\s*goal\s*:\s*[^\s,;]", line):
        return False
    if not re.search(r"\d", line):
        return True
    words = re.findall(r"[^\s,;|]+", line)
    numbers = sum(len(word) <= 2 and word.isdigit() for word in words)
    digits = re.findall(r"\d", line)
    spells_board = len(digits) >= 6 and sorted(digits) == list("0123456789"[: len(digits)])
    has_word = re.search(r"[^\W\d_]{2}|[^\x00-\x7f]", line)
    return bool(has_word) and 2 * numbers <= len(words) and not spells_board


def _pieces(line: str) -> list[str]:
    """The rows on one line."""
    line = re.sub(r"[\])}]\s*+[,;]?\s*+[\[({]", "/", line)
    line = re.sub(r"[\])}] ?,|[][(){}]", "", line)
    if re.search(r"[^\s;][ ,]{1,9}[^\s;]", line):  # "1 2; 3 0": the semicolons end rows
        line = line.replace(";", "/")
    return line.split("/")


def _cells(row: str) -> list[str]:
    fields = re.split(r"[,;\t|│、]", row)
    if len(fields) == 1:
        return row.split()
    return [cell for field in fields for cell in field.split() or [""]]


def _size_line(rows: list[Row]) -> Size | None:
    """The size, if the first row is one: `3`, `3 2` or `3x2`."""
    found = _SIZE_LINE.fullmatch(" ".join(rows[0].filled))
    if not found:
        return None
    tiles = [cell for row in rows[1:] for cell in row.filled]
    if is_small := sum(map(len, tiles)) <= MOST_SINGLE_DIGITS:
        tiles = list("".join(tiles))
    width, height = int(found[1]), int(found[3] or found[1])
    if not found[2]:
        return (width, width) if len(found[1]) <= (1 if is_small else 2) else None
    # "3 2" and "3 x 2" could be rows, but then their numbers would not come again as tiles.
    repeats = {str(width), str(height)} & {tile.lstrip("0") for tile in tiles}
    if found[2] != " ":
        return (width, height) if repeats else None
    if not repeats or width * height != len(tiles):
        return None
    # Sources disagree on which comes first, so rows that are laid out speak for themselves.
    return (height, width) if len(_split_digits(rows[1:])[0].filled) == height else (width, height)


def _trim_empty_cells(rows: list[Row]) -> list[Row]:
    """An empty cell is the blank only where nothing else is. Otherwise it is padding."""
    if any(cell in BLANKS for row in rows for cell in row.filled):
        return [Row(row.place, row.filled) for row in rows]
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(rows) == 1:
        return rows if len(rows[0].cells) - len(used) == 1 else [Row(rows[0].place, rows[0].filled)]
    return [Row(row.place, [cell for column, cell in enumerate(row.cells) if column in used]) for row in rows]


def _split_digits(rows: list[Row]) -> list[Row]:
    """Up to 9, tiles need nothing between them: 283/164/705, 283 164 705 or 283164705."""
    counts = {len(row.cells) for row in rows}
    short = sum(len(cell) for row in rows for cell in row.cells) <= MOST_SINGLE_DIGITS
    if len(rows) == 1 and short and all(len(cell) > 1 for cell in rows[0].cells):
        place = _("Row {number}")
        return [Row(place.format(number=n), list(cell)) for n, cell in enumerate(rows[0].cells, 1)]
    if counts == {1} or (short and len(counts) > 1):
        return [Row(row.place, [char for cell in row.cells for char in cell or "_"]) for row in rows]
    return rows
