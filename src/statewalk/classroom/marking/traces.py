"""Compares a hand trace with the search that was set, and explains the first difference."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from statewalk.classroom.exercise.exercise import MOST_EXPANSIONS
from statewalk.classroom.exercise.slips import kind_title
from statewalk.classroom.marking.marks import Mark, Verdict
from statewalk.classroom.marking.partial_credit import Numbers, TraceScorer, WrongNumber
from statewalk.classroom.quiz import why_wrong
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS, algorithm_title
from statewalk.search.options import Options
from statewalk.search.presets import PRESETS
from statewalk.search.puzzle import State
from statewalk.search.replay import Replay
from statewalk.search.run import Search
from statewalk.search.trace import Fate
from statewalk.support.i18n import N_, _, listed, ngettext
from statewalk.support.work import Work

# A worksheet has rows for the nodes that are skipped or cut off. A student may list each sort, or not.
_LEFT_OUT: tuple[set[Fate], ...] = ({Fate.STALE, Fate.CUT_OFF}, {Fate.STALE}, {Fate.CUT_OFF}, set())
_NUMBERS_EXPLAINED = 3
_STEPS_RECALLED = 200  # how far back to look for the illegal move that gave a state
# Where several would explain a trace, the first here is the one that is named.
_CLAUSES = {
    "ties": {
        "newest": N_("ties go to the newest node"),
        "oldest": N_("ties go to the oldest node"),
        "lowest-h": N_("ties go to the lowest h"),
        "alphabetical": N_("ties go in alphabetical order"),
        "stack": N_("ties go as on a stack"),
    },
    "goal_test": {
        "select": N_("the goal is tested when a node is taken"),
        "generate": N_("the goal is tested when a child is generated"),
    },
    "children": {"last": N_("the last child is tried first"), "first": N_("the first child is tried first")},
    "mark": {
        "push": N_("states are marked when they are pushed"),
        "expand": N_("states are marked when they are expanded"),
    },
    "duplicates": {
        "reached": N_("a state that has been reached is dropped"),
        "expanded": N_("only states that have been expanded are dropped"),
        "none": N_("repeated states are kept"),
        "path": N_("only states on a node’s own path are dropped"),
    },
}


class Agreement(NamedTuple):
    """How far a student's list agrees with a search."""

    is_whole: bool
    lines: int  # of the student's that agree
    expansions: int  # among those lines
    step: int | None  # the search's step that should have come next; None if it had ended
    search: Search


def scoring_trace(
    mark: Mark, steps: int | None, written: Sequence[State], numbers: Sequence[Numbers] = ()
) -> Work[Mark]:
    """Adds partial credit to a mark from `marking_trace`, and marks any g, h and f that were given."""
    puzzle, options = mark.puzzle, mark.options
    assert puzzle and options
    if mark.correct and not any(numbers):
        return mark
    options = replace(options, **mark.matches or {})  # type: ignore[arg-type]
    search = Search(puzzle, options)
    yield from search.run(steps or max(MOST_EXPANSIONS, 2 * len(written)))
    expected = max(1, search.expanded)
    if search.method.two_way:
        share, slips, wrong_numbers = _share_in_order(search, written), [kind_title("wrong-node")], []
    else:
        rows = list(zip(written, numbers or [{}] * len(written), strict=True))
        has_skips = any(fate in search.trace.fates for fate in _LEFT_OUT[0])
        scorers = [
            TraceScorer(puzzle, options, rows, each) for each in (_LEFT_OUT if has_skips else _LEFT_OUT[:1])
        ]
        for scorer in scorers:
            yield from scorer.run(steps)
        best = max(scorers, key=lambda scorer: scorer.share(expected))
        share, slips, wrong_numbers = best.share(expected), best.slips, best.wrong_numbers
    but_one_row = 1 - 1 / max(2, expected)
    if mark.matches:  # it was scored by its own convention, and choosing that is one slip
        share *= but_one_row
    elif mark.is_other_search:  # only the rows before the two searches part are this search's
        share = min(share, ((mark.mistake_at or 1) - 1) / expected)
    elif not (mark.correct or slips or wrong_numbers):
        share = min(share, but_one_row)
    mistakes = mark.mistakes or (() if mark.correct else tuple(slips))
    mark = replace(mark, credit=share, mistakes=mistakes)
    return _with_wrong_numbers(mark, wrong_numbers) if wrong_numbers else mark


def _with_wrong_numbers(mark: Mark, wrong_numbers: list[WrongNumber]) -> Mark:
    said = [_("The order is right.") if mark.correct else mark.reason]
    said += [each.words for each in wrong_numbers[:_NUMBERS_EXPLAINED]]
    if (more := len(wrong_numbers) - _NUMBERS_EXPLAINED) > 0:
        words = ngettext("{count:,} more number is wrong.", "{count:,} more numbers are wrong.", more)
        said.append(words.format(count=more))
    if mark.correct or wrong_numbers[0].expansion < (mark.mistake_at or 0):
        mark = replace(mark, mistake_at=wrong_numbers[0].expansion, step=wrong_numbers[0].step)
    mistakes = (*mark.mistakes, *(kind_title(f"wrong-{each.name}") for each in wrong_numbers))
    return replace(mark, verdict=Verdict.WRONG, reason=" ".join(said), mistakes=mistakes)


def _share_in_order(search: Search, written: Sequence[State]) -> float:
    """The share of the states that are in the right order. It scores a search from both ends."""
    right = [search.trace.states[node] for node in search.trace.taken]
    return SequenceMatcher(None, right, written[: len(right)]).ratio()


def marking_trace(
    puzzle: PuzzleModel, options: Options, steps: int | None, written: Sequence[State]
) -> Work[Mark]:
    found = yield from _comparing(puzzle, options, steps, written)
    step = max(0, found.search.steps - 1) if found.step is None else found.step
    mark = Mark("trace", Verdict.RIGHT, "", puzzle=puzzle, options=options, step=step)
    if found.is_whole:
        words = ngettext(
            "The {count:,} expansion is right.", "All {count:,} expansions are right.", found.expansions
        )
        return replace(mark, reason=words.format(count=found.expansions))
    rest, number = written[found.lines :], found.expansions + 1
    slip = _explanation(puzzle, found.search, found.step, number, rest)
    mark = replace(mark, verdict=Verdict.WRONG, reason=slip, mistake_at=number, is_unfinished=not rest)
    if not rest:
        mark = replace(mark, mistakes=(_("Stopped too soon"),))

    def fits(other: Options) -> Work[bool]:
        # Most other searches differ before the mistake, so trying that part first saves long searches.
        early = yield from _comparing(puzzle, other, steps, written[: found.lines + 1])
        if not early.is_whole and early.lines < min(found.lines + 1, len(written)):
            return False
        return (yield from _comparing(puzzle, other, steps, written)).is_whole

    for switches in _other_conventions(puzzle, options):
        if (yield from fits(replace(options, **switches))):  # type: ignore[arg-type]
            right_if, mistakes = _right_if(puzzle, switches), (_("Followed another convention"),)
            reason = f"{right_if} {slip}"
            return replace(
                mark, verdict=Verdict.CONVENTION, reason=reason, matches=switches, mistakes=mistakes
            )
    for algorithm in options.algorithms_for(puzzle) if rest else ():
        if algorithm != options.algorithm and (yield from fits(replace(options, algorithm=algorithm))):
            words = _("This is the order of {other}, but the search to trace is {asked}.")
            other, asked = (algorithm_title(name, short=True) for name in (algorithm, options.algorithm))
            mistakes = (_("Traced {other} instead").format(other=other),)
            reason = f"{slip} {words.format(other=other, asked=asked)}"
            return replace(mark, reason=reason, mistakes=mistakes, is_other_search=True)
    return mark


def _comparing(
    puzzle: PuzzleModel, options: Options, steps: int | None, written: Sequence[State]
) -> Work[Agreement]:
    search, enough = Search(puzzle, options), len(written) + 1
    yield from search.run(min(steps or enough, enough))
    forms = [_agreement(search, written, left_out, steps) for left_out in _LEFT_OUT]
    return max(forms, key=lambda form: (form.is_whole, form.lines))


def _agreement(search: Search, written: Sequence[State], left_out: set[Fate], steps: int | None) -> Agreement:
    trace, lines, expansions = search.trace, 0, 0
    for step, (node, fate) in enumerate(zip(trace.taken, trace.fates, strict=True)):
        if fate in left_out or (fate == Fate.GOAL and Fate.EXPANDED in trace.fates):
            continue
        if lines == len(written) or written[lines] != trace.states[node]:
            return Agreement(False, lines, expansions, step, search)
        lines += 1
        expansions += fate == Fate.EXPANDED
    if search.was_stopped:  # nothing after the steps that were set is marked
        return Agreement(expansions == steps, lines, expansions, None, search)
    # The goal is not expanded, so it may be written or not.
    if trace.ends and lines < len(written) and written[lines] == trace.states[trace.ends[0]]:
        lines += 1
    is_whole = lines == len(written)
    goal_step = search.steps - 1 if trace.fates[-1] == Fate.GOAL else None
    has_goal = lines > 0 and search.puzzle.is_goal(written[lines - 1])
    return Agreement(is_whole, lines, expansions, None if is_whole or has_goal else goal_step, search)


def _explanation(
    puzzle: PuzzleModel, search: Search, step: int | None, number: int, rest: Sequence[State]
) -> str:
    """Says why expansion `number` is wrong. `rest` is what the student wrote from there on.

    `step` is the search's own step at that point, or None if the search had ended.
    """
    trace = search.trace
    if step is None:
        return _why_it_ended(puzzle, search, number)
    right = puzzle.short_text(trace.states[trace.taken[step]])
    if not rest:
        return _("The trace is right so far, but stops too soon. Next comes {right}.").format(right=right)
    name, rule = puzzle.short_text(rest[0]), _rule_missed(puzzle, Replay(search), step, rest[0])
    words = _("Expansion {number} should be {right}, not {wrong}.")
    if trace.fates[step] != Fate.EXPANDED:
        words = _("The next node to be taken is {right}, not {wrong}.")
    elif re.search(rf"(?<!\w){re.escape(name)}(?!\w)", rule):
        words = _("Expansion {number} should be {right}.")
    return f"{words.format(number=number, right=right, wrong=name)} {rule}"


def _why_it_ended(puzzle: PuzzleModel, search: Search, number: int) -> str:
    trace = search.trace
    if search.was_stopped:
        assert search.result
        return search.result.reason or ""
    if not trace.ends:
        words = _("There is no expansion {number}: the frontier is empty.")
    elif len(trace.ends) > 1:
        words = _("There is no expansion {number}: the two searches have met at {state}.")
    elif trace.stopped_at_child:
        words = _("There is no expansion {number}: the search stops as soon as it generates {state}.")
    else:
        words = _("There is no expansion {number}: the search stops when it takes the goal, {state}.")
    return words.format(number=number, state=trace.ends and puzzle.short_text(trace.states[trace.ends[0]]))


def _rule_missed(puzzle: PuzzleModel, replay: Replay, step: int, state: State) -> str:
    trace, moment, name = replay.trace, replay.end_of(step - 1), puzzle.short_text(state)
    first = trace.iterations[replay.iteration_number(step)].first_step
    if step == first:
        return _("Each iteration begins again at the start.") if step else _("A search begins at the start.")
    nodes = [node for node in replay.nodes(moment) if trace.states[node] == state]
    if waiting := [node for node in nodes if replay.is_waiting(moment, node)]:
        pick = min(waiting, key=replay.priority) if replay.search.method.frontier.key_name else waiting[-1]
        return why_wrong(replay, moment, pick, lambda node: puzzle.short_text(trace.states[node])) or ""
    fates = {trace.fates[each] for each in range(first, step) if trace.states[trace.taken[each]] == state}
    if Fate.EXPANDED in fates:
        return _("{state} has been expanded already, and is not on the frontier now.").format(state=name)
    if Fate.CUT_OFF in fates:
        return _("{state} is cut off by the limit, so it is not expanded.").format(state=name)
    for earlier in range(step - 1, max(first, step - _STEPS_RECALLED) - 1, -1):
        for child in replay.children(earlier):
            if child.attempt.objection and child.attempt.state == state:
                return _("The move to {state} breaks a rule. {rule}").format(
                    state=name, rule=child.attempt.objection
                )
    return _("{state} is not on the frontier: no expansion so far has added it.").format(state=name)


def _other_conventions(puzzle: PuzzleModel, options: Options) -> Iterator[dict[str, str]]:
    """Each different way to set this algorithm's switches, with the fewest changes first."""
    yield from map(dict, _other_switches(options))
    # A preset may also turn the compass, which no switch does.
    yield from (
        {"preset": name} for name in PRESETS if PRESETS[name].compass != PRESETS[options.preset].compass
    )
    if METHODS[options.algorithm].informed:
        in_force = options.heuristic or next(iter(puzzle.heuristics()))
        yield from ({"heuristic": name} for name in puzzle.heuristics() if name not in (in_force, "zero"))


@lru_cache(1)  # a class shares one set of options
def _other_switches(options: Options) -> list[dict[str, str]]:
    found = []
    method = METHODS[options.algorithm]
    switches = [switch for switch in _CLAUSES if switch in method.switches]
    seen = [options.conventions()]
    for count in range(1, len(switches) + 1):
        for chosen in combinations(switches, count):
            for values in product(*(_CLAUSES[switch] for switch in chosen)):
                changes = dict(zip(chosen, values, strict=True))
                if (settings := replace(options, **changes).conventions()) not in seen:  # type: ignore[arg-type]
                    seen.append(settings)
                    found.append(changes)
    return found


def _right_if(puzzle: PuzzleModel, switches: dict[str, str]) -> str:
    if name := switches.get("preset"):
        return _("Right under the conventions of {course}.").format(course=_(PRESETS[name].title))
    if name := switches.get("heuristic"):
        return _("Right with another heuristic: {title}.").format(title=puzzle.heuristics()[name].title)
    clauses = [_(_CLAUSES[switch][value]) for switch, value in switches.items()]
    return _("Right if {conditions}.").format(conditions=listed(clauses))
