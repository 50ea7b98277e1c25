"""The sliding-tile puzzle. A state is the board's cells as bytes, and a move is the tile that slides."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise
from math import factorial
from operator import eq
from random import Random
from typing import Any, Literal

from msgspec.structs import replace

from statewalk.puzzles.handwriting import parts
from statewalk.puzzles.model import (
    PuzzleModel,
    SampleBoards,
    ShuffledPuzzle,
    moves_at_level,
    not_a_state,
    unknown_move,
)
from statewalk.puzzles.tiles.board import (
    DIGITS,
    GOAL_NAMES,
    LARGEST_SIDE,
    Board,
    can_reach,
    named_goal,
    neighbours,
)
from statewalk.puzzles.tiles.heuristics import TileHeuristics
from statewalk.puzzles.tiles.parity import stuck_text, verdict
from statewalk.puzzles.tiles.reader.reading import read_board
from statewalk.puzzles.tiles.shuffle import boards_outwards, difficulty_text, random_board, shuffling_one
from statewalk.puzzles.tiles.spec import TilesSpec, read_goal, read_start
from statewalk.search.options import STATE_LIMIT, Options
from statewalk.search.puzzle import NamedHeuristic, Successor
from statewalk.search.result import Path, Result
from statewalk.search.statemap import StateMap, too_large_to_map
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, listed
from statewalk.support.work import Progress, Work

Direction = Literal["up", "down", "left", "right"]

_MOST_CELLS_FOR_A_STAR = 9
_MOST_PACKED_CELLS = 15  # at 4 bits each, in a signed 64-bit number
_FURTHEST_BY_CELLS = {4: 6, 6: 21, 8: 36, 9: 31}  # for a goal with its blank in a corner
_NUDGE_MOVES = 3  # how far a nudge looks ahead
_SAMPLE_WALKS, _SAMPLE_WALK_LENGTH = 4, 20
_NAMES = [str(tile) for tile in range(LARGEST_SIDE**2)]
# Sliding a tile is swapping its number with the blank's, which bytes.translate does in one call.
_SLIDE = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(LARGEST_SIDE**2)]


class TilesPuzzle(PuzzleModel):
    kind = "tiles"
    spec: TilesSpec
    start: bytes
    goal_state: bytes
    seconds_a_move = 1.2

    def __init__(self, spec: TilesSpec) -> None:
        read = read_start(spec)
        board, self._about_start = read.start, read.about_start
        self.notes = tuple(filter(None, [read.about_start, read.about_goal if spec.goal is None else ""]))
        self.width, self.height, self.start = board.width, board.height, board.cells
        self.goal_state = read_goal(spec, read)
        self.goal_name = next((name for name in GOAL_NAMES if self._named(name) == self.goal_state), None)
        self.spec = replace(
            spec, board=board.rows(), goal=self.goal_name or self.board(self.goal_state).rows()
        )
        self.neighbours = neighbours(self.width, self.height)
        self.most_shuffle_moves = _FURTHEST_BY_CELLS.get(len(self.start), 4 * len(self.start))
        self.maps_quickly = self._fits_table(STATE_LIMIT)

    def board(self, state: bytes) -> Board:
        return Board(self.width, state)

    def with_board(self, state: bytes) -> "TilesPuzzle":
        """An untitled puzzle with the same goal."""
        return TilesPuzzle(TilesSpec(self.board(state).rows(), self.spec.goal))

    def _named(self, name: str) -> bytes:
        return named_goal(name, self.width, self.height)

    # The rules

    def is_goal(self, state: bytes) -> bool:
        return (state if type(state) is bytes else self.from_plain(state)) == self.goal_state

    def goal_tester(self) -> Callable[[bytes], bool]:
        is_ours = getattr(self.is_goal, "__func__", None) is TilesPuzzle.is_goal
        return partial(eq, self.goal_state) if is_ours else self.is_goal

    def successors(self, state: bytes) -> list[Successor]:
        if type(state) is not bytes:
            return self.plain_successors(state)
        found: list[Successor] = []
        for cell in self.neighbours[state.index(0)]:
            tile = state[cell]
            found.append((_NAMES[tile], state.translate(_SLIDE[tile]), 1))
        return found

    def run_to(self, state: bytes, cell: int) -> tuple[str, ...]:
        """The single moves that push the tile in `cell` towards the blank; none if they share no line."""
        blank = state.index(0)
        same_row = cell // self.width == blank // self.width
        if not same_row and cell % self.width != blank % self.width:
            return ()
        stride = (1 if same_row else self.width) * (1 if cell > blank else -1)
        return tuple(_NAMES[state[passed]] for passed in range(blank + stride, cell + stride, stride))

    def direction(self, state: bytes, move: str) -> Direction:
        """The way that the tile goes."""
        shift = state.index(0) - state.index(int(move))
        if abs(shift) == 1:
            return "right" if shift > 0 else "left"
        return "down" if shift > 0 else "up"

    def gap_moves(self, states: Sequence[bytes]) -> str:
        letters = {-1: "L", 1: "R", -self.width: "U", self.width: "D"}
        return "".join(letters[after.index(0) - before.index(0)] for before, after in pairwise(states))

    def objection(self, state: bytes, move: str) -> str:
        if move not in _NAMES[1 : len(state)]:
            return unknown_move(move)
        return _("Tile {tile} is not next to the gap.").format(tile=move)

    @cached_property
    def _estimates(self) -> TileHeuristics:
        return TileHeuristics(self.board(self.goal_state))

    def heuristics(self) -> dict[str, NamedHeuristic]:
        return self._estimates.named() | super().heuristics()

    def why_unsolvable(self) -> str | None:
        if can_reach(self.width, self.start, self.goal_state):
            return None
        reason = verdict(self.board(self.start), self.board(self.goal_state))
        others = [name for name in GOAL_NAMES if can_reach(self.width, self.start, self._named(name))]
        if not others:
            return reason
        return _("{reason} It can reach another goal: {goals}.").format(
            reason=reason, goals=listed(others, any_one=True)
        )

    def invariant_text(self, state: bytes) -> str:
        return "" if can_reach(self.width, state, self.goal_state) else stuck_text(self.board(state))

    def repaired(self) -> "tuple[str, TilesPuzzle] | None":
        if can_reach(self.width, self.start, self.goal_state):
            return None
        pair = bytes([tile for tile in self.start if tile][-2:])
        label = _("Swap tiles {first} and {second}").format(first=min(pair), second=max(pair))
        return label, self.with_board(self.start.translate(bytes.maketrans(pair, pair[::-1])))

    # The fast paths, which are imported late because NumPy and Numba are slow to load

    def fast_solving(self, options: Options) -> Work[Result] | None:
        if len(self.start) <= _MOST_CELLS_FOR_A_STAR:
            return None
        from statewalk.puzzles.tiles.large_boards import solving_large_board

        return solving_large_board(self, self.width, options)

    def staged_searches(self) -> list[Work[Result]]:
        if len(self.start) <= _MOST_CELLS_FOR_A_STAR:
            return []
        from statewalk.puzzles.tiles.large_boards import staged_searches

        return staged_searches(self, self.width)

    def advice_on_extra(self) -> str | None:
        if len(self.start) <= _MOST_CELLS_FOR_A_STAR:
            return None
        from statewalk.puzzles.tiles.solver.solve import exact_answers_missing

        words = _(
            'For exact answers on boards of this size, run pip install ".[fifteen]" in Statewalk’s folder.'
        )
        return words if exact_answers_missing(len(self.start)) else None

    def _fits_table(self, limit: int) -> bool:
        return len(self.start) <= _MOST_PACKED_CELLS and factorial(len(self.start)) // 2 <= limit

    def fast_mapping(self, limit: int) -> Work[StateMap]:
        if not self._fits_table(limit):
            raise too_large_to_map(limit)
        from statewalk.puzzles.tiles.state_map import TileStateMap

        return (yield from TileStateMap(self, self.neighbours).build())

    def variants(self, count: int, expansions: int, random: Random) -> Iterator["TilesPuzzle"]:
        return map(self.with_board, boards_outwards(self, self.goal_state, count, random))

    def small_variants(self, random: Random) -> Iterator["TilesPuzzle"]:
        """Even 3×3 has too many states for a plain depth-first search. Half of these have no solution."""
        for width, height in [(2, 2)] * 8 + [(3, 2), (2, 3)] * 200:
            cells = bytes(random.sample(range(width * height), width * height))
            yield TilesPuzzle(TilesSpec(Board(width, cells).rows()))

    def making_shuffled(self, moves: int, random: Random) -> Work[ShuffledPuzzle]:
        made = yield from shuffling_one(self, moves, random)
        return ShuffledPuzzle(self.with_board(made.board), difficulty_text([made]), made.least < made.most)

    def ladder_moves(self) -> tuple[int, int, int, int]:
        """Shorter than Shuffle's levels. Looking five moves ahead almost never solves a hard board in par."""
        return 7, 9, 11, 13

    def shuffle_moves(self, level: str) -> range:
        """A large board's levels grow with its sides, not its area, so that Easy stays easy."""
        return moves_at_level(level, _FURTHEST_BY_CELLS.get(len(self.start), 6 * (self.width + self.height)))

    def making_random(self, random: Random) -> Work[ShuffledPuzzle]:
        yield Progress(_("Shuffling"), 0)
        return ShuffledPuzzle(
            self.with_board(random_board(self.width, self.goal_state, random)), _("Shuffled at random.")
        )

    def sample_boards(self) -> SampleBoards:
        random, boards = Random(0), []
        for _walk in range(_SAMPLE_WALKS):
            previous = board = self.goal_state
            for _step in range(_SAMPLE_WALK_LENGTH):
                boards.append(board)
                onward = [child for _tile, child, _cost in self.successors(board) if child != previous]
                previous, board = board, random.choice(onward)
        distances = {tuple(board): self._estimates.manhattan(board) for board in boards}
        names = {self._named(name): name for name in reversed(GOAL_NAMES)}
        return SampleBoards(self.width, distances, names, partial(_board_text, self.width))

    # The words

    def default_title(self) -> str:
        if self.width == self.height:
            return _("{tiles}-puzzle").format(tiles=len(self.start) - 1)
        return _("{width}×{height} sliding tiles").format(width=self.width, height=self.height)

    def aim(self) -> str:
        return {
            "blank-last": _("Slide the tiles into order, with the gap last."),
            "blank-first": _("Slide the tiles into order, with the gap first."),
            "spiral": _("Slide the tiles into a clockwise spiral."),
        }.get(self.goal_name or "", _("Slide the tiles to match the goal."))

    def rules_in_words(self) -> list[str]:
        return [_("A tile next to the gap can slide into it."), _("Each tile that slides is one move.")]

    def describe(self, state: bytes, move: str) -> str:
        return {
            "up": _("Slide {tile} up."),
            "down": _("Slide {tile} down."),
            "left": _("Slide {tile} left."),
            "right": _("Slide {tile} right."),
        }[self.direction(state, move)].format(tile=move)

    def report(self, state: bytes, move: str) -> str:
        return {
            "up": _("Slid {tile} up."),
            "down": _("Slid {tile} down."),
            "left": _("Slid {tile} left."),
            "right": _("Slid {tile} right."),
        }[self.direction(state, move)].format(tile=move)

    def move_label(self, state: bytes, move: str) -> str:
        words = {
            "up": _("{tile} up"),
            "down": _("{tile} down"),
            "left": _("{tile} left"),
            "right": _("{tile} right"),
        }
        return words[self.direction(state, move)].format(tile=move)

    def two_way_label(self, state: bytes, move: str, child: bytes, back: str) -> str:
        return move

    def nudge(self, way: Path) -> str:
        here, goal = way.states[0], way.end

        def about(tile: int, words: str) -> str:
            row, column = divmod(goal.index(tile), self.width)
            return words.format(tile=tile, row=row + 1, column=column + 1)

        # The first move's tile is never named here, because that is the next hint.
        for tile in map(int, way.moves[1:_NUDGE_MOVES]):
            if here.index(tile) == goal.index(tile):
                return about(
                    tile, _("Tile {tile}, in row {row}, column {column}, is home but must make way.")
                )
        last_moved = {int(move): number for number, move in enumerate(way.moves)}
        astray = (tile for tile, last in last_moved.items() if last and here.index(tile) != goal.index(tile))
        first_to_settle = min(astray, key=last_moved.__getitem__, default=int(way.moves[-1]))
        return about(first_to_settle, _("Work on tile {tile} next. Its home is row {row}, column {column}."))

    def hint_piece(self, state: bytes, move: str) -> str:
        return _("Look at tile {tile}.").format(tile=move)

    def state_text(self, state: bytes) -> str:
        return self.board(state).text()

    def spoken_text(self, state: bytes) -> str:
        names, words = [str(tile or _("gap")) for tile in state], _("Row {number}: {tiles}.")
        rows = (names[first : first + self.width] for first in range(0, len(names), self.width))
        return " ".join(
            words.format(number=number, tiles=", ".join(row)) for number, row in enumerate(rows, 1)
        )

    def short_text(self, state: bytes) -> str:
        return self.board(state).short_text()

    def notation(self) -> str:
        words = _("Write the rows in order, with 0 for the gap. The start, #1, is {state}.")
        if self.short_text(self.start) != self.state_text(self.start):
            words = _("Write the rows in order: 0 is the gap, A is 10, B is 11… The start, #1, is {state}.")
        return words.format(state=self.short_text(self.start))

    def written_state(self, text: str) -> bytes | None:
        marks = "".join(parts(text.replace("/", " "))).upper()
        if (
            sorted(marks) == list(DIGITS[: len(self.start)])
            and len(marks) == len(self.start)
            and self._has_whole_rows(text)
        ):
            return bytes(map(DIGITS.index, marks))
        with suppress(StatewalkError):
            board = read_board(text, (self.width, self.height))
            if (board.width, board.height) == (self.width, self.height):
                return board.cells
        return None

    def _has_whole_rows(self, text: str) -> bool:
        return "/" not in text or all(len("".join(parts(row))) == self.width for row in text.split("/"))

    def move_order(self) -> str:
        return _("The gap goes up, down, left, right.")

    def plain(self, state: bytes) -> tuple[int, ...]:
        return tuple(state)

    def from_plain(self, plain: Any) -> bytes:
        if type(plain) is bytes:
            return plain
        with suppress(TypeError):
            if sorted(plain) == list(range(len(self.start))):
                return bytes(map(int, plain))
        raise not_a_state(plain)

    def code(self) -> str:
        goal = self.goal_name or self.state_text(self.goal_state)
        return f"tiles:{self.state_text(self.start)}" + ("" if goal == "blank-last" else f":goal={goal}")

    def with_goal(self, goal: str) -> "TilesPuzzle":
        puzzle = TilesPuzzle(TilesSpec(self.spec.board, goal))
        puzzle._about_start = self._about_start
        puzzle.notes = tuple(filter(None, [self._about_start]))
        return puzzle


def _board_text(width: int, cells: bytes) -> str:
    return Board(width, cells).text()
