"""A search in words: its pseudocode, and a sentence for each moment."""

from itertools import islice
from math import isinf

from statewalk.search.frontier_kinds import LEAST_F
from statewalk.search.methods import Method
from statewalk.search.ordering import weighted_text
from statewalk.search.pseudocode import CodeLine as CodeLine
from statewalk.search.puzzle import State
from statewalk.search.replay import START, Child, ChildFate, Moment, Replay
from statewalk.search.run import Search
from statewalk.search.tally import begins_later_iteration, next_bound
from statewalk.search.trace import Fate
from statewalk.support.exact import exact
from statewalk.support.i18n import _


def number_text(value: float) -> str:
    if isinf(value):
        return "∞" if value > 0 else "−∞"
    # Whole numbers take a short cut, since the frontier asks for hundreds at each frame.
    return f"{int(value) if value % 1 == 0 and abs(value) < 1e15 else exact(value):,}"


def pseudocode(replay: Replay, moment: Moment) -> list[CodeLine]:
    """The algorithm with the switches that are in force."""
    search, bound = replay.search, number_text(replay.iteration(moment).bound or 0)
    in_force = {
        "",
        search.conventions.duplicates,
        search.conventions.goal_test,
        "refusals" if search.puzzle.has_refusals else "",
    }
    if search.conventions.duplicates in ("reached", "expanded") and not search.conventions.marks_pushed:
        in_force.add("stale")
    lines = (line for line in search.method.pseudocode if line.when in in_force)
    return [
        line._replace(text=_(line.text).format(bound=bound, f=weighted_text(search.conventions.weight)))
        for line in lines
    ]


def is_python_bfs(search: Search) -> bool:
    """Whether `PYTHON_BFS` takes the same steps as this search."""
    rules = search.conventions
    return (search.options.algorithm, rules.goal_test, rules.duplicates) == ("bfs", "select", "reached")


def lit_line(replay: Replay, moment: Moment, *, whole_expansion: bool = False) -> str:
    """The key of the pseudocode line that has just run."""
    if moment == START:
        return "start"
    if replay.is_end(moment) and replay.search.result and replay.search.result.outcome != "limit":
        return "goal" if replay.trace.ends else "loop"
    if not whole_expansion and (child := replay.last_child(moment)):
        return {ChildFate.ADDED: "add", ChildFate.DUPLICATE: "duplicate", ChildFate.ILLEGAL: "illegal"}[
            child.verdict
        ]
    if begins_later_iteration(replay, moment):
        return "start"
    return {Fate.STALE: "stale", Fate.CUT_OFF: "cut"}.get(Fate(replay.trace.fates[moment.step]), "take")


def narrate(replay: Replay, moment: Moment, *, whole_expansion: bool = False) -> str:
    """What has just happened, and why. `whole_expansion` sums up a step's children instead of the last."""
    search = replay.search
    if moment == START:
        if search.method.two_way:
            return _("The frontier holds the start and the goal. The two searches take turns, a layer each.")
        return _("The frontier holds only the start.") + _first_bound(replay)
    if replay.is_end(moment):
        return _ending(search)
    words = _about_step(replay, moment, whole_expansion)
    if (bound := next_bound(replay, moment)) is None:
        return words
    rise = (
        _("The frontier is empty. The bound rises to {bound}, the least f that was cut off.")
        if search.method.informed
        else _("The frontier is empty. The depth limit rises to {bound}.")
    )
    return words.partition("\n")[0] + "\n" + rise.format(bound=number_text(bound))


def _first_bound(replay: Replay) -> str:
    method = replay.search.method
    if not method.bounded:
        return ""
    if not method.informed:
        words = (
            _("The first depth limit is {bound}.") if method.iterative else _("The depth limit is {bound}.")
        )
    elif replay.search.conventions.weight == 1:
        words = _("The first bound on f is the start’s h, {bound}.")
    else:
        words = _("The first bound on f is the start’s f, {bound}.")
    return "\n" + words.format(bound=number_text(replay.iteration(START).bound or 0))


def _about_step(replay: Replay, moment: Moment, whole_expansion: bool) -> str:
    children = replay.children(moment.step)[: moment.children]
    if children and not whole_expansion:
        return _about_child(replay, moment, children[-1])
    taking = _about_taking(replay, moment)
    if not children:
        return taking
    added = sum(child.verdict is ChildFate.ADDED for child in children)
    return taking + "\n" + _("Children kept: {added} of {tried}.").format(added=added, tried=len(children))


def starting_again(method: Method) -> str:
    """The sentence for a new iteration. The caller fills in {bound}."""
    if method.informed:
        return _("No goal yet, so start again with f up to {bound}.")
    return _("No goal yet, so start again with the depth limit at {bound}.")


def _about_taking(replay: Replay, moment: Moment) -> str:
    trace, method = replay.trace, replay.search.method
    node, fate, bound = trace.taken[moment.step], trace.fates[moment.step], replay.iteration(moment).bound
    if begins_later_iteration(replay, moment):
        words = starting_again(method)
    elif fate == Fate.STALE:
        words = _("Skip this node: another path has already dealt with its state.")
    elif fate == Fate.CUT_OFF:
        words = (
            _("Cut off: its f is {f}, over the bound of {bound}.")
            if method.informed
            else _("Not a goal, and at the depth limit of {bound}: go no deeper.")
        )
    elif replay.is_backward(node):
        words = _("Expand the oldest node on the goal’s side, at depth {depth:,}.")
    else:
        words = _(method.frontier.taking)
    h, f, bound_text = map(number_text, (replay.h(node), replay.priority(node), bound or 0))
    working = weighted_text(replay.search.conventions.weight, number_text(trace.costs[node]), h)
    return words.format(
        depth=trace.depths[node], g=trace.costs[node], h=h, f=f, sum=working, bound=bound_text
    )


def _about_child(replay: Replay, moment: Moment, child: Child) -> str:
    search = replay.search
    if child.verdict is ChildFate.ILLEGAL:
        return _("Not allowed. {reason}").format(reason=child.attempt.objection)
    if child.node is None:
        if not _was_reached(replay, moment, child.attempt.state):
            return _("This child is left out, although its state is new.")
        if search.conventions.duplicates == "expanded":
            return _("Dropped: its state has already been expanded.")
        if search.conventions.duplicates == "path":
            return _("Dropped: its state is already on its own path.")
        if not search.method.frontier.key_name and not search.method.bounded:
            return _("Dropped: its state has been seen before.")
        return _("Dropped: its state was reached by a path at least as good.")
    if search.conventions.marks_pushed:
        return _("This child goes on the stack, and its state is marked as seen.")
    g, f = number_text(replay.trace.costs[child.node]), number_text(replay.priority(child.node))
    # A search with a bound on f has a stack, but f is what the reader needs next.
    return _(LEAST_F.joining if search.method.informed else search.method.frontier.joining).format(g=g, f=f)


def _was_reached(replay: Replay, moment: Moment, state: State) -> bool:
    nodes = replay.nodes(moment)
    return state in islice(replay.trace.states, nodes.start, nodes.stop)


def _ending(search: Search) -> str:
    result = search.result
    assert result
    if result.path is None or search.method.verdict:
        return result.reason or search.method.verdict
    if len(search.trace.ends) == 2:
        words = _("The two searches meet. Path length: {length:,}. Nodes expanded: {expanded:,}.")
    elif search.puzzle.unit_costs:
        words = _("The goal is found. Path length: {length:,}. Nodes expanded: {expanded:,}.")
    else:
        words = _("The goal is found. Path cost: {cost:,}. Nodes expanded: {expanded:,}.")
    return words.format(length=result.length, cost=result.cost, expanded=result.expanded)
