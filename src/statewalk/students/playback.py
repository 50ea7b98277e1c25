"""Turns a judged solver into one more algorithm, which every mode and picture can show."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice, pairwise

from statewalk.puzzles.model import PuzzleModel
from statewalk.search import pseudocode
from statewalk.search.algorithms import Steps
from statewalk.search.frontier_kinds import FrontierKind
from statewalk.search.frontiers import Frontier, PriorityQueue
from statewalk.search.methods import Method
from statewalk.search.options import STATE_LIMIT, LearnerOptions, Options
from statewalk.search.presets import Conventions
from statewalk.search.problem import Node, Problem
from statewalk.search.puzzle import State
from statewalk.search.result import Path
from statewalk.search.run import Search
from statewalk.students.judge import Judgement
from statewalk.students.orders import ROOT
from statewalk.support.i18n import N_
from statewalk.support.work import Work


@dataclass(frozen=True, eq=False)
class LearnerSolver:
    """A learner's solver as the window shows it: only as far as its first mistake."""

    judgement: Judgement
    search: Search  # which has been run
    path: Path  # the one that it gave, as far as that is legal; or else the way to its last visit
    textbook: str  # the algorithm to compare it with

    @property
    def options(self) -> Options:
        return self.search.options

    @property
    def refused_move(self) -> str | None:
        return self.judgement.refused_move


def preparing_solver(puzzle: PuzzleModel, judged: Judgement, meant: str | None = None) -> Work[LearnerSolver]:
    shown = judged
    if judged.mistake_in == "order":
        order, parents = judged.order[: judged.mistake_at], judged.parents[: judged.mistake_at]
        shown = replace(judged, order=order, parents=parents, path=None)
    search = learner_search(puzzle, shown)
    result = yield from search.run()
    path = judged.path or result.path or search.trace.path_to(search.trace.taken[-1])
    return LearnerSolver(judged, search, path, meant or next(iter(judged.behaves_like), "bfs"))


class _RankedNode(Node):
    rank: int = 0  # its place in the order of visits; past the end, if the learner's search never took it


def _by_rank(problem: Problem, conventions: Conventions) -> Frontier:
    """Gives up the nodes in the learner's order. The start has no rank, and is taken at once."""
    return PriorityQueue(lambda node: getattr(node, "rank", -1), lambda node, order: 0)


def learner_search(puzzle: PuzzleModel, judged: Judgement) -> Search:
    """A search, not yet run, that repeats the learner's visits one by one.

    If the learner gave only a path, it visits the states along that path.
    """
    order, parents = list(judged.order), list(judged.parents)
    if not order:
        order = list(judged.path.states) if judged.path else [puzzle.start]
        parents = [ROOT, *range(len(order) - 1)]
    elif parents.count(ROOT) > order.count(puzzle.start):  # of a search from both ends, one side is shown
        order, parents = _from_the_start(order, parents, puzzle.start)
    path = judged.path
    if (
        path
        and puzzle.is_goal(path.end)
        and path.length
        and order[-1] != path.end
        and path.states[-2] in order
    ):
        # A goal is taken but not expanded, so it is missing from the recorded visits.
        parents.append(len(order) - 1 - order[::-1].index(path.states[-2]))
        order.append(path.end)
    elif judged.correct and not path and not puzzle.is_goal(order[-1]):  # printed visits may leave it out
        goals = (
            (index, child)
            for index in reversed(range(len(order)))
            for _move, child, _cost in puzzle.successors(order[index])
            if puzzle.is_goal(child)
        )
        for index, goal in islice(goals, 1):
            parents.append(index)
            order.append(goal)
    if path and len(places := {state: index for index, state in enumerate(order)}) == len(order):
        for parent, child in pairwise(path.states):  # its path tells which of several parents a state had
            if places.get(parent, len(order)) < places.get(child, 0):
                parents[places[child]] = places[parent]

    method = Method(
        partial(_visiting, order, parents),
        N_("Your solver") if judged.order or not path else N_("Your path"),
        N_("Yours"),
        N_("Visits the states in the order that your program did."),
        frontier=FrontierKind(_by_rank),
        finds="any",
        pseudocode=pseudocode.search_loop(N_("take a node"), pseudocode.GOAL, drop=pseudocode.SEEN),
        next_rule=N_("The one that your program took."),
        drop_rule=N_("Drop a child whose state has been reached before."),
        iterative=parents.count(ROOT) > 1,
        switches=(),
        verdict=judged.reason,
        is_faulty=not judged.correct,
    )
    return Search(puzzle, LearnerOptions(given=method, limit=max(STATE_LIMIT, 2 * len(order))))


def _from_the_start(order: list[State], parents: list[int], start: State) -> tuple[list[State], list[int]]:
    """The visits that descend from the start, with their parents numbered again."""
    kept: dict[int, int] = {}  # each visit's new place
    for index, parent in enumerate(parents):
        if parent in kept or (parent == ROOT and order[index] == start):
            kept[index] = len(kept)
    return [order[index] for index in kept], [kept.get(parents[index], ROOT) for index in kept]


def _visiting(
    order: list[State],
    parents: list[int],
    problem: Problem,
    frontier: Frontier,
    conventions: Conventions,
) -> Steps:
    """A child joins the frontier if it will be visited from here, or if its state is new."""
    visits_from: dict[tuple[int, State], list[int]] = defaultdict(list)
    for index, (parent, state) in enumerate(zip(parents, order, strict=True)):
        visits_from[parent, state].append(index)
    last_root = max(visits_from[ROOT, order[0]])  # each earlier iteration must leave its frontier empty
    reached, never = {order[0]}, count(len(order))
    for index, parent in enumerate(parents):
        if parent == ROOT:
            frontier.add(problem.root(bound=visits_from[ROOT, order[0]].index(index) if last_root else None))
        node = frontier.pop()
        if index == len(order) - 1 and problem.is_goal(node.state):
            return node
        for child in problem.expand(node):
            ranks = visits_from.pop((index, child.state), [])
            if not ranks and child.state not in reached and index >= last_root:
                ranks = [next(never)]
            for rank in ranks:
                frontier.add(_RankedNode(child.state, (node,), child.move, child.g, child.depth, rank=rank))
            reached.add(child.state)
        yield len(reached)
    return None
