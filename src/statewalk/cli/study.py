"""`statewalk map`, `compare` and `trace`."""

from typing import Annotated

import typer

from statewalk.classroom.trace_table import TraceRow, trace_rows
from statewalk.cli import options as shared
from statewalk.cli.output import load_puzzle, print_csv, print_json, print_stderr, print_table, with_progress
from statewalk.cli.solve import figures
from statewalk.search.options import STATE_LIMIT, Options
from statewalk.search.run import Search
from statewalk.solvers.compare import Comparison
from statewalk.solvers.maps import mapping
from statewalk.solvers.summaries import comparison_headings, comparison_row, map_sentence, solution_sentence
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import OUTCOME_STATUS, Status

_LONGEST_BAR = 40
_HARDEST_LISTED = 20
_USUAL_TRACE_STEPS = 200


def show_map(
    source: shared.PuzzleArgument,
    limit: shared.LimitOption = STATE_LIMIT,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    as_json: shared.JsonOption = False,
) -> Status:
    puzzle = load_puzzle(source, goal, start, directed, order)
    found = with_progress(mapping(puzzle, Options(limit=limit).limit))
    hardest = found.hardest()
    if as_json:
        print_json(
            {"states": found.size, "depths": found.depths, "hardest": list(map(puzzle.state_json, hardest))}
        )
        return Status.DONE
    print(map_sentence(found))
    if found.depths:
        unit = max(1, max(found.depths) / _LONGEST_BAR)
        rows = ((depth, f"{count:,}", "#" * round(count / unit)) for depth, count in enumerate(found.depths))
        print_table([_("Moves"), _("Positions"), ""], rows, numeric=(0, 1))
        print(_("Hardest positions"), *map(puzzle.state_text, hardest[:_HARDEST_LISTED]), sep="\n  ")
        if len(hardest) > _HARDEST_LISTED:
            print("  …")
    return Status.DONE


@shared.with_search_flags(without=("algorithm", "seconds"))
def compare(
    source: shared.PuzzleArgument,
    options: Options,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    as_json: shared.JsonOption = False,
    as_csv: shared.CsvOption = False,
    function: shared.FunctionOption = None,
) -> Status:
    if as_json and as_csv:
        raise StatewalkError(_("Give --json or --csv, not both."))
    puzzle = load_puzzle(source, goal, start, directed, order)
    entries = with_progress(Comparison(puzzle, shared.with_heuristic_read(options, puzzle, function)).run())
    rows = [figures(entry.result) for entry in entries if entry.result]
    if as_json:
        print_json(rows)
    elif as_csv:
        print_csv(list(rows[0]), [list(row.values()) for row in rows])
    else:
        headings = [name for name, _meaning in comparison_headings()]
        cells = [comparison_row(entry, entries) for entry in entries]
        print_table(headings, cells, numeric=range(1, len(headings)))
    reasons = (entry.obstacle or (entry.result and entry.result.reason) for entry in entries)
    for reason in dict.fromkeys(filter(None, reasons)):
        print_stderr(reason)
    return min(OUTCOME_STATUS[row["outcome"]] for row in rows)  # one that is decisive is enough


@shared.with_search_flags(without=("seconds",), algorithm="bfs")
def trace(
    source: shared.PuzzleArgument,
    options: Options,
    steps: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help=_(
                "Stop after this many expansions. Without it, the table stops after {count}, and CSV goes "
                "to the end."
            ).format(count=_USUAL_TRACE_STEPS),
        ),
    ] = None,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    as_csv: shared.CsvOption = False,
    function: shared.FunctionOption = None,
) -> Status:
    puzzle = load_puzzle(source, goal, start, directed, order, needs_goal=False)
    search = Search(puzzle, shared.with_heuristic_read(options, puzzle, function))
    steps = steps or (None if as_csv else _USUAL_TRACE_STEPS)
    result = with_progress(search.run(steps))
    rows = trace_rows(puzzle, search)
    if as_csv:
        fields = ([*row[:9], row.added_text(), row.frontier_text(), row.frontier_size] for row in rows)
        print_csv(TraceRow._fields, fields)
    else:
        values = ["g", "h", "f"] if search.method.informed else ["g"]
        cells = (
            [
                row.step,
                f"#{row.node} {row.state}",
                *(getattr(row, key) for key in values),
                row.action_text(),
                row.added_text(),
                row.frontier_text(),
            ]
            for row in rows
        )
        print_table(
            [_("Step"), _("Node"), *values, _("Action"), _("Children kept"), _("Frontier, next first")], cells
        )
    if search.was_stopped and result.expanded == steps and result.expanded < options.limit:
        print_stderr(
            _("The trace stops after expansion {steps:,}. Raise --steps to see more.").format(steps=steps)
        )
        return Status.DONE
    if not puzzle.has_goal and result.outcome == "unsolvable":
        print_stderr(_("The graph has no goal, so the trace goes on until the frontier is empty."))
        return Status.DONE
    print_stderr(solution_sentence(puzzle, result))
    return OUTCOME_STATUS[result.outcome]
