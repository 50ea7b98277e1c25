"""A learner's Python file: running it in the child process, and the starter file to begin from."""

import ast
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.user_code import UserCodeError
from statewalk.search.puzzle import State
from statewalk.students.function import SourceFile
from statewalk.students.judge import Answer, NotAState, Stop
from statewalk.students.process import StudentProcess, TimedOut
from statewalk.students.recording import Problem, SolverRequest, algorithms_named, first_states, run_solver
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.text import one_line, printable, read_text
from statewalk.support.work import Pacer, Progress, Work

TIME_LIMIT = 10.0
_SECONDS_TO_SEND = 3  # after the time limit, for the record of the search so far
_SEEN_NAME = re.compile(r"(?:visited|seen|explored|closed|reached)(?:_?(?:set|list|states|nodes))?", re.I)


class SolverRun(NamedTuple):
    answer: Answer  # for a script, it has only the `stop`, if there was one
    function: str | None = None  # None for a script
    printed: str = ""  # by a script


def running(
    file: Path,
    puzzle: PuzzleModel,
    algorithm: str | None = None,
    function: str | None = None,
    seconds: float = TIME_LIMIT,
) -> Work[SolverRun]:
    """Runs the file's search function on the puzzle, or the whole file as a script if it has none.

    Whatever goes wrong in the learner's code is the answer's `stop`. `algorithm` chooses among functions.
    """
    with located(file):
        read_text(file)  # for its refusal of what is missing or too large
    file = file.resolve()
    if puzzle.file:
        request = SolverRequest(file, puzzle.file.resolve(), None, algorithm, function, seconds)
    elif puzzle.kind in FAMILIES:
        request = SolverRequest(file, (type(puzzle), puzzle.spec), puzzle.start, algorithm, function, seconds)
    else:
        raise StatewalkError(_("Save this puzzle in a file first, so that a solver can be run on it."))
    process = StudentProcess(file, seconds + _SECONDS_TO_SEND)
    try:
        record = yield from process.loading(run_solver, request)
    except TimedOut as place:
        reason = _("It was still running after {seconds:g} seconds.").format(seconds=seconds)
        return SolverRun(Answer(stop=Stop("timeout", f"{place}: {reason}")), function)
    except UserCodeError as error:
        return SolverRun(Answer(stop=Stop("error", str(error))), function)
    finally:
        process.close()
    if "refusal" in record:
        raise StatewalkError(one_line(record["refusal"]))
    fault, reason, may_be_loop = record.get("stop", (None, "", False))
    answer = Answer(stop=Stop(fault, one_line(reason), may_be_loop) if fault else None)
    if record["function"] is None:
        return SolverRun(answer, None, record["printed"])
    return SolverRun((yield from _decoding(record, puzzle, answer)), record["function"])


def _decoding(record: dict[str, Any], puzzle: PuzzleModel, answer: Answer) -> Work[Answer]:
    states = yield from _numbering(puzzle, record["visits"] or ())
    words = _("The function {name} was run, and each call for a state’s successors was taken as a visit.")
    if record["visits"] is None:
        words = _(
            "The function {name} was run. Its visits could not be followed, so only its path was checked."
        )
    answer = answer._replace(
        order=None if record["visits"] is None else [states[number] for number in record["visits"]],
        moves=record.get("moves"),
        says_no_solution="moves" not in record and answer.stop is None,
        reading=words.format(name=record["function"]),
    )
    if (stray := record.get("stray")) is None:
        return answer
    last = states[stray] if isinstance(stray, int) and stray < len(states) else NotAState(str(stray))
    return answer._replace(states=[*puzzle.replay(record["moves"]).states, last], moves=None)


def _numbering(puzzle: PuzzleModel, visits: Sequence[int]) -> Work[list[State]]:
    """The states by the numbers that `recording.Problem` gave them."""
    states, pacer = first_states(puzzle), Pacer()
    known = set(states)
    for done, number in enumerate(dict.fromkeys(visits)):
        if number >= len(states):  # a Python puzzle may list its moves in the order of a set
            raise StatewalkError(_("The puzzle gave other successors when it was asked again."))
        for _move, child, _cost in puzzle.successors(states[number]):
            if child not in known:
                known.add(child)
                states.append(child)
        if pacer.is_due():
            yield Progress(_("Reading"), done)
    return states


def algorithm_meant(file: Path) -> str | None:
    """BFS or DFS, if the names of the file and its functions say so. Other searches may have their own h."""
    try:
        functions = re.findall(r"^def (\w+)", read_text(file), re.MULTILINE)
    except StatewalkError:
        return None
    named = algorithms_named(" ".join([file.stem, *functions]))
    return named[0] if named in (["bfs"], ["dfs"]) else None


def name_of_seen_states(file: Path) -> str:
    """The variable in which the program seems to keep the states that it has seen, if it has one."""
    names = (node.id for node in ast.walk(SourceFile(file).tree) if isinstance(node, ast.Name))
    return next(filter(_SEEN_NAME.fullmatch, names), "")


def starter_text(puzzle: PuzzleModel) -> str:
    """A file that runs as it is, and leaves the search for the learner to write."""

    def comment(text: str, indent: str = "") -> str:
        prefix = f"{indent}# "
        return textwrap.fill(printable(text), 100, initial_indent=prefix, subsequent_indent=prefix)

    problem, inside = Problem(puzzle), "    "
    example = problem.ways_from(problem.start)[:2]
    lines = [
        comment(_("Your own solver for “{title}”.").format(title=puzzle.title)),
        comment(puzzle.aim()),
        "#",
        comment(_("problem.start is the first state: {state}").format(state=repr(problem.start))),
        comment(_("problem.is_goal(state) says whether a state is a goal.")),
        comment(
            _("problem.successors(state) lists (move, next state, cost) for each legal move, like this:")
        ),
        *(comment(repr(way)) for way in example),
        comment(_("problem.h(state) estimates the cost from a state to the goal.")),
        "",
        "",
        "def search(problem):",
        inside + comment(_("Return the list of moves from the start to a goal, or None if there is none.")),
        inside + comment(_("Each entry of the frontier is a state, and the moves that lead to it.")),
        "    frontier = [(problem.start, [])]",
        "    while frontier:",
        "        state, moves = frontier.pop(0)",
        "        if problem.is_goal(state):",
        "            return moves",
        "        for move, child, cost in problem.successors(state):",
        comment(_("Your turn: add the child to the frontier, unless you have seen it before."), inside * 3),
        "            pass",
        "    return None",
    ]
    return "\n".join(lines) + "\n"
