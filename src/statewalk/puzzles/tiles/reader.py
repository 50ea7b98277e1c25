"""The one reader of boards, however they are typed. It refuses what it would have to guess."""

import re
from collections import Counter
from math import isqrt
from typing import NamedTuple

from statewalk.puzzles.code_parts import BLANK_MARKS
from statewalk.puzzles.tiles.board import LARGEST_SIDE, SMALLEST_SIDE, Board
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, folded

_BLANKS = BLANK_MARKS | {"0", "00", "–", "—", "−"}
_MOST_SINGLE_DIGITS = 10
_SIZE = re.compile(r"\s*([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*(?::|$)")


class _Row(NamedTuple):
    place: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_board(text: str, shape: tuple[int, int] | None = None) -> Board:
    """Read a board. A flat list that gives no size takes `shape` (width, height), or else is square."""
    rows, size = _read_rows(folded(text))
    if size is None:
        rows, size = _take_size_line(rows)
    if not rows:
        raise StatewalkError(_("There is no board here. Type one like 283/164/705."))
    rows = _split_digits(_trim_empty_cells(rows))
    _refuse_second_board(rows)
    for row in rows:
        for cell in row.filled:
            if cell not in _BLANKS and not re.fullmatch(r"[0-9]{1,20}", cell):
                message = _("{place}: “{cell}” is neither a tile nor the blank.")
                raise StatewalkError(message.format(place=row.place, cell=excerpt(cell)))
    width, height = _measure(rows, size, shape)
    return _checked(width, height, rows)


def _read_rows(text: str) -> tuple[list[_Row], tuple[int, int] | None]:
    rows: list[_Row] = []
    size = None
    lines = text.splitlines()
    for number, whole_line in enumerate(lines, 1):
        line = re.sub(r"[\"']|(?<=[0-9])\.0+\b", "", whole_line.partition("#")[0])
        # "1x2" alone could be a row with x for the blank, but then the next rows would be as short.
        stated = None if rows or size else _SIZE.match(line.rstrip(",; \t"))
        if stated and (":" in stated[0] or not _is_row_of_digits(line, lines[number:])):
            size, line = (int(stated[1]), int(stated[2])), line[stated.end() :]
        if not rows and _is_title(line):
            continue
        for piece in _pieces(line):
            cells = _cells(piece)
            if any(cells) and not re.fullmatch(
                r"[\s+|=-]*(--|==|-\+)[\s+|=-]*", piece[:200]
            ):  # a table's border
                in_file = len(lines) > 1
                place = _("Line {number}") if in_file else _("Row {number}")
                rows.append(_Row(place.format(number=number if in_file else len(rows) + 1), cells))
    return rows, size


def _is_row_of_digits(line: str, later_lines: list[str]) -> bool:
    later = "".join(text.partition("#")[0].strip() for text in later_lines)
    return len(line.strip()) + len(later) <= _MOST_SINGLE_DIGITS and later.isdigit() and "0" not in later


def _is_title(line: str) -> bool:
    """One stray letter among numbers is more likely a slip, which must be reported."""
    letters = re.sub(r"[\W\d_x]", "", line)
    return bool(letters) and (
        not re.search(r"\d", line) or bool(re.search(r"[^\W\d_]{2}|[^\x00-\x7f]", line))
    )


def _pieces(line: str) -> list[str]:
    """The rows on one line."""
    line = re.sub(r"[\])}]\s{0,9}[,;]?\s{0,9}[\[({]", "/", line)
    line = re.sub(r"[\])}] ?,|[][(){}]", "", line)
    if re.search(r"[^\s;][ ,]{1,9}[^\s;]", line):  # "1 2; 3 0": the semicolons end rows
        line = line.replace(";", "/")
    return line.split("/")


def _cells(row: str) -> list[str]:
    fields = re.split(r"[,;\t|、]", row)
    if len(fields) == 1:
        return row.split()
    return [cell for field in fields for cell in field.split() or [""]]


def _take_size_line(rows: list[_Row]) -> tuple[list[_Row], tuple[int, int] | None]:
    if len(rows) < 2 or not all(re.fullmatch(r"[0-9]{1,2}", cell) for cell in rows[0].filled):
        return rows, None
    sides = [int(cell) for cell in rows[0].filled]
    cells = [cell for row in rows[1:] for cell in row.filled]
    if len(sides) == 1 and (len(rows[0].filled[0]) == 1 or len(cells) > _MOST_SINGLE_DIGITS):
        return rows[1:], (sides[0], sides[0])
    if len(sides) == 2 and sides[0] * sides[1] == len(cells) and set(rows[0].filled) <= set(cells):
        # Sources disagree on which comes first, so rows that are laid out speak for themselves.
        width = len(rows[1].filled) if len(rows[1].filled) in sides else sides[0]
        return rows[1:], (width, len(cells) // width)
    return rows, None


def _trim_empty_cells(rows: list[_Row]) -> list[_Row]:
    """An empty cell is the blank only where nothing else is. Otherwise it is padding."""
    if any(cell in _BLANKS for row in rows for cell in row.cells):
        return [_Row(row.place, row.filled) for row in rows]
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(rows) == 1:
        return rows if len(rows[0].cells) - len(used) == 1 else [_Row(rows[0].place, rows[0].filled)]
    return [
        _Row(row.place, [cell for column, cell in enumerate(row.cells) if column in used]) for row in rows
    ]


def _split_digits(rows: list[_Row]) -> list[_Row]:
    """Up to 9, tiles need nothing between them: 283/164/705, 283 164 705 or 283164705."""
    counts = {len(row.cells) for row in rows}
    short = sum(len(cell) for row in rows for cell in row.cells) <= _MOST_SINGLE_DIGITS
    if len(rows) == 1 and short and all(len(cell) > 1 for cell in rows[0].cells):
        place = _("Row {number}")
        return [_Row(place.format(number=n), list(cell)) for n, cell in enumerate(rows[0].cells, 1)]
    if counts == {1} or (short and len(counts) > 1):
        return [_Row(row.place, [char for cell in row.cells for char in cell or "_"]) for row in rows]
    return rows


def _refuse_second_board(rows: list[_Row]) -> None:
    seen: list[str] = []
    for index, row in enumerate(rows[: LARGEST_SIDE + 1]):
        whole = len(seen) >= 4 and sorted(seen) == sorted(map(str, range(len(seen))))
        if whole and any(cell in _BLANKS or not cell for later in rows[index:] for cell in later.cells):
            message = _("{place}: a second board starts here. Give one board at a time.")
            raise StatewalkError(message.format(place=row.place))
        seen += ["0" if not cell or cell in _BLANKS else cell.lstrip("0") for cell in row.cells]


def _measure(
    rows: list[_Row], size: tuple[int, int] | None, shape: tuple[int, int] | None
) -> tuple[int, int]:
    count = sum(len(row.cells) for row in rows)
    if size:
        check_size(*size)
    if len(rows) > 1:
        width = size[0] if size else Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        for row in rows:
            if len(row.cells) != width:
                message = _("{place}: this row is {found} wide, not {width}.")
                if count > _MOST_SINGLE_DIGITS and not size:
                    message = _(
                        "{place}: this row is {found} wide, not {width}. From 10 up, tiles need commas."
                    )
                raise StatewalkError(message.format(place=row.place, found=len(row.cells), width=width))
        size = size or (width, len(rows))
    elif not size and isqrt(count) ** 2 == count and not (shape and shape[0] * shape[1] == count):
        size = (isqrt(count), isqrt(count))
    size = size or shape
    if size is None:
        message = _(
            "{count} cells do not make a square. Split the rows with /, or start with a size like 3x2:"
        )
        raise StatewalkError(
            message.format(count=count) if count > 1 else _("A board needs at least 4 cells.")
        )
    check_size(*size)
    if size[0] * size[1] != count:
        message = _("A {width}×{height} board has {wanted} cells, but this has {count}.")
        raise StatewalkError(
            message.format(width=size[0], height=size[1], wanted=size[0] * size[1], count=count)
        )
    return size


def check_size(width: int, height: int) -> None:
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (width, height)):
        message = _("A {width}×{height} board is outside the limits, which are 2×2 to 10×10.")
        raise StatewalkError(message.format(width=width, height=height))


def _checked(width: int, height: int, rows: list[_Row]) -> Board:
    placed = [
        (row.place, 0 if not cell or cell in _BLANKS else int(cell)) for row in rows for cell in row.cells
    ]
    absent = sorted(set(range(width * height)) - {tile for _place, tile in placed})
    seen = set()
    for place, tile in placed:
        if tile in seen or tile >= width * height:
            if tile >= width * height:
                problem = _(
                    "{place}: {tile} is too large for a {width}×{height} board, and {missing} is missing."
                )
            elif tile:
                problem = _("{place}: tile {tile} is repeated, and {missing} is missing.")
            else:
                problem = _("{place}: the blank is repeated, and {missing} is missing.")
            missing = _("tile {tile}").format(tile=absent[0]) if absent[0] else _("the blank")
            raise StatewalkError(
                problem.format(place=place, tile=tile, width=width, height=height, missing=missing)
            )
        seen.add(tile)
    return Board(width, bytes(tile for _place, tile in placed))
