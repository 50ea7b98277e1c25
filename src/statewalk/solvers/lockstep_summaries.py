"""What is said of searches side by side, the same in the window and in an export."""

from collections.abc import Sequence
from typing import NamedTuple

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.ordering import weight_text
from statewalk.search.presets import OWN_PRESET, PRESETS
from statewalk.solvers.lockstep import ComparedSearch
from statewalk.solvers.summaries import definitions
from statewalk.support.i18n import N_, _, listed

_SWITCH_WORDS = {
    "generate": N_("goal test on generating"),
    "select": N_("goal test on selecting"),
    "reached": N_("drops all repeats"),
    "path": N_("checks its own path"),
    "none": N_("no duplicate check"),
    "expanded": N_("closed set"),
    "push": N_("marks on pushing"),
    "expand": N_("marks on expanding"),
    "first": N_("first child first"),
    "last": N_("last child first"),
    "stack": N_("ties as on a stack"),
    "lowest-h": N_("ties to lowest h"),
    "oldest": N_("ties to oldest"),
    "newest": N_("ties to newest"),
    "alphabetical": N_("ties in alphabetical order"),
}


class CounterText(NamedTuple):
    """One of a search's counters."""

    name: str
    value: str
    tone: str = "text"  # the name of a colour in the theme


def switches_text(puzzle: PuzzleModel, options: Options) -> str:
    """The heuristic, and the switches that are not at their usual setting."""
    method = options.method
    usual = options.by_the_book().conventions().preset_switches()
    words = [options.heuristic_for(puzzle).title] if method.informed else []
    if options.conventions().weight != 1:
        words.append(_("weight {weight}").format(weight=weight_text(options.weight)))
    if "depth" in method.switches and options.depth is not None:
        words.append(_("depth {depth:,}").format(depth=options.depth))
    if options.preset != OWN_PRESET:
        words.append(_(PRESETS[options.preset].title))
    settings = options.conventions().preset_switches().items()
    words += [_(_SWITCH_WORDS[chosen]) for switch, chosen in settings if chosen and chosen != usual[switch]]
    if options.limit != Options.limit and not method.verdict:
        words.append(_("limit {count:,}").format(count=options.limit))
    return " · ".join(words)


def search_name(puzzle: PuzzleModel, search: ComparedSearch, searches: Sequence[ComparedSearch]) -> str:
    """Short, but enough to tell it from the others."""
    name, switches = _(search.method.short_title), switches_text(puzzle, search.options)
    has_twin = sum(other.method is search.method for other in searches) > 1
    return f"{name} ({switches})" if has_twin and switches else name


def readings(puzzle: PuzzleModel, search: ComparedSearch, expansions: int) -> list[CounterText]:
    if search.replay is None:
        return []
    counts, names = search.replay.counts(search.moment(expansions)), definitions()
    counters = [
        CounterText(names[key][0], f"{getattr(counts, key):,}")
        for key in ("expanded", "generated", "frontier")
    ]
    name, result = names["length"][0] if puzzle.unit_costs else _("Cost"), search.result
    if not search.is_over_by(expansions):
        answer = CounterText(name, "…", "muted")
    elif result and result.path:
        answer = CounterText(name, f"{result.path.cost:,}", "good")
    elif result and result.outcome == "unsolvable":
        answer = CounterText(_("Solution"), _("none"), "warm")
    else:
        answer = CounterText(_("Unsolved"), _("stopped"), "warm")
    return [*counters, answer]


def lockstep_sentence(puzzle: PuzzleModel, searches: Sequence[ComparedSearch], expansions: int) -> str:
    runners = [search for search in searches if search.replay]
    over = [search for search in runners if search.is_over_by(expansions)]
    if not runners:
        return searches[0].obstacle or ""
    if not over:
        return _("The searches take turns to expand a node.")
    if verdict := next((search.method.verdict for search in over if search.method.verdict), ""):
        return verdict
    if len(over) < len(runners):
        latest = max(over, key=lambda search: search.expanded)
        return _ending(puzzle, latest, search_name(puzzle, latest, searches))
    costs = {search: search.result.path.cost for search in over if search.result and search.result.path}
    stopped = [search for search in over if not search.result or search.result.outcome == "limit"]
    if not costs or len(over) == 1:
        telling = next((search for search in over if search not in stopped), over[0])
        return _ending(
            puzzle, telling, _names(puzzle, stopped if telling in stopped else [telling], searches)
        )
    cheapest = [search for search in costs if costs[search] == min(costs.values())]
    quickest = [search for search in costs if search.expanded == min(each.expanded for each in costs)]
    results = [search.result for search in cheapest if search.result]
    words = (
        _("The best possible, {effort}: {cheapest}. First to an answer: {quickest}.")
        if any(result.optimal for result in results)
        else _("The best found, {effort}: {cheapest}. First to an answer: {quickest}.")
    )
    sentence = words.format(
        effort=puzzle.effort_text(results[0].cost or 0, results[0].length or 0),
        cheapest=_names(puzzle, cheapest, searches),
        quickest=_names(puzzle, quickest, searches),
    )
    # No setting on screen explains these.
    if crowded := [search for search in stopped if search.was_over_budget]:
        return f"{sentence} {_ending(puzzle, crowded[0], _names(puzzle, crowded, searches))}"
    return sentence


def _names(puzzle: PuzzleModel, some: Sequence[ComparedSearch], searches: Sequence[ComparedSearch]) -> str:
    return listed(list(dict.fromkeys(search_name(puzzle, search, searches) for search in some)))


def _ending(puzzle: PuzzleModel, search: ComparedSearch, name: str) -> str:
    result = search.result
    if result is None or search.was_over_budget:
        return _("{name}: stopped to spare the memory.").format(name=name)
    if result.outcome == "unsolvable":  # which is no fault of this search
        return result.reason or ""
    if result.path is None:
        return f"{name}: {result.reason}"
    words = (
        _("{name} takes {effort}: the best possible.")
        if result.optimal
        else _("{name} takes {effort}; it may not be the best.")
    )
    return words.format(name=name, effort=puzzle.effort_text(result.path.cost, result.path.length))


def visit_sentence(
    puzzle: PuzzleModel, searches: Sequence[ComparedSearch], nodes: Sequence[int | None]
) -> str:
    """How far each search went to reach one position. `nodes` has its node in each, if there is one yet."""
    visits = []
    for search, node in zip(searches, nodes, strict=True):
        words = _("not reached")
        if search.replay and node is not None:
            words = puzzle.effort_text(search.replay.trace.costs[node], search.replay.trace.depths[node])
            words = (
                _("{effort} from the goal").format(effort=words) if search.replay.is_backward(node) else words
            )
        visits.append(f"{search_name(puzzle, search, searches)}: {words}")
    return _("The way to this position. {visits}").format(visits=" · ".join(visits))
