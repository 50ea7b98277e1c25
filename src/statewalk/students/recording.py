"""Runs a learner's search function or script, inside the child process, and records what it asks for.

States cannot be sent as JSON, so they are numbered: the start, the goal state, and then each new child of
each visit in turn. `solver_file.py` numbers them in the same way, and so gets the states back.
"""

import ast
import inspect
import io
import re
import runpy
import signal
import sys
import traceback
from _thread import interrupt_main
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from threading import Timer
from typing import Any, NamedTuple, NoReturn

from statewalk.puzzles.loading import load
from statewalk.puzzles.model import PuzzleModel, Spec
from statewalk.puzzles.user_code import user_code_error
from statewalk.search.methods import METHODS
from statewalk.search.puzzle import State, Successor
from statewalk.students.function import SourceFile
from statewalk.support.errors import StatewalkError
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.text import MEGABYTE, excerpt

MOST_VISITS = 1_000_000
MOST_PRINTED_MEGABYTES = 8
_VISITS_IN_A_LOOP = 20_000  # after so many with no new state, a search that does not deepen is stopped

_PROBLEM_NAMES = {
    "start", "is_goal", "successors", "initial", "goal_test", "actions", "result",
    "getStartState", "isGoalState", "getSuccessors",
}  # fmt: skip
_FUNCTION_NAMES = {
    "bfs": "(?<![a-z])bfs|breadth",
    "dfs": "(?<![a-z])dfs|depth_?first",
    "dls": "dls|limited",
    "iddfs": "iddfs|ids|deepening",
    "ucs": "ucs|uniform|dijkstra",
    "greedy": "greedy",
    "astar": "(?<!id)a_?star",
    "idastar": "ida",
    "bidirectional": "bidi",
}


class SolverRequest(NamedTuple):
    file: Path  # an absolute path
    puzzle: tuple[Callable[[Any], PuzzleModel], Spec] | Path  # its class and spec, or its Python file
    start: State  # None for the puzzle's own
    algorithm: str | None
    function: str | None
    seconds: float


class _Stopped(BaseException):
    """A limit was reached. It is no Exception, so that the learner's `except Exception` lets it through."""


class Problem:
    """What a search function is given. It answers to Statewalk's names, AIMA's and Berkeley CS188's."""

    def __init__(self, puzzle: PuzzleModel, may_repeat: bool = False) -> None:
        self._puzzle, self._may_repeat = puzzle, may_repeat
        is_hashable = isinstance(puzzle.plain(puzzle.start), Hashable)
        self._shown: Callable[[State], Any] = puzzle.plain if is_hashable else lambda state: state
        self._is_goal = puzzle.goal_tester()
        self._heuristic = next(iter(puzzle.heuristics().values()))
        self.start = self.initial = self._shown(puzzle.start)
        self.goal = None if puzzle.goal_state is None else self._shown(puzzle.goal_state)

        self.visits: list[int] = []
        self.is_traceable = True  # false once it asks about a state that no visit has led to
        self._states = first_states(puzzle)
        self._numbers = {self._shown(state): number for number, state in enumerate(self._states)}
        self._last_discovery = 0

    def successors(self, state: Any) -> list[Successor]:
        numbers, states, visits = self._numbers, self._states, self.visits
        if (number := numbers.get(state)) is None:
            self.is_traceable = False
            return self.ways_from(state)
        if not visits or visits[-1] != number:  # asking twice in a row is one visit
            visits.append(number)
        found = []
        for move, child, cost in self._puzzle.successors(states[number]):
            shown = self._shown(child)
            if shown not in numbers:
                numbers[shown] = len(states)
                states.append(child)
                self._last_discovery = len(visits)
            found.append((move, shown, cost))
        is_looping = len(visits) - self._last_discovery > _VISITS_IN_A_LOOP + len(states)
        if len(visits) >= MOST_VISITS or (is_looping and not self._may_repeat):
            raise _Stopped(_("It was stopped after {count:,} visits.").format(count=len(visits)))
        return found

    def is_goal(self, state: Any) -> bool:
        return self._is_goal(self._own(state))

    def h(self, node: Any, problem: object = None) -> float:
        return self._heuristic(self._own(getattr(node, "state", node)))

    def ways_from(self, state: Any) -> list[Successor]:
        """The successors, without counting a visit."""
        found = self._puzzle.successors(self._own(state))
        return [(move, self._shown(child), cost) for move, child, cost in found]

    def number_of(self, state: Any) -> int | None:
        return self._numbers.get(state) if isinstance(state, Hashable) else None

    def _own(self, state: Any) -> State:
        number = self._numbers.get(state)
        return self._puzzle.from_plain(state) if number is None else self._states[number]

    # AIMA

    goal_test = is_goal

    def actions(self, state: Any) -> list[str]:
        return [move for move, _child, _cost in self.successors(state)]

    def result(self, state: Any, action: str) -> Any:
        return self._shown(self._puzzle.step(self._own(state), action)[0])

    def action_cost(self, state: Any, action: str, result: Any = None) -> Cost:
        return self._puzzle.step(self._own(state), action)[1]

    def path_cost(self, cost: Cost, state: Any, action: str, result: Any = None) -> Cost:
        return cost + self.action_cost(state, action)

    # Berkeley CS188

    isGoalState = is_goal

    def getStartState(self) -> Any:
        return self.start

    def getSuccessors(self, state: Any) -> list[tuple[Any, str, Cost]]:
        return [(child, move, cost) for move, child, cost in self.successors(state)]

    def getCostOfActions(self, actions: Iterable[str]) -> Cost:
        return self._puzzle.replay(actions).cost


def first_states(puzzle: PuzzleModel) -> list[State]:
    """The states that have numbers before any visit."""
    return [puzzle.start] if puzzle.goal_state in (None, puzzle.start) else [puzzle.start, puzzle.goal_state]


class _Neighbours:
    """A value of the adjacency dictionary. It serves as a list, a set, or a dictionary of costs.

    Going through it counts as a visit, and looking up one cost does not.
    """

    def __init__(self, problem: Problem, node: str, as_pairs: bool) -> None:
        self._problem, self._node, self._as_pairs = problem, node, as_pairs
        self._costs = {child: cost for _move, child, cost in problem.ways_from(node)}

    def items(self) -> list[tuple[str, Cost]]:
        return [(child, cost) for _move, child, cost in self._problem.successors(self._node)]

    def keys(self) -> list[str]:
        return [child for child, _cost in self.items()]

    def __iter__(self) -> Iterator[Any]:
        yield from self.items() if self._as_pairs else self.keys()

    def __reversed__(self) -> Iterator[Any]:
        yield from list(self)[::-1]

    def __getitem__(self, key: str | int | slice) -> Any:
        return self._costs[key] if isinstance(key, str) else list(self)[key]

    def __sub__(self, others: Iterable[str]) -> set[str]:
        return set(self).difference(others)

    def __contains__(self, name: object) -> bool:
        return name in self._costs

    def __len__(self) -> int:
        return len(self._costs)

    def __repr__(self) -> str:
        return repr(self._costs)


class _Printed(io.StringIO):
    def __init__(self, is_wanted: bool) -> None:
        super().__init__()
        self._is_wanted = is_wanted

    def write(self, text: str) -> int:
        if not self._is_wanted:
            return len(text)
        if self.tell() + len(text) > MOST_PRINTED_MEGABYTES * MEGABYTE:
            raise _Stopped(
                _("It was stopped when it had printed {size} MB.").format(size=MOST_PRINTED_MEGABYTES)
            )
        return super().write(text)


def run_solver(request: SolverRequest) -> tuple[Callable[[Any], object], dict[str, Any]]:
    """The loader for the child process. All the work is done here, and the description is its record."""
    recipe = request.puzzle
    puzzle = load(str(recipe)) if isinstance(recipe, Path) else recipe[0](recipe[1])
    puzzle = puzzle if request.start is None else puzzle.starting_at(request.start)
    source = SourceFile(request.file)
    try:
        name = _function_to_call(source, puzzle, request)
    except StatewalkError as error:
        return repr, {"refusal": str(error)}
    problem = Problem(puzzle, may_repeat=_may_repeat(request.algorithm, name))
    record: dict[str, Any] = {"function": name}
    printed, sys.argv = _Printed(is_wanted=name is None), [str(request.file)]
    timer = _start_timer(request.seconds)
    try:
        with redirect_stdout(printed):
            defined = runpy.run_path(str(request.file), run_name=request.file.stem if name else "__main__")
            if name:
                returned = _call(defined[name], problem, puzzle, source)
                record |= _path_in(returned, problem)
        timer.cancel()
    except BaseException as error:
        timer.cancel()
        if name or not (isinstance(error, SystemExit) and not error.code):
            record["stop"] = _stop(error, request.file)
    visits = problem.visits if problem.is_traceable else None
    return repr, record | {"visits": visits, "printed": printed.getvalue()}


def algorithms_named(names: str) -> list[str]:
    """Those that the names of functions or files suggest, as in `def my_bfs`."""
    return [name for name, pattern in _FUNCTION_NAMES.items() if re.search(pattern, names, re.IGNORECASE)]


def _may_repeat(algorithm: str | None, function: str | None) -> bool:
    """Whether the search is meant to be one that comes to the same states again and again."""
    named = algorithms_named(function or "")
    return any(METHODS[name].bounded for name in ([algorithm] if algorithm else named))


def _start_timer(seconds: float) -> Timer:
    """Interrupts the learner's code while the record can still be sent. The process's own limit is later."""

    def stop(*_arguments: object) -> NoReturn:
        raise _Stopped(_("It was still running after {seconds:g} seconds.").format(seconds=seconds))

    signal.signal(signal.SIGINT, stop)
    timer = Timer(seconds, interrupt_main)
    timer.start()
    return timer


def _stop(error: BaseException, file: Path) -> tuple[str, str, bool]:
    """The fields of a `Stop`."""
    frames = traceback.extract_tb(error.__traceback__)
    traceback.clear_frames(error.__traceback__)  # they may hold all of the memory
    if not isinstance(error, _Stopped):
        return (
            "error",
            str(user_code_error(error, str(file))),
            isinstance(error, RecursionError | MemoryError),
        )
    lines = [frame.lineno for frame in frames if frame.filename == str(file) and frame.lineno]
    place = _("{file}, line {line}").format(file=file.name, line=lines[-1]) if lines else file.name
    return "timeout", f"{place}: {error}", True


# Which function to call, and how


def _function_to_call(source: SourceFile, puzzle: PuzzleModel, request: SolverRequest) -> str | None:
    """None for a script."""
    file = source.file.name
    if request.function:
        if request.function not in source.names:
            raise StatewalkError(source.lacks(request.function))
        return request.function
    found = [name for name in source.names if _is_search(source, name, bool(puzzle.choices().names))]
    pattern = _FUNCTION_NAMES.get(request.algorithm or "")
    found = [name for name in found if pattern and re.search(pattern, name, re.IGNORECASE)] or found
    found = [name for name in found if not any(source.calls(other, name) for other in found)] or found
    if len(found) > 1:
        message = _(
            "{file} has several search functions: {names}. "
            "Say which algorithm you meant, or choose one with check-search --function NAME."
        )
        raise StatewalkError(message.format(file=file, names=", ".join(found)))
    return found[0] if found else None


def _is_search(source: SourceFile, name: str, is_graph: bool) -> bool:
    required = [each for each in source.required(name) if not _is_heuristic(each)]
    if len(required) == 1:
        return required[0] == "problem" or len(source.attributes(required[0]) & _PROBLEM_NAMES) > 1
    is_graph_first = len(required) == 3 and re.match(
        r"graph|adj|g$|tree|map|edges", required[0], re.IGNORECASE
    )
    return is_graph and bool(is_graph_first) and not re.match("visited|seen|path|cost|weight", required[2])


def _is_heuristic(parameter: str) -> bool:
    return parameter == "h" or parameter.startswith("heuristic")


def _call(function: Callable[..., Any], problem: Problem, puzzle: PuzzleModel, source: SourceFile) -> Any:
    parameters = inspect.signature(function).parameters.values()
    heuristics = [each.name for each in parameters if _is_heuristic(each.name)]
    required = [each for each in parameters if each.default is each.empty and each.name not in heuristics]
    if len(required) != 3 or not (nodes := puzzle.choices().names):
        return function(problem, **dict.fromkeys(heuristics, problem.h))
    as_pairs = _unpacks_neighbours(source, required[0].name)
    graph = {node: _Neighbours(problem, node, as_pairs) for node in nodes}
    h = _Estimates({node: problem.h(node) for node in nodes})
    goal = next(filter(puzzle.is_goal, nodes), None)
    return function(graph, problem.start, goal, **dict.fromkeys(heuristics, h))


class _Estimates(dict[str, float]):
    """Programs write both h[node] and h(node)."""

    def __call__(self, node: str, goal: object = None) -> float:
        return self[node]


def _unpacks_neighbours(source: SourceFile, graph: str) -> bool:
    """Whether the file has a loop like `for neighbour, cost in graph[node]`."""
    loops = (node for node in ast.walk(source.tree) if isinstance(node, ast.For | ast.comprehension))
    lists = (ast.unparse(loop.iter) for loop in loops if isinstance(loop.target, ast.Tuple))
    return any(
        re.search(rf"\b{graph}(\[|\.get)", text) and not re.search("items|enumerate", text) for text in lists
    )


# What the function returned


def _path_in(returned: Any, problem: Problem) -> dict[str, Any]:
    """The path as `moves`, and as `stray` the first item that does not follow. Empty for no solution."""
    if isinstance(returned, tuple) and not hasattr(returned, "state"):  # such as (path, cost)
        paths = (part for part in returned if isinstance(part, list | None) or hasattr(part, "state"))
        returned = next(paths, returned)
    if hasattr(returned, "state"):
        nodes = [returned]
        while getattr(nodes[-1], "parent", None) is not None and len(nodes) < MOST_VISITS:
            nodes.append(nodes[-1].parent)
        is_failure = len(nodes) == 1 and returned.state in ("failure", "cutoff")
        returned = None if is_failure else nodes[::-1]
    if (
        returned is None
        or returned is False
        or (isinstance(returned, str) and problem.number_of(returned) is None)
    ):
        return {}
    if isinstance(returned, str | dict | set) or not isinstance(returned, Iterable):
        words = _(
            "It returned {value}. Return a list of moves or of states, or None if there is no solution."
        )
        return {"stop": ("error", words.format(value=excerpt(repr(returned))), False)}
    items = [getattr(item, "state", item) for item in returned]
    if not items and not problem.is_goal(problem.start):
        return {}
    ways = [_followed(each, problem) for each in (items, items[::-1])]
    is_backwards = "stray" in ways[0] and "stray" not in ways[1] and items[-1] == problem.start
    return ways[1] if is_backwards else ways[0]


def _followed(items: list[Any], problem: Problem) -> dict[str, Any]:
    def is_named(item: Any, *names: Any) -> bool:
        """An item is a move, a state, or a tuple that holds one."""
        item = tuple(item) if isinstance(item, list) else item
        parts = (
            [part for part in item if not isinstance(part, int | float)] if isinstance(item, tuple) else []
        )
        return any(each in names for each in (item, *parts))

    state, moves = problem.start, list[str]()
    for item in items[1:] if items and is_named(items[0], state) else items:
        ways = [way for way in problem.ways_from(state) if is_named(item, *way[:2])]
        if not ways:
            number = problem.number_of(item)
            if number is None and isinstance(item, str):
                return {"moves": [*moves, excerpt(item)]}
            return {"moves": moves, "stray": excerpt(repr(item)) if number is None else number}
        move, state, _cost = min(ways, key=lambda way: way[2])
        moves.append(move)
    return {"moves": moves}
