"""Results in words, the same in the window and on the command line."""

from statewalk.puzzles.model import PuzzleModel, moves_text
from statewalk.search.methods import algorithm_title
from statewalk.search.result import Result
from statewalk.search.run import exhausted_sentence
from statewalk.search.statemap import StateMap
from statewalk.solvers.compare import Contender
from statewalk.support.i18n import _, listed, ngettext


def solution_sentence(puzzle: PuzzleModel, result: Result) -> str:
    if result.path is None:
        return result.reason or ""
    if result.algorithm == "auto":
        words = (
            _("The best solution takes {effort}.")
            if result.optimal
            else _("This takes {effort}; not proven shortest.")
        )
    else:
        words = (
            _("{name} takes {effort}: the best possible.")
            if result.optimal
            else _("{name} takes {effort}; it may not be the best.")
        )
    effort = puzzle.effort_text(result.path.cost, result.path.length)
    return words.format(name=algorithm_title(result.algorithm, short=True), effort=effort)


def definitions() -> dict[str, tuple[str, str]]:
    """The name and the meaning of each counter."""
    return {
        "length": (_("Length"), _("Moves in the solution.")),
        "expanded": (_("Expanded"), _("Nodes whose successors were asked for.")),
        "generated": (_("Generated"), _("Legal successors made, duplicates included.")),
        "duplicates": (_("Duplicates"), _("Successors dropped because their state had been met.")),
        "refused": (_("Illegal"), _("Children dropped because they break a rule.")),
        "skipped": (_("Skipped"), _("Nodes taken but not expanded: already dealt with, or cut off.")),
        "frontier": (_("Frontier"), _("Nodes waiting to be expanded.")),
        "peak_frontier": (_("Peak frontier"), _("The most nodes that were ever waiting.")),
        "seconds": (_("Time"), _("Seconds spent searching.")),
    }


def comparison_headings() -> list[tuple[str, str]]:
    counters = definitions()
    return [
        (_("Algorithm"), ""),
        counters["length"],
        (_("Cost"), _("The total cost of its moves.")),
        (
            _("Optimal"),
            _("“Yes” where the method proves that nothing is cheaper; “by luck” where another does."),
        ),
        *(counters[key] for key in ("expanded", "generated", "peak_frontier", "seconds")),
    ]


def comparison_row(entry: Contender, entries: list[Contender]) -> list[str]:
    name, result = algorithm_title(entry.options.algorithm, short=True), entry.result
    if entry.obstacle:
        return [name, "–", "–", _("cannot run"), "", "", "", ""]
    work = [
        f"{entry.expanded:,}",
        f"{entry.generated:,}",
        f"{entry.peak_frontier:,}",
        duration_text(entry.seconds),
    ]
    if result is None:
        return [name, "…", "…", "…", *work]
    if result.outcome != "solved":
        return [name, "–", "–", _("hit the limit") if result.outcome == "limit" else _("no solution"), *work]
    least = next((other.result.cost for other in entries if other.result and other.result.optimal), None)
    verdict = (
        _("yes")
        if result.optimal
        else _("unproven")
        if least is None
        else _("by luck")
        if result.cost == least
        else _("no")
    )
    return [name, f"{result.length:,}", f"{result.cost:,}", verdict, *work]


def duration_text(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def comparison_sentence(entries: list[Contender]) -> str:
    results = [entry.result for entry in entries if entry.result]
    solved = sorted(
        (result for result in results if result.outcome == "solved"),
        key=lambda result: (result.cost, result.expanded),
    )
    if not solved:
        return next((result.reason or "" for result in results), entries[0].obstacle or "")
    proved = [each for each in solved if each.optimal]  # a lucky guess does not win
    rivals = proved or solved
    first = rivals[0]
    tied = [each for each in rivals if (each.cost, each.expanded) == (first.cost, first.expanded)]
    if proved:
        words = _("Fewest nodes expanded to prove the optimum: {names}, with {expanded:,}.")
    else:
        words = _("No answer here is proved optimal. The cheapest, at {cost:,}, came from {names}.")
    names = listed([algorithm_title(each.algorithm, short=True) for each in tied])
    return words.format(names=names, expanded=first.expanded, cost=first.cost)


def map_sentence(found: StateMap) -> str:
    if not found.depths:
        return found.puzzle.why_unsolvable() or exhausted_sentence(found.puzzle, found.size)
    return ngettext(
        "The start reaches {count:,} position. The furthest from a goal needs {moves}.",
        "The start reaches {count:,} positions. The furthest from a goal needs {moves}.",
        found.size,
    ).format(count=found.size, moves=moves_text(len(found.depths) - 1))
