"""The two inner loops of the pattern databases, written for Numba: one builds, the other searches.

A table keeps one bit of each distance, the one worth 2. That is enough: a move changes a pattern's
distance by exactly one, and the bit tells up from down. Tables so small stay near the processor.
"""

from math import factorial

import numpy as np
from numpy.typing import NDArray

from statewalk.solvers.tiles.compiling import Kernel
from statewalk.solvers.tiles.deepening import Report

MAX_CELLS = 16
MAX_TILES = 7
ORDERS = factorial(MAX_TILES)
PATTERNS = 3  # in each view
VIEWS = 2

# A row of the search's stack. The board has four bits a cell. Each view has the sum of its patterns'
# distances, and each pattern has a word: its covered cells, then its order, then its distance.
BOARD, GAP, CAME_FROM, DEPTH, SUMS = range(5)
WORDS = SUMS + VIEWS
ROW = WORDS + VIEWS * PATTERNS
ORDER_SHIFT, DISTANCE_SHIFT = 16, 32

# Multiplying this by a power of two leaves a different number in the top six bits for each power.
_DE_BRUIJN = 0x03F79D71B4CB0A89
_BIT_NUMBER = np.argsort([(_DE_BRUIJN << bit) >> 58 & 63 for bit in range(64)]).astype(np.uint8)


def spread(
    shapes: NDArray[np.int64],
    distance: int,
    frontier: NDArray[np.int64],
    reached: NDArray[np.int64],
    table: NDArray[np.int64],
    first: NDArray[np.uint32],
    target: NDArray[np.uint16],
    shift: NDArray[np.uint8],
    reorderings: NDArray[np.uint16],
    fresh: NDArray[np.int64],
    orders: NDArray[np.uint16],
) -> int:
    """Take breadth-first search one step on from `shapes`, and count the positions newly reached.

    Sets of positions have a row of bits for each shape, so a move that keeps the order handles
    64 at a time. `fresh` and `orders` are room to work in.
    """
    words = frontier.shape[1]
    total = 0
    for shape in shapes:
        count = 0
        for word in range(words):
            bits = frontier[shape, word] & ~reached[shape, word]
            fresh[word] = bits
            reached[shape, word] |= bits
            if distance & 2:
                table[shape, word] |= bits
            while bits:
                orders[count] = word * 64 + _BIT_NUMBER[(bits & -bits) * _DE_BRUIJN >> 58 & 63]
                count += 1
                bits &= bits - 1
        if not count:
            continue
        total += count
        for move in range(first[shape], first[shape + 1]):
            onto, how = target[move], shift[move]
            if how:
                for index in range(count):
                    order = reorderings[how, orders[index]]
                    frontier[onto, order >> 6] |= 1 << (order & 63)
            else:
                for word in range(words):
                    frontier[onto, word] |= fresh[word]
    return total


def probe_patterns(
    stack: NDArray[np.int64],
    route: NDArray[np.uint8],
    exits: NDArray[np.uint8],
    cells: NDArray[np.uint8],
    lookups: NDArray[np.uint32],
    chart: NDArray[np.uint16],
    reorderings: NDArray[np.uint16],
    tables: NDArray[np.uint8],
    bound: int,
    height: int,
    quota: int,
) -> Report:
    """Go on with a depth-first pass for about `quota` nodes.

    `exits[gap, came_from]` is a count and then the cells where the blank may go. `cells[view]` is the
    view's symmetry. `lookups[view, tile]` says where the tile's pattern has its word in a row,
    where its table starts, and how many bytes that gives each shape.
    """
    expanded = generated = deepest = 0
    while height and generated < quota:
        height -= 1
        board, depth = stack[height, BOARD], stack[height, DEPTH] & 0xFF
        gap, came_from = stack[height, GAP] & 15, stack[height, CAME_FROM] & 15
        route[depth] = gap
        deepest = max(deepest, depth)
        if not stack[height, SUMS]:
            return height, True, expanded, generated, deepest
        parent = len(stack) - 1
        for column in range(SUMS, ROW):
            stack[parent, column] = stack[height, column]
        expanded += 1
        generated += exits[gap, came_from, 0]
        for way in range(exits[gap, came_from, 0]):
            cell = exits[gap, came_from, way + 1]
            tile = board >> 4 * cell & 15
            for column in range(WORDS, ROW):
                stack[height, column] = stack[parent, column]
            estimate = 0
            for view in range(VIEWS):
                slot, source, onto = lookups[view, tile, 0], cells[view, cell], cells[view, gap]
                word = stack[parent, slot]
                before = word & 0xFFFF
                after = (before ^ 1 << source ^ 1 << onto) & 0xFFFF
                how = chart[before, source] * MAX_TILES + chart[after, onto]
                order = reorderings[how, word >> ORDER_SHIFT & 0xFFFF]
                byte = lookups[view, tile, 1] + chart[after, source] * lookups[view, tile, 2] + (order >> 3)
                distance = word >> DISTANCE_SHIFT
                change = 1 - 2 * ((tables[byte] >> (order & 7) ^ (distance + 1) >> 1) & 1)
                stack[height, slot] = after | order << ORDER_SHIFT | distance + change << DISTANCE_SHIFT
                stack[height, SUMS + view] = total = stack[parent, SUMS + view] + change
                estimate = max(estimate, total)
            stack[height, BOARD] = board ^ tile << 4 * cell ^ tile << 4 * gap
            stack[height, GAP] = cell
            stack[height, CAME_FROM] = gap
            stack[height, DEPTH] = depth + 1
            # Every child is written, and kept by arithmetic. With no branch to wait for,
            # the processor fetches the table entries of all the children at once.
            height += depth + estimate < bound
    return height, False, expanded, generated, deepest


SPREAD = Kernel(
    spread,
    "(i8[::1], i8, i8[:,::1], i8[:,::1], i8[:,::1], u4[::1], u2[::1], u1[::1], u2[:,::1], i8[::1], u2[::1])",
)
PROBE_PATTERNS = Kernel(
    probe_patterns,
    "(i8[:,::1], u1[::1], u1[:,:,::1], u1[:,::1], u4[:,:,::1], u2[:,::1], u2[:,::1], u1[::1], i8, i8, i8)",
)
