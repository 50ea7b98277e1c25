"""New boards. Their difficulty is their true distance from the goal."""

import re
from collections.abc import Callable, Iterator
from math import factorial, inf
from random import Random
from typing import NamedTuple

from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.tiles.board import Board, can_reach, check_size, named_goal
from statewalk.puzzles.tiles.spec import TilesSpec
from statewalk.search.options import STATE_LIMIT, Options
from statewalk.search.puzzle import Puzzle
from statewalk.search.result import Result
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, ngettext
from statewalk.support.text import excerpt, folded
from statewalk.support.work import Pacer, Progress, Work

MOST_MOVES = 1_000
MOST_BOARDS = 100_000
_LARGEST_LAYER = 100_000
_LONGEST_EASY_CLIMB = 26
_LONGEST_QUICK_PROOF = 58  # past this, too few random boards are far enough to be worth solving
_FURTHEST_FOR_HOMEWORK = 24  # moves; beyond this a board takes long to solve, and is no better to trace


class Shuffled(NamedTuple):
    """A board whose distance is from `least` to `most`: exactly known where they are equal."""

    board: bytes
    least: int
    most: int


def shuffling(puzzle: PuzzleModel, moves: int, count: int, random: Random) -> Work[list[Shuffled]]:
    """Different boards with this puzzle's goal. No step depends on the clock, so a seed repeats."""
    _check_limits(moves, count)
    solved = puzzle.starting_at(puzzle.goal_state)
    if solved.maps_quickly and (mapping := solved.fast_mapping(STATE_LIMIT)):
        every = list((yield from mapping).at_depth(moves))
    elif (layer := (yield from _layer(solved, moves))) is not None:
        every = layer
    else:
        return (yield from _generating(solved, moves, count, random))
    if len(every) < count:
        raise StatewalkError(_too_few(len(every), moves))
    return [Shuffled(board, moves, moves) for board in random.sample(every, count)]


def shuffling_one(puzzle: PuzzleModel, moves: int, random: Random) -> Work[Shuffled]:
    """A player is waiting, so a short climb is tried before anything that needs the solver's tables."""
    if not puzzle.maps_quickly and moves <= _LONGEST_EASY_CLIMB:
        for _attempt in range(10):
            if made := (yield from _by_climbing(puzzle.starting_at(puzzle.goal_state), moves, random)):
                return made
    return (yield from shuffling(puzzle, moves, 1, random))[0]


def shuffling_codes(
    build: Callable[[TilesSpec], PuzzleModel],
    size: str,
    goal: str | None,
    moves: int | str | None,
    count: int,
    random: Random,
) -> Work[tuple[list[str], str]]:
    """For `statewalk shuffle WIDTHxHEIGHT`: the boards' codes, and a sentence on their difficulty."""
    sides = re.fullmatch(r"\s*([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*", folded(size))
    if sides is None:
        raise StatewalkError(_("“{size}” is not a size. Write it like 3x3.").format(size=excerpt(size)))
    width, height = int(sides[1]), int(sides[2])
    check_size(width, height)
    puzzle = build(
        TilesSpec(Board(width, named_goal("blank-last", width, height)).rows(), goal or "blank-last")
    )
    if moves == "random":
        _check_limits(0, count)
        made = yield from _random_boards(width, puzzle.goal_state, count, random)
        return [str(puzzle.starting_at(board).code()) for board in made], _("Shuffled at random.")
    if not isinstance(moves, int):
        moves = puzzle.usual_moves(moves) if moves else (puzzle.most_shuffle_moves or 0) // 2
    boards = yield from shuffling(puzzle, moves, count, random)
    return [str(puzzle.starting_at(each.board).code()) for each in boards], difficulty_text(boards)


def random_board(width: int, goal: bytes, random: Random) -> bytes:
    """Every unsolved board that can reach the goal is equally likely."""
    while True:
        board = bytes(random.sample(goal, len(goal)))
        if board != goal and can_reach(width, board, goal):
            return board


def _random_boards(width: int, goal: bytes, count: int, random: Random) -> Work[list[bytes]]:
    if count > (available := factorial(len(goal)) // 2 - 1):
        message = _("Not enough different puzzles were found: only {count:,}. Ask for fewer.")
        raise StatewalkError(message.format(count=available))
    found: dict[bytes, None] = {}
    while len(found) < count:
        found[random_board(width, goal, random)] = None
        yield Progress(_("Shuffling"), len(found), count)
    return list(found)


def _check_limits(moves: int, count: int) -> None:
    if not (0 <= moves <= MOST_MOVES and 1 <= count <= MOST_BOARDS):
        message = _("The limits are 0 to {moves:,} moves and 1 to {boards:,} boards.")
        raise StatewalkError(message.format(moves=MOST_MOVES, boards=MOST_BOARDS))


def _too_few(available: int, moves: int) -> str:
    if not available:
        return _("No board of this size has a distance of {moves} from the goal.").format(moves=moves)
    return ngettext(
        "Only {count:,} board of this size has a distance of {moves} from the goal.",
        "Only {count:,} boards of this size have a distance of {moves} from the goal.",
        available,
    ).format(count=available, moves=moves)


def _layer(solved: PuzzleModel, moves: int) -> Work[list[bytes] | None]:
    """Every board at this distance, unless there are too many to list."""
    earlier: dict[bytes, None] = {}
    layer, pacer = {solved.start: None}, Pacer()
    for depth in range(moves):
        following: dict[bytes, None] = {}
        for board in layer:
            following.update(
                (child, None) for _move, child, _cost in solved.successors(board) if child not in earlier
            )
            if len(following) > _LARGEST_LAYER:
                return None
            if pacer.is_due():
                yield Progress(_("Shuffling"), depth, moves)
        earlier, layer = layer, following
    return list(layer)


def _generating(solved: PuzzleModel, moves: int, count: int, random: Random) -> Work[list[Shuffled]]:
    """Where there are too many boards at this distance to list, try each way of making one in turn."""
    from statewalk.puzzles.tiles.solver.solve import proves_quickly

    # Each method, and how many times in a row it may fail.
    methods: dict[Callable[[PuzzleModel, int, Random], Work[Shuffled | None]], int] = {_by_climbing: 30}
    if not proves_quickly(len(solved.start)):
        methods[_by_random_walk] = 12
    elif moves <= _LONGEST_QUICK_PROOF:
        methods = {_by_solving: 100, **methods}
    for method, tries in methods.items():
        found: dict[bytes, Shuffled] = {}
        failures = 0
        while len(found) < count and failures < tries:
            made = yield from method(solved, moves, random)
            if made is None or made.board in found:
                failures += 1
            else:
                found[made.board], failures = made, 0
            yield Progress(_("Shuffling"), len(found), count)
        if len(found) == count:
            return list(found.values())
    raise StatewalkError(
        _("Not enough boards were found that far from the goal. Ask for fewer moves, or fewer boards.")
    )


def _solving(solved: PuzzleModel, board: bytes, seconds: float) -> Work[Result]:
    work = solved.starting_at(board).fast_solving(Options(seconds=seconds))
    assert work  # a board that is too small for the fast solver is taken from its map
    return work


def _by_solving(solved: PuzzleModel, moves: int, random: Random) -> Work[Shuffled | None]:
    """Any position on a shortest solution is exactly as far from the goal as the moves that are left."""
    board = bytes(random.sample(solved.start, len(solved.start)))
    if solved.starting_at(board).why_unsolvable():
        return None
    path = (yield from _solving(solved, board, inf)).path
    return Shuffled(path.states[-1 - moves], moves, moves) if path and path.length >= moves else None


def _by_climbing(solved: PuzzleModel, moves: int, random: Random) -> Work[Shuffled | None]:
    """If every move of a walk raises a lower bound, the walk is a shortest one."""
    h, walk = solved.heuristics()["linear-conflict"], [solved.start]
    for _move in range(4 * moves):
        higher = [child for _tile, child, _cost in solved.successors(walk[-1]) if h(child) == len(walk)]
        if higher:
            walk.append(random.choice(higher))
        else:
            del walk[max(1, len(walk) - random.randint(1, 8)) :]
        if len(walk) > moves:
            return Shuffled(walk[-1], moves, moves)
        if len(walk) % 16 == 0:
            yield Progress(_("Shuffling"), len(walk), moves)
    return None


def _by_random_walk(solved: PuzzleModel, moves: int, random: Random) -> Work[Shuffled | None]:
    """A random walk, kept if the wanted distance lies between a lower bound and the best known solution."""
    previous = board = solved.start
    steps = random.randint(moves, 3 * moves)
    for _move in range(steps):
        onward = [child for _tile, child, _cost in solved.successors(board) if child != previous]
        previous, board = board, random.choice(onward)
    rough = yield from _solving(solved, board, 0)
    most = min(steps, rough.length or 0)
    least = most if rough.optimal else int(solved.heuristics()["linear-conflict"](board))
    return Shuffled(board, least, most) if least <= moves <= most else None


def difficulty_text(boards: list[Shuffled]) -> str:
    least, most = min(board.least for board in boards), max(board.most for board in boards)
    if least == most:
        return _("Distance from the goal: exactly {moves}.").format(moves=most)
    return _("Distance from the goal: from {least} to {most}. It is too far to prove quickly.").format(
        least=least, most=most
    )


def boards_outwards(puzzle: Puzzle, goal: bytes, count: int, random: Random) -> Iterator[bytes]:
    """For homework: up to `count` boards at each distance from the goal, nearest first."""
    ring, seen = [goal], {goal}
    for _distance in range(_FURTHEST_FOR_HOMEWORK):
        children = (child for board in ring for _move, child, _cost in puzzle.successors(board))
        ring = [child for child in dict.fromkeys(children) if child not in seen]
        seen.update(ring)
        ring = random.sample(ring, min(count, len(ring)))
        yield from ring
