"""The one reader of boards, however they are typed. It refuses what it would have to guess."""

import re
from collections import Counter
from math import isqrt

from statewalk.puzzles.tiles.board import LARGEST_SIDE, SMALLEST_SIDE, Board
from statewalk.puzzles.tiles.rows import BLANKS, MOST_ROWS_READ, MOST_SINGLE_DIGITS, Row, Size, find_rows
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt


def read_board(text: str, shape: Size | None = None) -> Board:
    """Read a board. A flat list that gives no size takes `shape`, or else is square."""
    rows, size = find_rows(text)
    if not rows:
        raise StatewalkError(_("There is no board here. Type one like 283/164/705."))
    _refuse_second_board(rows)
    if len(rows) > MOST_ROWS_READ:
        raise StatewalkError(
            _("There are far more rows than the limit of {limit}.").format(limit=LARGEST_SIDE)
        )
    for row in rows:
        for cell in row.cells:
            if cell not in BLANKS and not re.fullmatch(r"[0-9]{1,20}", cell):
                message = _("{place}: “{cell}” is neither a tile nor the blank.")
                raise StatewalkError(message.format(place=row.place, cell=excerpt(cell)))
    return _checked(*_measure(rows, size, shape), rows)


def _refuse_second_board(rows: list[Row]) -> None:
    seen: list[str] = []
    for index, row in enumerate(rows[: LARGEST_SIDE + 1]):
        whole = len(seen) >= 4 and sorted(seen) == sorted(map(str, range(len(seen))))
        if whole and any(cell.lstrip("0") == "1" for later in rows[index:] for cell in later.cells):
            message = _("{place}: a second board starts here. Give one board at a time.")
            raise StatewalkError(message.format(place=row.place))
        seen += ["0" if cell in BLANKS else cell.lstrip("0") for cell in row.cells]


def _measure(rows: list[Row], size: Size | None, shape: Size | None) -> Size:
    count = sum(len(row.cells) for row in rows)
    if size:
        check_size(*size)
    if len(rows) > 1:
        width = size[0] if size else Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        _refuse_ragged(rows, width)
        size = size or (width, len(rows))
    size = size or _flat_size(count, shape)
    check_size(*size)
    if size[0] * size[1] != count:
        message = _("A {width}×{height} board has {wanted} cells, but this has {count}.")
        raise StatewalkError(
            message.format(width=size[0], height=size[1], wanted=size[0] * size[1], count=count)
        )
    return size


def _refuse_ragged(rows: list[Row], width: int) -> None:
    for row in rows:
        if len(row.cells) != width:
            message = _("{place}: this row is {found} wide, not {width}.")
            if width * len(rows) > MOST_SINGLE_DIGITS and all(
                len(cell) == 1 for one in rows for cell in one.cells
            ):
                message = _("{place}: this row is {found} wide, not {width}. From 10 up, tiles need commas.")
            raise StatewalkError(message.format(place=row.place, found=len(row.cells), width=width))


def _flat_size(count: int, shape: Size | None) -> Size:
    side = isqrt(count)
    if shape and (shape[0] * shape[1] == count or side * side != count):
        return shape
    if count < SMALLEST_SIDE**2:
        raise StatewalkError(_("A board needs at least 4 cells."))
    if side * side != count:
        message = _(
            "{count} cells do not make a square. Split the rows with /, or start with a size like 3x2:"
        )
        raise StatewalkError(message.format(count=count))
    return side, side


def check_size(width: int, height: int) -> None:
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (width, height)):
        message = _("A {width}×{height} board is outside the limits, which are 2×2 to 10×10.")
        raise StatewalkError(message.format(width=width, height=height))


def _checked(width: int, height: int, rows: list[Row]) -> Board:
    placed = [(row.place, 0 if cell in BLANKS else int(cell)) for row in rows for cell in row.cells]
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
