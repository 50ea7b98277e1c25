"""Runs an algorithm: records it, enforces the limits, reports progress and builds the result."""

from functools import lru_cache
from time import perf_counter
from weakref import WeakSet

from statewalk.search.options import GENERATED_PER_STATE, STATE_LIMIT, Options
from statewalk.search.ordering import alphabetical
from statewalk.search.presets import PRESETS
from statewalk.search.problem import Node, Problem
from statewalk.search.puzzle import Puzzle
from statewalk.search.recorder import Recorder
from statewalk.search.result import Path, Result, ResultWithoutPath
from statewalk.search.trace import Fate, Trace
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import REPORT_SECONDS, Pacer, Progress, Work

NODE_BUDGET = 1_200_000
_REMEMBERED_REFUSALS = 50_000  # tree searches come to the same states again and again


class NodeBudget:
    """The nodes that some searches may hold between them, so that the window does not fill the memory."""

    def __init__(self, share: float = 1) -> None:
        """`share` is the part of NODE_BUDGET that they get."""
        self._nodes = share * NODE_BUDGET
        self.searches: WeakSet[Search] = WeakSet()

    def is_spent(self) -> bool:
        """A user who raises the state limit raises the budget in proportion."""
        limit = max(STATE_LIMIT, *(search.options.limit for search in self.searches))
        return sum(search.held for search in self.searches) > self._nodes * limit / STATE_LIMIT


class Search:
    """One run of one algorithm. Another thread may read the trace's first `steps` steps."""

    def __init__(
        self,
        puzzle: Puzzle,
        options: Options,
        *,
        counts_refusals: bool = False,
        for_replay: bool = True,
        needs_path: bool = True,
        budget: NodeBudget | None = None,
    ) -> None:
        """Counting the rule-breaking moves slows a search, so only one that shows them asks for it.

        One that is not `for_replay` has the same result and counts, but its trace stays empty.
        One that needs no path either may return a `ResultWithoutPath`. It holds far fewer nodes.
        """
        self.method = options.method
        self.puzzle = puzzle = puzzle.with_compass(PRESETS[options.preset].compass)
        self.options = options
        if obstacle := self.method.obstacle(puzzle) or options.lacks():
            raise StatewalkError(obstacle)
        self._heuristic = options.heuristic_for(puzzle)
        self.conventions = conventions = options.conventions()
        self.counts_refusals = counts_refusals and puzzle.has_refusals
        self._refusal_count = lru_cache(_REMEMBERED_REFUSALS)(puzzle.refusal_count)
        sorts_children = conventions.ties == "alphabetical" and not self.method.frontier.key_name
        self.trace = Trace(alphabetical(puzzle) if sorts_children else None)
        self._for_replay = for_replay
        reads_parents = for_replay or self.method.two_way or conventions.duplicates == "path"
        self._keeps_parents = needs_path or reads_parents
        self._budget = budget
        if budget:
            budget.searches.add(self)

        # These are brought up to date every few milliseconds.
        self.steps = 0
        self.expanded = 0
        self.generated = 0
        self.peak_frontier = 0
        self.held = 0  # roughly how many nodes it has in memory
        self.seconds = 0.0

        self.was_too_shallow = False  # it ran to its end, and its depth limit may have hidden a goal
        self.was_over_budget = False
        self.result: Result | None = None

    @property
    def was_stopped(self) -> bool:
        """Whether it had nodes left when a limit, or its number of expansions, was reached."""
        return self.result is not None and self.result.outcome == "limit" and not self.was_too_shallow

    def new_problem(self) -> Problem:
        """The puzzle with this search's heuristic, weight and order of children."""
        h = self._heuristic.function if self.method.informed else lambda state: 0
        return Problem(self.puzzle, h, self.conventions.weight, self.trace.child_order, self._keeps_parents)

    def run(self, expansions: int | None = None) -> Work[Result]:
        """Search to the end, or until a limit or this many expansions."""
        problem = self.new_problem()
        frontier = self.method.frontier.make(problem, self.conventions)
        recorder = Recorder(frontier, problem, self.trace, self.method.informed) if self._for_replay else None
        algorithm = self.method.search(problem, frontier if recorder is None else recorder, self.conventions)

        limit = self.options.limit
        most_expanded = limit if expansions is None else min(limit, expansions)
        most_generated = limit * GENERATED_PER_STATE
        ends: tuple[Node, ...] = ()
        steps, reached, peak, is_stopped = 0, 0, 1 + self.method.two_way, False
        resumed = perf_counter()

        def publish() -> None:
            if self.counts_refusals:
                self._count_refusals()
            self.expanded, self.generated = problem.expanded, problem.generated
            self.peak_frontier = max(peak, len(frontier))
            self.held = max(len(self.trace.states), len(frontier), reached)
            self.seconds += perf_counter() - resumed
            self.steps = steps  # last, because other threads read up to it

        try:
            while not is_stopped:
                reached = next(algorithm)
                steps += 1
                if recorder is not None:
                    recorder.end_step()
                if (waiting := len(frontier)) > peak:
                    peak = waiting
                if (
                    problem.expanded >= most_expanded
                    or problem.generated >= most_generated
                    or reached > limit
                ):
                    is_stopped = True
                elif perf_counter() - resumed > REPORT_SECONDS:
                    publish()
                    yield Progress(_("Searching"), self.expanded)
                    is_stopped = self.was_over_budget = bool(self._budget and self._budget.is_spent())
                    resumed = perf_counter()
        except StopIteration as returned:
            if returned.value:
                ends = returned.value if isinstance(returned.value, tuple) else (returned.value,)
                steps += 1
                if recorder is not None:
                    recorder.end_at(*ends)
                if self.conventions.goal_test == "generate" and ends[0].depth:
                    problem.generated -= problem.latest_children[::-1].index(ends[0])  # never looked at
        publish()
        if not frontier:  # a limit that is reached at the very last node has hidden nothing
            is_stopped = is_stopped and self.method.iterative
        elif not self.method.two_way:  # a search that leaves nodes waiting cannot say that there is no goal
            is_stopped = True
        self.result = yield from self._concluding(ends, is_stopped, reached)
        return self.result

    def _concluding(self, ends: tuple[Node, ...], is_stopped: bool, reached: int) -> Work[Result]:
        if not (ends or is_stopped or self.method.iterative):
            self.was_too_shallow = self.method.bounded and self.steps > self.expanded
        reason = None if ends else (yield from self._explaining(is_stopped, reached))
        result = Result(
            self.puzzle,
            self.options.algorithm,
            "solved" if ends else "limit" if is_stopped or self.was_too_shallow else "unsolvable",
            self._path_through(ends) if ends and self._keeps_parents else None,
            reason=reason,
            optimal=bool(ends) and self.method.is_optimal(self.puzzle, self._heuristic, self.conventions),
            expanded=self.expanded,
            generated=self.generated,
            peak_frontier=self.peak_frontier,
            seconds=self.seconds,
        )
        if ends and not self._keeps_parents:
            return ResultWithoutPath(**vars(result), length=ends[0].depth, cost=ends[0].g)
        return result

    def _count_refusals(self) -> None:
        trace, totals = self.trace, self.trace.refused_before
        for node, fate in zip(trace.taken[self.steps :], trace.fates[self.steps :], strict=True):
            if fate == Fate.EXPANDED:
                totals.append(totals[-1] + self._refusal_count(trace.states[node]))

    def _path_through(self, ends: tuple[Node, ...]) -> Path:
        paths = [_path_to(node) for node in ends]
        if len(paths) == 1:
            return paths[0]
        forward, backward = paths if paths[0].states[0] == self.puzzle.start else paths[::-1]
        return forward.then(Path.through(self.puzzle, backward.states[::-1]))

    def _explaining(self, is_stopped: bool, reached: int) -> Work[str]:
        """Why no solution was found."""
        if is_stopped and self.was_over_budget:
            return _("The search was stopped at {count:,} nodes, to spare the memory.").format(
                count=self.held
            )
        if self.method.verdict:
            return self.method.verdict
        if is_stopped:
            return limit_sentence(self.options.limit, self.generated)
        if self.was_too_shallow:
            words = _("The search was cut off at its depth limit of {depth:,}. A solution may lie deeper.")
            return words.format(depth=self.options.depth)
        if self.method.two_way:
            return _("There is no solution: the searches from the start and from the goal never meet.")
        return exhausted_sentence(self.puzzle, reached or (yield from self._counting_states()))

    def _counting_states(self) -> Work[int]:
        """A tree search has no table of the states that it tried, but they are all that the start reaches."""
        seen, waiting, pacer = {self.puzzle.start}, [self.puzzle.start], Pacer()
        while waiting:
            for _move, state, _cost in self.puzzle.successors(waiting.pop()):
                if state not in seen:
                    seen.add(state)
                    waiting.append(state)
            if pacer.is_due():
                yield Progress(_("Searching"), self.expanded)
        return len(seen)


def _path_to(node: Node) -> Path:
    nodes = node.path()
    states, moves = tuple(each.state for each in nodes), tuple(each.move for each in nodes[1:])
    return Path(states, moves, tuple(each.g for each in nodes))


def limit_sentence(limit: int, generated: int) -> str:
    if generated >= limit * GENERATED_PER_STATE:
        words = _("The search stopped at its limit: it generated ten times {count:,} states.")
        return words.format(count=limit)
    return ngettext(
        "The search stopped at its limit of {count:,} state.",
        "The search stopped at its limit of {count:,} states.",
        limit,
    ).format(count=limit)


def exhausted_sentence(puzzle: Puzzle, states: int) -> str:
    reason = ngettext(
        "There is no solution: no move is possible from here.",
        "There is no solution: all {count:,} reachable positions were tried.",
        states,
    )
    return puzzle.with_assumptions(reason.format(count=states))
