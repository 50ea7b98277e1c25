"""The maze. A state is a row and a column, and a move is a direction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from operator import index
from random import Random
from typing import Any, Self

from statewalk.puzzles.handwriting import numbers, parts, tuple_text
from statewalk.puzzles.maze.carving import carving, longest_carved_path
from statewalk.puzzles.maze.grid import (
    DIRECTIONS,
    FLOOR,
    GOAL,
    START,
    Cell,
    cells_marked,
    costs_of,
    flooded,
    redrawn,
    walls_in_the_way,
)
from statewalk.puzzles.maze.heuristics import maze_heuristics
from statewalk.puzzles.maze.spec import MazeSpec, code_for, tidied, with_ends
from statewalk.puzzles.maze.variants import other_mazes, with_goals_walled_in
from statewalk.puzzles.model import (
    Amendments,
    Choices,
    MapPlan,
    PuzzleModel,
    ShuffledPuzzle,
    not_a_state,
    unknown_move,
)
from statewalk.search.puzzle import NamedHeuristic, Successor
from statewalk.search.result import Path
from statewalk.support.i18n import _, listed, ngettext, pgettext
from statewalk.support.text import short_hash
from statewalk.support.work import Work

_MOST_CELLS_IN_A_CODE = 1000
_MOST_CELLS_MAPPED_QUICKLY = 10_000
_MOST_GOALS_NAMED = 4


class MazePuzzle(PuzzleModel):
    kind = "maze"
    spec: MazeSpec
    start: Cell
    seconds_a_move = 0.5
    _directions = DIRECTIONS

    def __init__(self, spec: MazeSpec) -> None:
        self.spec, self.notes = tidied(spec)
        self.rows = tuple(self.spec.rows)
        self.height, self.width = len(self.rows), len(self.rows[0])
        self.costs = costs_of(self.rows)  # of entering each cell; 0 for a wall
        (self.start,) = cells_marked(self.rows, START)
        self.goals = frozenset(cells_marked(self.rows, GOAL))
        self.terrain = "".join(sorted(filter(str.isdigit, set("".join(self.rows)))))
        self.unit_costs = not self.terrain
        if self.unit_costs and len(self.goals) == 1:
            (self.goal_state,) = self.goals
        self.most_shuffle_moves = longest_carved_path(self.height, self.width)
        self.maps_quickly = self.width * self.height <= _MOST_CELLS_MAPPED_QUICKLY
        # A wall past each row and below the last, which an index of -1 finds too, saves checking the edges.
        self._walled = (*(row + b"\0" for row in self.costs), bytes(self.width))

    def cost_at(self, cell: Cell) -> int:
        """The cost of entering a cell; 0 for a wall, or outside the maze."""
        row, column = cell
        return self.costs[row][column] if 0 <= row < self.height and 0 <= column < self.width else 0

    # The rules

    def is_goal(self, state: Cell) -> bool:
        return (state if type(state) is tuple else self.from_plain(state)) in self.goals

    def successors(self, state: Cell) -> list[Successor]:
        row, column = state
        return [
            (move, (row + down, column + right), cost)
            for move, (down, right) in self._directions.items()
            if (cost := self._walled[row + down][column + right])
        ]

    def with_compass(self, directions: Sequence[str]) -> Self:
        if not directions:
            return self
        turned = copy(self)
        turned._directions = {move: DIRECTIONS[move] for move in directions}
        return turned

    def objection(self, state: Cell, move: str) -> str:
        if move not in DIRECTIONS:
            return unknown_move(move)
        row, column = _after(state, move)
        is_inside = 0 <= row < self.height and 0 <= column < self.width
        return _("There is a wall in the way.") if is_inside else _("The maze ends here.")

    @cached_property
    def _estimates(self) -> dict[str, NamedHeuristic]:
        return maze_heuristics(self.goals, self.height, self.width)

    def heuristics(self) -> dict[str, NamedHeuristic]:
        return self._estimates | super().heuristics()

    def student_goal(self) -> Cell | tuple[Cell, ...]:
        return min(self.goals) if len(self.goals) == 1 else tuple(sorted(self.goals))

    def why_no_backward_search(self) -> str:
        if len(self.goals) > 1:
            return _("Bidirectional search must walk backwards from one goal, and this maze has several.")
        return _(
            "Bidirectional search needs a step to cost the same both ways, and on slow ground it does not."
        )

    @cached_property
    def _joined_to_a_goal(self) -> list[bytearray]:
        return flooded(self.costs, self.goals)

    def why_unsolvable(self) -> str | None:
        if self._joined_to_a_goal[self.start[0]][self.start[1]]:
            return None
        count = sum(map(sum, flooded(self.costs, [self.start])))
        return ngettext(
            "There is no solution: walls shut the start into {count:,} square, with no goal.",
            "There is no solution: walls shut the start into {count:,} squares, with no goal.",
            count,
        ).format(count=count)

    def repaired(self) -> "tuple[str, MazePuzzle] | None":
        if not self.why_unsolvable():
            return None
        walls = walls_in_the_way(self.costs, self.start, self.goals)
        label = ngettext("Knock down {count:,} wall", "Knock down {count:,} walls", len(walls))
        rows = redrawn(self.rows, dict.fromkeys(walls, FLOOR))
        return label.format(count=len(walls)), MazePuzzle(MazeSpec(rows))

    def with_goal(self, goal: str) -> "MazePuzzle":
        return self.with_ends(None, goal)

    def with_ends(self, start: str | None, goal: str | None) -> "MazePuzzle":
        return MazePuzzle(MazeSpec(with_ends(self.rows, start, goal)))

    def choices(self) -> Choices:
        start, *goals = (f"{row},{column}" for row, column in [self.start, *sorted(self.goals)])
        return Choices(Amendments(goal=" ".join(goals), start=start), grid=(self.height, self.width))

    def variants(self, count: int, expansions: int, random: Random) -> Iterator["MazePuzzle"]:
        return (MazePuzzle(MazeSpec(rows)) for rows in other_mazes(self.rows, count, expansions, random))

    def made_unsolvable(self) -> "MazePuzzle":
        return MazePuzzle(MazeSpec(with_goals_walled_in(self.rows)))

    def making_shuffled(self, moves: int, random: Random) -> Work[ShuffledPuzzle]:
        rows = yield from carving(self.height, self.width, self.terrain, moves, random)
        difficulty = _("Distance from the goal: exactly {moves}.").format(moves=moves)
        return ShuffledPuzzle(MazePuzzle(MazeSpec(rows)), difficulty)

    def map_plan(self) -> MapPlan:
        return MapPlan(lambda cell: (cell[1], -cell[0]))

    # The words

    def default_title(self) -> str:
        return _("{width}×{height} maze").format(width=self.width, height=self.height)

    def aim(self) -> str:
        if len(self.goals) > 1:
            return _("Find a way to any one of the goals.")
        return _("Find a way through the maze to the goal.")

    def rules_in_words(self) -> list[str]:
        lines = [_("Step up, down, left or right, but never through a wall.")]
        if self.terrain:
            lines.append(_("A step onto slow ground costs its number. Any other step costs 1."))
        return lines

    def describe(self, state: Cell, move: str) -> str:
        return {"up": _("Go up."), "down": _("Go down."), "left": _("Go left."), "right": _("Go right.")}[
            move
        ]

    def report(self, state: Cell, move: str) -> str:
        went = {
            "up": _("Went up."),
            "down": _("Went down."),
            "left": _("Went left."),
            "right": _("Went right."),
        }
        if (cost := self.cost_at(_after(state, move))) <= 1:
            return went[move]
        return _("{went} The slow ground cost {cost}.").format(went=went[move], cost=self.cost_text(cost))

    def move_label(self, state: Cell, move: str) -> str:
        return {
            "up": pgettext("step", "Up"),
            "down": pgettext("step", "Down"),
            "left": pgettext("step", "Left"),
            "right": pgettext("step", "Right"),
        }[move]

    def two_way_label(self, state: Cell, move: str, child: Cell, back: str) -> str:
        return "↕" if move in ("up", "down") else "↔"

    def nudge(self, way: Path) -> str:
        if way.cost > way.length:
            return _("The best way from here crosses some slow ground.")
        if self.terrain:
            return _("The best way from here keeps off the slow ground.")
        (row, column), (last_row, last_column) = way.states[0], way.states[-1]
        if way.length > abs(row - last_row) + abs(column - last_column):
            return _("Somewhere you must walk away from the goal. Try tracing the way back from it.")
        return _("From here, every step can bring you nearer to the goal.")

    def hint_piece(self, state: Cell, move: str) -> str:
        return _("Look above and below you.") if move in ("up", "down") else _("Look to your left and right.")

    def state_text(self, state: Cell) -> str:
        return f"({state[0]}, {state[1]})"

    def spoken_text(self, state: Cell) -> str:
        ways = [self.move_label(state, move).lower() for move, _cell, _cost in self.successors(state)]
        words = (
            _("Row {row}, column {column}. You can go {ways}.")
            if ways
            else _("Row {row}, column {column}. There are walls on every side.")
        )
        return words.format(row=state[0], column=state[1], ways=listed(ways, any_one=True))

    def short_text(self, state: Cell) -> str:
        return tuple_text(state)

    def written_state(self, text: str) -> Cell | None:
        match numbers(parts(text)):
            case (row, column) if self.cost_at((row, column)):
                return row, column
        return None

    def notation(self) -> str:
        words = _("Write the row and then the column, from 0 at the top left. The start, #1, is {state}.")
        sentences = [words.format(state=self.short_text(self.start))]
        if len(self.goals) <= _MOST_GOALS_NAMED:
            goals = listed([self.short_text(goal) for goal in sorted(self.goals)], any_one=True)
            sentences.append(_("The goal is {goals}.").format(goals=goals))
        return " ".join(sentences)

    def move_order(self) -> str:
        steps = (self.move_label(self.start, move) for move in self._directions)
        return _("{0}, {1}, {2}, {3}. A step into a wall is no move.").format(
            next(steps), *map(str.lower, steps)
        )

    def from_plain(self, plain: Any) -> Cell:
        with suppress(TypeError, ValueError):
            row, column = map(index, plain)
            if self.cost_at((row, column)):
                return plain if type(plain) is tuple else (row, column)
        raise not_a_state(plain)

    def code(self) -> str | None:
        return code_for(self.rows) if self.width * self.height <= _MOST_CELLS_IN_A_CODE else None

    def rules_key(self) -> str:
        return self.code() or f"maze#{short_hash(code_for(self.rows))}"


def _after(cell: Cell, move: str) -> Cell:
    down, right = DIRECTIONS[move]
    return cell[0] + down, cell[1] + right
