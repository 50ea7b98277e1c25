"""`statewalk solve`."""

from typing import Annotated, Any

import typer

from statewalk.cli import options as shared
from statewalk.cli.output import load_puzzle, print_json, print_stderr, with_progress
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.result import Result
from statewalk.solvers.solve import solving, solving_all
from statewalk.solvers.summaries import solution_sentence
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import OUTCOME_STATUS, Status, status_of
from statewalk.support.text import printable


@shared.with_search_flags()
def solve(
    puzzles: Annotated[list[str], typer.Argument(metavar="PUZZLE...", help=shared.PUZZLE_HELP)],
    options: Options,
    every: Annotated[
        bool, typer.Option("--all", help=_("Count every best solution, and list the first 100."))
    ] = False,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    as_json: shared.JsonOption = False,
    function: shared.FunctionOption = None,
) -> Status:
    statuses: list[Status] = []
    has_advised = False
    for source in puzzles:
        try:
            puzzle = load_puzzle(source, goal, start, directed, order)
            asked = shared.with_heuristic_read(options, puzzle, function)
            if asked.algorithm == "auto" and not has_advised and (advice := puzzle.advice_on_extra()):
                print_stderr(advice)
                has_advised = True
            result = with_progress((solving_all if every else solving)(puzzle, asked))
            if result.remark:
                print_stderr(result.remark)
            if as_json:
                print_json(_as_json(source, puzzle, result, every))
            else:
                print("\n" * bool(statuses) + "\n".join(map(printable, _in_words(puzzle, result))))
            statuses.append(OUTCOME_STATUS[result.outcome])
        except StatewalkError as error:
            print_stderr(error)
            statuses.append(status_of(error))
    return max(statuses)


def figures(result: Result) -> dict[str, Any]:
    keys = ["algorithm", "outcome", "reason", "optimal", "length", "cost"]
    return {key: getattr(result, key) for key in [*keys, "expanded", "generated", "peak_frontier", "seconds"]}


def _as_json(source: str, puzzle: PuzzleModel, result: Result, every: bool) -> dict[str, Any]:
    states = [puzzle.state_json(state) for state in result.path.states] if result.path else []
    counted = {"solution_count": result.solution_count, "solutions": result.solutions} if every else {}
    moves = {"moves": result.moves} | ({} if result.gap_moves is None else {"gap_moves": result.gap_moves})
    return {"puzzle": source, **figures(result), **moves, "states": states, **counted, "notes": result.notes}


def _in_words(puzzle: PuzzleModel, result: Result) -> list[str]:
    lines = [f"{puzzle.title}: {puzzle.aim()}"]
    if path := result.path:
        width = len(str(path.length))
        for number, move in enumerate(path.moves, 1):
            state = puzzle.state_text(path.states[number])
            lines.append(f"  {number:>{width}}. {puzzle.describe(path.states[number - 1], move)}  [{state}]")
    if result.length == 0:
        lines.append(_("This start is already the goal: there is nothing to do."))
    elif path:
        lines.append(solution_sentence(puzzle, result))
    if result.reason:
        lines.append(result.reason)
    if result.solutions:
        words = _("Solutions: {count:,}. Listed: {listed}.")
        lines.append(words.format(count=result.solution_count, listed=len(result.solutions)))
        lines += [f"  {', '.join(moves)}" for moves in result.solutions]
    if result.expanded:
        words = _(
            "Expanded {expanded:,}, generated {generated:,}, peak frontier {peak:,}, in {seconds:.3f} s."
        )
        lines.append(
            words.format(
                expanded=result.expanded,
                generated=result.generated,
                peak=result.peak_frontier,
                seconds=result.seconds,
            )
        )
    return lines
