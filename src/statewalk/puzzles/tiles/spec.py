"""A sliding-tile puzzle as its file or its code gives it."""

import re

from statewalk.puzzles.code_parts import split_options
from statewalk.puzzles.model import Spec
from statewalk.puzzles.tiles.board import GOAL_NAMES, Board, named_goal
from statewalk.puzzles.tiles.reader import read_board
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, folded

Rows = tuple[tuple[int | str, ...] | int | str, ...] | str  # rows, a flat list, or a typed board

_OTHER_NAMES = {"snail": "spiral", "zero-first": "blank-first", "zero-last": "blank-last"}


class TilesSpec(Spec, frozen=True):
    board: Rows
    goal: Rows = "blank-last"


def read_code(text: str) -> TilesSpec:
    body, options = split_options(text, ["goal"])
    return TilesSpec(body, **options)


def read_start(spec: TilesSpec) -> Board:
    return read_board(_as_text(spec.board))


def read_goal(spec: TilesSpec, start: Board) -> bytes:
    text = _as_text(spec.goal)
    name = re.sub(r"[\s_-]+", "-", folded(text).strip())
    if (name := _OTHER_NAMES.get(name, name)) in GOAL_NAMES:
        return named_goal(name, start.width, start.height)
    if not re.search(r"\d", name):
        message = _("“{goal}” is not a goal. Use blank-last, blank-first, spiral or a board.")
        raise StatewalkError(message.format(goal=excerpt(text)))
    with located("goal"):
        goal = read_board(text, (start.width, start.height))
        if (goal.width, goal.height) != (start.width, start.height):
            message = _("It must be {width}×{height}, like the board.")
            raise StatewalkError(message.format(width=start.width, height=start.height))
    return goal.cells


def _as_text(rows: Rows) -> str:
    if isinstance(rows, str):
        return rows
    between = "," if any(isinstance(row, int) for row in rows) else "/"
    return between.join(",".join(map(str, row)) if isinstance(row, tuple) else str(row) for row in rows)
