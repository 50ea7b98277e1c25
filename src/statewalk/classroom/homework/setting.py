"""Makes an assignment from a puzzle and a roster, with the same amount of work for every student."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random, randrange
from typing import NamedTuple

from statewalk.classroom.homework.assignment import Assignment, Student, TaskKind
from statewalk.classroom.homework.roster import RosterEntry
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.puzzle import State
from statewalk.search.result import Path
from statewalk.search.run import Search
from statewalk.solvers.heuristic_file import names_a_file
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, ngettext
from statewalk.support.text import printable
from statewalk.support.work import Progress, Work, finish

TASKS: tuple[TaskKind, ...] = ("trace", "solve", "program")
MOST_STEPS = 100
LONGEST_TITLE = 80
LARGEST_SEED = 2**63 - 1  # that TOML holds
_FEWEST, _MOST = 8, 16  # expansions in a whole search that is worth doing by hand, and not a chore
_USUAL_STEPS = 10  # where whole searches are too long
_SPREAD, _LEAST_SPREAD = 0.1, 2  # by which the children generated may differ: a share, and a number
_MOVES_TO_SOLVE = 8  # in a puzzle that is set to be solved, if the teacher's own takes as many
_EXPANSIONS_TO_SOLVE = 40
_MOST_STATES_TO_SOLVE = 5_000
_TRIES_A_STUDENT, _FEWEST_TRIES = 5, 750  # of each sort of variant
# Once enough partial searches match, these limit the time spent looking for whole ones.
_MOST_VARIANTS, _MOST_TOO_LONG = 3_000, 500


class Workload(NamedTuple):
    """The amount of work in tracing one search by hand."""

    expanded: int
    generated: int
    length: int | None  # of the solution that the search finds, if it gets so far
    is_whole: bool
    answer: tuple[State, ...]  # the states that are expanded, in order


class Target(NamedTuple):
    """The amount of work that each student should get."""

    whole: range  # the expansions that a whole search may have
    steps: int  # to trace, where too few whole searches match
    may_go_straight: bool  # a whole search may expand nothing but its solution

    def is_met_by(self, load: Workload) -> bool:
        backtracks = load.expanded != load.length
        return load.is_whole and load.expanded in self.whole and (backtracks or self.may_go_straight)


def setting(
    puzzle: PuzzleModel,
    roster: Sequence[RosterEntry],
    options: Options,
    steps: int | None = None,
    seed: int | None = None,
    *,
    task: TaskKind = "trace",
    title: str = "",
    due: str = "",
) -> Work[Assignment]:
    """Sets whole searches if enough of them match, and otherwise the first expansions of longer ones."""
    options = _checked_options(options, puzzle)
    if task == "program":
        Search(
            puzzle, Options(check_programmable(options.algorithm))
        )  # refuses one that does not suit the puzzle
    title, due = (" ".join(printable(text).split()) for text in (title, due))
    if max(len(title), len(due)) > LONGEST_TITLE:
        words = _("A title or a due date can have at most {limit} characters.")
        raise StatewalkError(words.format(limit=LONGEST_TITLE))
    if steps is not None and task != "trace":
        raise StatewalkError(_("Only a trace has a number of steps."))
    if steps is not None and not 1 <= steps <= MOST_STEPS:
        raise StatewalkError(_("Homework can have from 1 to {limit} steps.").format(limit=MOST_STEPS))
    if seed is None:
        seed = randrange(1_000_000)
    if abs(seed) > LARGEST_SEED:
        raise StatewalkError(_("{key}: a number here is far too large.").format(key="seed"))
    random = Random(seed)
    if task == "trace":
        puzzles, steps = yield from _choosing(puzzle, len(roster), options, steps, random)
    else:
        puzzles = yield from _choosing_to_solve(puzzle, len(roster), random, may_repeat=task == "program")
    if task == "solve" or not METHODS[options.algorithm].informed:
        puzzles = [each.without_h() for each in puzzles]
    random.shuffle(puzzles)  # neighbours in the roster should not get neighbouring puzzles
    students = (Student(name, own, number) for (name, number), own in zip(roster, puzzles, strict=True))
    based_on = puzzle.title if title else ""
    return Assignment(title or puzzle.title, tuple(students), options, steps, seed, task, due, based_on)


def summary(assignment: Assignment) -> str:
    """A sentence on how much work the students were given."""
    options, steps = assignment.options, assignment.steps
    if assignment.task == "program":
        words = _("{search}: each student writes it in Python, and has a puzzle to try it on.")
        return words.format(search=_(METHODS[options.algorithm].title))
    count = len(assignment.students)
    puzzles = ngettext("{count:,} puzzle", "{count:,} different puzzles", count).format(count=count)
    if assignment.task == "solve":
        best = finish(best_solution(assignment.students[0].puzzle))
        words = _("{puzzles} to solve. Moves in a best solution: {moves}.")
        return words.format(puzzles=puzzles, moves=best.length if best else "–")
    loads = [finish(measuring(student.puzzle, options, steps)) for student in assignment.students]
    fewest, most = min(load.generated for load in loads), max(load.generated for load in loads)
    words = _("{search}: {puzzles}, each traced to its end. Expansions: {expanded}. Children: {children}.")
    if steps:
        words = _("{search}: {puzzles}, each traced in part. Expansions: {expanded}. Children: {children}.")
    return words.format(
        search=_(METHODS[options.algorithm].title),
        puzzles=puzzles,
        expanded=loads[0].expanded,
        children=most if fewest == most else f"{fewest}–{most}",
    )


def check_programmable(algorithm: str) -> str:
    """Returns the algorithm, or refuses it if a student's function would need a depth limit."""
    if Options().lacks(algorithm):
        raise StatewalkError(_("A function is given no depth limit. Ask for iterative deepening instead."))
    return algorithm


def _checked_options(options: Options, puzzle: PuzzleModel) -> Options:
    if callable(options.heuristic) or names_a_file(options.heuristic):
        message = _("A sheet cannot explain a heuristic from a file. Choose one of: {choices}.")
        raise StatewalkError(message.format(choices=", ".join(puzzle.heuristics())))
    options.heuristic_for(puzzle)  # refuses a name that the puzzle lacks
    if options.algorithm == "auto":
        return replace(options, algorithm="astar" if options.heuristic else "bfs")
    return options


def _choosing(
    puzzle: PuzzleModel, count: int, options: Options, steps: int | None, random: Random
) -> Work[tuple[list[PuzzleModel], int | None]]:
    """Returns a puzzle for each student, and the number of expansions to trace (None for all)."""
    most = steps or _MOST
    original = yield from measuring(puzzle, options, most + 1)
    # A search that walks straight to the goal teaches little, unless the teacher's own does so.
    may_go_straight = original.expanded == original.length
    by_hand = range(max(2, min(_FEWEST, original.expanded)), min(most, _MOST) + 1)
    targets = [Target(by_hand, _USUAL_STEPS, may_go_straight)]
    if steps:  # if the puzzle is too small for so many steps, its whole search is set
        targets = [
            Target(range(steps, steps + 1), steps, may_go_straight=True),
            targets[0]._replace(steps=steps),
        ]
    found = 0
    for target in (target for target in targets if target.whole):
        whole, partial = yield from matching(puzzle, options, target, count, random)
        if len(whole) == count:
            return whole, steps if target is targets[0] else None
        if len(partial) == count:
            return partial, target.steps
        found = max(found, len(whole), len(partial))
    raise _too_few(puzzle, found, count, has_variants=any(puzzle.variants(count, most, random)))


def _choosing_to_solve(
    puzzle: PuzzleModel, count: int, random: Random, may_repeat: bool
) -> Work[list[PuzzleModel]]:
    """Puzzles whose best solutions are equally long, and are all different."""
    own = yield from best_solution(puzzle)
    wanted = min(own.length, _MOVES_TO_SOLVE) if own else _MOVES_TO_SOLVE
    by_length: dict[int, dict[Hashable, PuzzleModel]] = defaultdict(dict)
    seen, most = {identity(puzzle)}, max(_MOST_VARIANTS, 50 * count)
    for variant in puzzle.variants(
        max(_FEWEST_TRIES // 5, _TRIES_A_STUDENT * count), _EXPANSIONS_TO_SOLVE, random
    ):
        yield Progress(
            _("Matching puzzles"),
            max((len(each) for moves, each in by_length.items() if moves >= wanted), default=0),
            count,
        )
        if (key := identity(variant)) in seen:
            continue
        seen.add(key)
        if (best := (yield from best_solution(variant))) and best.length > 1:
            by_length[best.length].setdefault((tuple(best.states), tuple(best.moves)), variant)
            if best.length >= wanted and len(by_length[best.length]) == count:
                break
        if len(seen) > most:
            break
    # The longest of which there are enough; or else the most.
    length = max(by_length, key=lambda moves: (min(count, len(by_length[moves])), moves), default=0)
    found = list(by_length[length].values())
    if len(found) < count and not (may_repeat and found):
        raise _too_few(puzzle, len(found), count, has_variants=len(seen) > 1)
    return list(islice(cycle(found), count))


def _too_few(puzzle: PuzzleModel, found: int, wanted: int, has_variants: bool) -> StatewalkError:
    message = _(
        "“{title}” has too few different instances that take the same work: {found:,} found, and "
        "{wanted:,} needed. Try a larger puzzle, another search or another number of steps."
    )
    if not has_variants:
        message = _(
            "“{title}” has too few instances: it cannot be varied. Choose another kind of puzzle, or export "
            "one worksheet for the whole class."
        )
    return StatewalkError(message.format(title=puzzle.title, found=found, wanted=wanted))


def measuring(puzzle: PuzzleModel, options: Options, expansions: int | None) -> Work[Workload]:
    """Runs the search for so many expansions, and returns how much work that was."""
    search = Search(puzzle, options)
    result = yield from search.run(expansions)
    answer = tuple(search.trace.expanded_states())
    length = result.path.length if result.path else None
    return Workload(result.expanded, result.generated, length, not search.was_stopped, answer)


def matching(
    puzzle: PuzzleModel, options: Options, target: Target, count: int, random: Random
) -> Work[tuple[list[PuzzleModel], list[PuzzleModel]]]:
    """Up to `count` variants whose whole searches match, and up to `count` whose first steps do."""
    whole, partial = _WorkloadGroups(count), _WorkloadGroups(count)
    most = max(target.whole[-1], target.steps)
    seen, too_long = {identity(puzzle)}, 0  # the teacher's own may have been worked in class
    for variant in puzzle.variants(max(_FEWEST_TRIES, _TRIES_A_STUDENT * count), most, random):
        yield Progress(_("Matching puzzles"), max(len(whole.best), len(partial.best)), count)
        if (key := identity(variant)) in seen:
            continue
        seen.add(key)
        load = yield from measuring(variant, options, most + 1)
        fits, is_long_enough = target.is_met_by(load), load.expanded >= target.steps and not partial.is_full
        if (fits or is_long_enough) and (best := (yield from best_solution(variant))) and best.length:
            if fits:
                whole.add(variant, load, best.length)
            if is_long_enough:
                first = yield from measuring(variant, options, target.steps)
                partial.add(variant, first._replace(length=None), best.length)
        too_long = 0 if fits else too_long + (load.expanded > most)
        if whole.is_full or (partial.is_full and (len(seen) > _MOST_VARIANTS or too_long > _MOST_TOO_LONG)):
            break
    return whole.best, partial.best


def best_solution(puzzle: PuzzleModel) -> Work[Path | None]:
    """A cheapest solution. None if there is none, or it takes too long to find."""
    algorithm = "astar" if Options().heuristic_for(puzzle).admissible else "ucs"
    result = yield from Search(puzzle, Options(algorithm, limit=_MOST_STATES_TO_SOLVE)).run()
    return result.path


class _WorkloadGroups:
    """Groups puzzles of equal workload until one group is large enough. No two in a group share an answer."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted
        self.best: list[PuzzleModel] = []  # the largest group so far
        # The key is the figures that must be equal, and the fewest children that the group allows.
        self._groups: dict[Hashable, dict[tuple[State, ...], PuzzleModel]] = defaultdict(dict)

    @property
    def is_full(self) -> bool:
        return len(self.best) >= self.wanted

    def add(self, puzzle: PuzzleModel, load: Workload, best_length: int) -> None:
        for fewest in range(load.generated, -1, -1):
            if load.generated > fewest + max(_LEAST_SPREAD, _SPREAD * fewest):
                break
            group = self._groups[load.expanded, load.length, best_length, fewest]
            group.setdefault(load.answer, puzzle)
            if len(group) > len(self.best):
                self.best = list(group.values())
