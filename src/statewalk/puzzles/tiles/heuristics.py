"""Estimates of the moves left. None counts the blank: it moves for free with every tile."""

from bisect import bisect_left
from operator import getitem

from statewalk.puzzles.tiles.board import Board, cell_distance
from statewalk.search.puzzle import NamedHeuristic, consistent_heuristic
from statewalk.support.i18n import _


class TileHeuristics:
    def __init__(self, goal: Board) -> None:
        width, size = goal.width, len(goal.cells)
        homes = [goal.cells.index(tile) for tile in range(size)]
        # For each cell, indexed by the tile that lies there.
        self._steps = [[0] + [cell_distance(width, cell, home) for home in homes[1:]] for cell in range(size)]
        self._astray = [[int(steps > 0) for steps in tiles] for tiles in self._steps]
        rows = [slice(first, first + width) for first in range(0, size, width)]
        columns = [slice(first, size, width) for first in range(width)]
        self._lines = [
            (line, {tile: place for place, tile in enumerate(goal.cells[line]) if tile})
            for line in rows + columns
        ]

    def named(self) -> dict[str, NamedHeuristic]:
        manhattan = _(
            "Manhattan distance: the rows and columns between each tile and its home, added up. The "
            "gap does not count."
        )
        misplaced = _("The number of misplaced tiles. The gap does not count.")
        conflict = _(
            "Manhattan distance, plus 2 for each of the fewest tiles that must leave their home row or "
            "column to let others pass."
        )
        return {
            "manhattan": consistent_heuristic(_("Manhattan"), manhattan, self.manhattan, self._distances),
            "misplaced": consistent_heuristic(_("Misplaced tiles"), misplaced, self.misplaced, self._strays),
            "linear-conflict": consistent_heuristic(
                _("Linear conflict"), conflict, self.linear_conflict, self._detours
            ),
        }

    def manhattan(self, cells: bytes) -> int:
        return sum(map(getitem, self._steps, cells))

    def misplaced(self, cells: bytes) -> int:
        return sum(map(getitem, self._astray, cells))

    def linear_conflict(self, cells: bytes) -> int:
        """Tiles cannot pass each other in their own line: each that has to leave it adds two moves."""
        leaving = 0
        for line, places in self._lines:
            order = [places[tile] for tile in cells[line] if tile in places]
            leaving += len(order) - _longest_increasing(order)
        return self.manhattan(cells) + 2 * leaving

    # Each tile's share

    def _distances(self, cells: bytes) -> dict[int, int]:
        return {tile: self._steps[cell][tile] for cell, tile in enumerate(cells) if tile}

    def _strays(self, cells: bytes) -> dict[int, int]:
        return {tile: min(1, steps) for tile, steps in self._distances(cells).items()}

    def _detours(self, cells: bytes) -> dict[int, int]:
        """Each tile's part of h. Where either of two tiles could step aside, the later one is charged."""
        shares = self._distances(cells)
        for line, places in self._lines:
            runs: list[list[int]] = []  # for each tile, the longest run in order that ends with it
            for tile in filter(places.__contains__, cells[line]):
                fitting = (run for run in runs if places[run[-1]] < places[tile])
                runs.append([*max(fitting, key=len, default=[]), tile])
            staying = max(runs, key=len, default=[])
            for tile in {run[-1] for run in runs}.difference(staying):
                shares[tile] += 2
        return shares


def _longest_increasing(order: list[int]) -> int:
    least_ends: list[int] = []  # the least last item of an increasing run of each length
    for item in order:
        length = bisect_left(least_ends, item)
        least_ends[length : length + 1] = [item]
    return len(least_ends)
