"""Random mazes for Shuffle, whose best solution takes an exact number of moves."""

from collections.abc import Sequence
from heapq import heappop, heappush
from random import Random

from statewalk.puzzles.maze.grid import DIRECTIONS, FLOOR, GOAL, START, WALL, Cell, beside, costs_of, redrawn
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

_SMALLEST_SIDE = 7
_LOOPS = 0.12  # walls opened for each room, so that a search has several routes to choose from
_PATCHES = 0.1  # of slow ground, for each room
_STEPS_BETWEEN_REPORTS = 2000


def longest_carved_path(height: int, width: int) -> int:
    """The most moves that a fresh maze of this size is soon found to have."""
    height, width = _odd(height), _odd(width)
    return min((height // 2) * (width // 2), 2 * (height + width))


def carving(height: int, width: int, terrain: str, moves: int, random: Random) -> Work[tuple[str, ...]]:
    """Rows of about this size, with patches of the digits in `terrain`."""
    loops = _LOOPS
    while True:
        cells = yield from _passages(_odd(height), _odd(width), random)
        rooms = [(row, column) for row in range(1, len(cells), 2) for column in range(1, len(cells[0]), 2)]
        _open_loops(cells, round(loops * len(rooms)), random)
        for room in random.sample(rooms, round(_PATCHES * len(rooms))) if terrain else ():
            _spread(cells, room, random.choice(terrain))
        rows = tuple(map("".join, cells))
        start = random.choice(rooms)
        if ends := (yield from _ends(costs_of(rows), start, moves)):
            # One of the far ones, so that the way crosses the maze.
            ends.sort(key=lambda end: -abs(end[0] - start[0]) - abs(end[1] - start[1]))
            return redrawn(rows, {start: START, random.choice(ends[:3]): GOAL})
        loops *= 0.9  # fewer short cuts make longer ways


def _odd(side: int) -> int:
    return max(_SMALLEST_SIDE, side - 1 + side % 2)


def _passages(height: int, width: int, random: Random) -> Work[list[list[str]]]:
    """A random depth-first walk through the rooms, which are the cells with an odd row and column."""
    cells = [[WALL] * width for _row in range(height)]
    trail = [(random.randrange(1, height, 2), random.randrange(1, width, 2))]
    steps = 0
    while trail:
        if steps % _STEPS_BETWEEN_REPORTS == 0:
            yield Progress(_("Shuffling"), steps)
        steps += 1
        row, column = trail[-1]
        cells[row][column] = FLOOR
        rooms = ((row + 2 * down, column + 2 * right) for down, right in DIRECTIONS.values())
        if shut := [(r, c) for r, c in rooms if 0 < r < height and 0 < c < width and cells[r][c] == WALL]:
            trail.append(room := random.choice(shut))
            cells[(row + room[0]) // 2][(column + room[1]) // 2] = FLOOR
        else:
            trail.pop()
    return cells


def _open_loops(cells: list[list[str]], count: int, random: Random) -> None:
    inside = ((row, column) for row in range(1, len(cells) - 1) for column in range(1, len(cells[0]) - 1))
    doors = [(row, column) for row, column in inside if (row + column) % 2 and cells[row][column] == WALL]
    for row, column in random.sample(doors, count):
        cells[row][column] = FLOOR


def _spread(cells: list[list[str]], room: Cell, digit: str) -> None:
    for down, right in [(0, 0), *DIRECTIONS.values()]:
        if cells[room[0] + down][room[1] + right] != WALL:
            cells[room[0] + down][room[1] + right] = digit


def _ends(costs: Sequence[bytes], start: Cell, moves: int) -> Work[list[Cell]]:
    """The cells to which every cheapest way has so many moves, so that no tie can change the count."""
    totals, lengths = {start: 0}, {start: {0}}
    frontier, taken = [(0, start)], 0
    while frontier:
        total, cell = heappop(frontier)
        if (taken := taken + 1) % _STEPS_BETWEEN_REPORTS == 0:
            yield Progress(_("Shuffling"), taken)
        for near in beside(cell, costs):
            cost = costs[near[0]][near[1]]
            if cost and near not in totals:  # a cell costs the same from every side, so the first way is best
                totals[near], lengths[near] = total + cost, set()
                heappush(frontier, (total + cost, near))
            if cost and totals[near] == total + cost:
                lengths[near] |= {length + 1 for length in lengths[cell]}
    return [cell for cell, counts in lengths.items() if counts == {moves}]
