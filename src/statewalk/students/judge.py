"""Judges a learner's path, order of visits or both, and names the bug in words for a beginner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from statewalk.puzzles.families import learners_of
from statewalk.puzzles.model import PuzzleModel, moves_text
from statewalk.search.methods import METHODS, algorithm_title
from statewalk.search.options import Options, check_choice
from statewalk.search.puzzle import State
from statewalk.search.result import Path, Result
from statewalk.search.run import Search
from statewalk.search.solutions import BestSolutions
from statewalk.students.orders import ROOT, OrderMatch, Visits
from statewalk.support.errors import IllegalMove, StatewalkError
from statewalk.support.exact import Cost
from statewalk.support.i18n import _, listed, ngettext
from statewalk.support.text import excerpt
from statewalk.support.work import Pacer, Progress, Work

Fault = Literal[
    "illegal-move", "unfinished", "not-shortest", "wrong-order", "missing-move", "repeats", "error", "timeout"
]
OFF_THE_BOARD = "off the board"  # stands for a direction in which no tile can slide

QUICK_SOLVE = Options(seconds=2, limit=200_000)  # so that a hard puzzle does not hold up a verdict
_LOOP_VISITS = 3  # a path that comes to one state so often, and never to the goal, is going round in a loop
_KEYS = ("correct", "reason", "fault", "mistake_at", "cost", "optimal", "expanded", "behaves_like", "reading")


class NotAState(NamedTuple):
    """Stands in a list for something that is written like a state, such as 4 litres in a 3-litre jug."""

    text: str


class Stop(NamedTuple):
    """Why a program did not run to its end."""

    fault: Literal["error", "timeout"]
    reason: str
    may_be_loop: bool = False  # it ran out of time, memory or stack


class Answer(NamedTuple):
    """What a learner's solver gave. A path is either `states` or `moves`."""

    states: Sequence[State] | None = None  # the start may be left out
    moves: Sequence[str] | None = None
    order: Sequence[State] | None = None  # of its visits; the goal may be left out
    says_no_solution: bool = False
    stop: Stop | None = None
    reading: str = ""  # how the text or the file was understood
    seen_name: str = ""  # of the variable in which the program seems to keep the states that it has seen


@dataclass(frozen=True)
class Judgement:
    """The first attributes, and `correct`, are the keys of `statewalk check-search --json`."""

    reason: str = ""
    fault: Fault | None = None
    mistake_at: int | None = None  # from 1
    cost: Cost | None = None
    optimal: bool | None = None  # None too where the best solution is out of reach
    expanded: int | None = None
    behaves_like: tuple[str, ...] = ()
    reading: str = ""

    mistake_in: Literal["path", "order"] | None = None  # which of them `mistake_at` counts
    path: Path | None = field(default=None, repr=False)  # as far as it is legal
    refused_move: str | None = None  # the illegal move that follows `path`, if the puzzle has a name for it
    order: Sequence[State] = field(default=(), repr=False)  # as far as each visit has a parent
    parents: Sequence[int] = field(default=(), repr=False)  # for each of those, its parent's place in `order`

    @property
    def correct(self) -> bool:
        return self.fault is None

    def as_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _KEYS} | {"behaves_like": list(self.behaves_like)}


class Judge:
    """Judges answers to one puzzle. With no `algorithm`, any sound path or search is correct."""

    def __init__(self, puzzle: PuzzleModel, algorithm: str | None = None) -> None:
        if algorithm is not None:
            check_choice("algorithm", algorithm, tuple(METHODS))
            if obstacle := METHODS[algorithm].obstacle(puzzle):
                raise StatewalkError(obstacle)
        self.puzzle, self.algorithm = puzzle, algorithm
        self._learners = learners_of(puzzle)
        self._solved: dict[bool, Result] = {}

    def judging(self, answer: Answer) -> Work[Judgement]:
        has_path = answer.states is not None or answer.moves is not None
        of_path = (yield from self._judging_path(answer)) if has_path else Judgement()
        of_order = Judgement() if answer.order is None else (yield from self._judging_order(answer, of_path))
        parts = [of_order, of_path]
        if answer.stop:
            parts = [self._why_stopped(answer.stop, of_order)]
        elif not has_path and of_order.fault != "missing-move":
            parts.append((yield from self._judging_no_path(answer, of_order)))
        faulty = sorted((part for part in parts if part.fault), key=lambda part: part.fault != "illegal-move")
        first = (faulty or parts)[0]
        if first.fault == "illegal-move":
            faulty = [first]  # the rest follows from it
            if first.refused_move:
                of_path = replace(of_path, path=first.path, refused_move=first.refused_move)
        said = [part.reason for part in faulty or parts]
        if any(part.fault == "repeats" for part in faulty):
            said.append(_advice_on_repeats(answer.seen_name))
        return replace(
            of_path,
            reason=" ".join(filter(None, said)),
            fault=first.fault,
            mistake_at=first.mistake_at,
            mistake_in=first.mistake_in,
            expanded=of_order.expanded,
            behaves_like=of_order.behaves_like,
            order=of_order.order,
            parents=of_order.parents,
            reading=answer.reading,
        )

    def _solving(self, fewest_moves: bool = False) -> Work[Result]:
        puzzle, by_length = self.puzzle, fewest_moves and not self.puzzle.unit_costs
        if by_length not in self._solved:
            if reason := puzzle.why_unsolvable():
                return Result(puzzle, "auto", "unsolvable", reason=reason)
            if by_length:
                work = Search(puzzle, replace(QUICK_SOLVE, algorithm="bfs"), for_replay=False).run()
            else:
                work = puzzle.fast_solving(QUICK_SOLVE) or BestSolutions(puzzle, QUICK_SOLVE).find()
            self._solved[by_length] = yield from work
        return self._solved[by_length]

    # Paths

    def _judging_path(self, answer: Answer) -> Work[Judgement]:
        puzzle = self.puzzle
        path, problem, move = yield from replaying(puzzle, answer.states, answer.moves)
        if problem:
            said = [problem, self._likely_bug(answer)]
            wrong = Judgement(" ".join(filter(None, said)), "illegal-move", path.length + 1)
            return replace(wrong, mistake_in="path", path=path, refused_move=move)
        if not puzzle.is_goal(path.end):
            if Counter(path.states).most_common(1)[0][1] >= _LOOP_VISITS:
                repeats = self._repeats(path.states)
                return replace(repeats, mistake_at=_first_repeat(path.states), mistake_in="path", path=path)
            return Judgement(stops_short(puzzle, path), "unfinished", path=path)
        best = yield from self._solving()
        is_beaten = best.path is not None and best.path.cost < path.cost
        optimal = False if is_beaten else True if best.optimal else None
        reason = f"{reaches_goal(puzzle, path)} {compared_with_best(puzzle, path, best)}".strip()
        judged = Judgement(reason, cost=path.cost, optimal=optimal, path=path)
        too_long = yield from self._explaining_length(path)
        return replace(judged, reason=too_long, fault="not-shortest") if too_long else judged

    def _explaining_length(self, path: Path) -> Work[str]:
        """Why the algorithm that was meant would not have found this path. Empty if it might."""
        finds = METHODS[self.algorithm].finds if self.algorithm else "any"
        best = None if finds == "any" else (yield from self._solving(finds == "shortest")).path
        if best is None or (path.length <= best.length if finds == "shortest" else path.cost <= best.cost):
            return ""
        if finds == "shortest" or self.puzzle.unit_costs:
            words = _("It reaches the goal in {moves}; {algorithm} should find {best:,}.")
            return words.format(moves=moves_text(path.length), algorithm=self._meant(), best=best.length)
        words = _("Its way to the goal costs {cost}; {algorithm} should find one that costs {best}.")
        cost, least = map(self.puzzle.cost_text, (path.cost, best.cost))
        return words.format(cost=cost, algorithm=self._meant(), best=least)

    def _likely_bug(self, answer: Answer) -> str:
        states = [state for state in (answer.states or ())[:1000] if not isinstance(state, NotAState)]
        refused = [
            (state, attempt.move)
            for state, after in pairwise([self.puzzle.start, *states])
            for attempt in self.puzzle.attempts(state)
            if attempt.objection and attempt.state == after
        ]
        if not refused and answer.order and states[:-1] == list(answer.order[: len(states) - 1]) != []:
            return _("This is the order of its visits. For a path, follow the parents back from the goal.")
        return self._learners.likely_bug(refused)

    def _judging_no_path(self, answer: Answer, of_order: Judgement) -> Work[Judgement]:
        if not answer.says_no_solution:
            return Judgement() if answer.order else Judgement(_("No move has been made."), "unfinished")
        best = yield from self._solving()
        if best.outcome == "unsolvable":
            return Judgement(_("It is right that there is no solution."))
        if answer.order and of_order.correct:
            words = _("It comes to the goal, but gives no path. Check its goal test, and what it returns.")
            return Judgement(words, "unfinished") if best.path or self._sees_goal(answer) else Judgement()
        return Judgement(_("It finds no solution, but there is one."), "unfinished")

    def _sees_goal(self, answer: Answer) -> bool:
        return any(map(self.puzzle.is_goal, answer.order or ()))

    # Orders of visits

    def _judging_order(self, answer: Answer, of_path: Judgement) -> Work[Judgement]:
        order = answer.order or ()
        visits = Visits(self.puzzle, order)
        parents = yield from visits.linking()
        fits: dict[str, OrderMatch] = {}
        for name in self._algorithms_to_try(visits, is_linked=len(parents) == len(order)):
            fits[name] = yield from visits.fitting(name)
        like = tuple(name for name, fit in fits.items() if fit.is_whole and order)
        shown = self.algorithm if self.algorithm in like or not like else like[0]
        if shown in fits:
            parents[: len(fits[shown].parents)] = fits[shown].parents
        if len(parents) < len(order):
            judged = self._unreachable(order, parents)
            is_gap = not (judged.refused_move or any(isinstance(state, NotAState) for state in order))
            if is_gap and self._mostly_repeats(order):  # a terminal keeps only the last lines of a loop
                judged = replace(self._repeats(order), mistake_at=None, mistake_in=None)
        elif answer.stop and order and "NoneType" in answer.stop.reason:
            # Its search may have returned None, and the program then used that as a path.
            gave_up = answer._replace(says_no_solution=True)
            judged = yield from self._judging_linked(gave_up, visits, like, of_path)
            judged = judged if judged.fault == "missing-move" else Judgement()
        elif answer.stop:
            judged = Judgement()
        else:
            judged = yield from self._judging_linked(answer, visits, like, of_path)
        expanded = len(order)
        return replace(
            judged, expanded=expanded, behaves_like=like, order=order[: len(parents)], parents=parents
        )

    def _algorithms_to_try(self, visits: Visits, is_linked: bool) -> list[str]:
        """It leaves out those that would fit only by saying nothing, unless one of them is meant."""
        names = {self.algorithm} if self.algorithm == "bidirectional" else set()
        if is_linked:
            names |= {self.algorithm or "bfs", "bfs", "dfs", "ucs", "astar"}
            names |= set() if visits.h_tells_nothing() else {"greedy"}
            names |= {"iddfs", "idastar"} if visits.counts[self.puzzle.start] > 1 else set()
        return [name for name in METHODS if name in names]

    def _unreachable(self, order: Sequence[State], parents: Sequence[int]) -> Judgement:
        puzzle, index = self.puzzle, len(parents)
        state, path, move = order[index], None, None
        refused = [
            (earlier, attempt)
            for earlier in order[max(0, index - 1000) : index]
            for attempt in puzzle.attempts(earlier)
            if attempt.objection and attempt.state == state
        ]
        if refused:
            earlier, attempt = refused[-1]
            path, move = _path_to_last(puzzle, order[: order.index(earlier) + 1], parents), attempt.move
            why = f"{attempt.objection} {self._learners.likely_bug([(earlier, attempt.move)])}".strip()
        elif isinstance(state, NotAState):
            why = _("That is not a state of this puzzle.")
        else:
            why = _("No move leads there from a state that was visited before it.")
        words = _("Visit {number:,} is to {state}. {reason}")
        reason = words.format(number=index + 1, state=_text(puzzle, state), reason=why)
        if index == 0:
            reason = _("A search begins at the start.")
        return Judgement(reason, "illegal-move", index + 1, mistake_in="order", path=path, refused_move=move)

    def _judging_linked(
        self, answer: Answer, visits: Visits, like: tuple[str, ...], of_path: Judgement
    ) -> Work[Judgement]:
        """Judges an order in which every visit is to a child of an earlier one."""
        order, meant, path = visits.order, self.algorithm, of_path.path
        if not order:
            if path and path.length:
                return Judgement(
                    _("It never asks for a state’s successors, so it does no search."), "wrong-order"
                )
            return Judgement()
        if meant and meant not in like:
            return (yield from self._explaining_order(visits, meant, like, answer.says_no_solution))
        if not like and visits.has_repeats and visits.first_needless_repeat() is not None:
            return self._repeats(order)
        if path and of_path.cost is not None and meant != "bidirectional":
            unvisited = [state for state in path.states[:-1] if state not in visits.counts]
            if unvisited:
                words = _("Its path goes through {state}, which its search never visited.")
                return Judgement(words.format(state=self.puzzle.short_text(unvisited[0])), "wrong-order")
        if path is None and (fault := (yield from self._judging_end(answer, visits, like))):
            return fault
        count = len(order)
        if meant or like:
            words = ngettext(
                "This is a correct {algorithm}, of {count:,} visit.",
                "This is a correct {algorithm}, of {count:,} visits.",
                count,
            )
            return Judgement(words.format(algorithm=_title(meant or like[0]), count=count))
        return Judgement(_("This is a sound search, though not in the order of a textbook’s algorithm."))

    def _judging_end(self, answer: Answer, visits: Visits, like: tuple[str, ...]) -> Work[Judgement | None]:
        """With no path to show for it, a search must come to a goal or run out of states."""
        puzzle, order, meant = self.puzzle, visits.order, self.algorithm
        children = {child for state in visits.counts for _move, child, _cost in visits.successors(state)}
        next_up = [child for _move, child, _cost in visits.successors(order[-1])]
        for name in [meant] if meant else like:
            fit = yield from visits.fitting(name)
            if name == "bidirectional" and not fit.due:
                return None
            if puzzle.is_goal(order[-1]) and meant and METHODS[name].finds == "cheapest":
                path = _path_to_last(puzzle, order, fit.parents)
                too_long = "" if METHODS[name].iterative else (yield from self._explaining_length(path))
                return Judgement(too_long, "not-shortest") if too_long else None
            next_up += [node.state for node in fit.due]
        if any(map(puzzle.is_goal, [*visits.counts, *(next_up if like else children)])):
            return None
        if children <= visits.counts.keys():
            return None
        if len(order) == 1 and answer.says_no_solution:  # as the starter file does
            words = _("It expands the start, and nothing more. Add each new child to the frontier.")
            return Judgement(words, "unfinished")
        if self._mostly_repeats(order) and set(order[: len(order) // 2]) == set(order):
            return self._repeats(order)
        for name in [meant] if meant else ["bfs", "dfs"]:
            missing = yield from visits.finding_left_out(name, must_exhaust=True)
            # The children of its last few visits may only have been waiting when it stopped.
            is_early = [node.parent < len(order) - 3 for node in missing]
            is_overtaken = name == "bfs" and "bfs" not in like and any(is_early)
            if missing and (answer.says_no_solution or all(is_early) or is_overtaken):
                said = [self._learners.never_made(order[node.parent], node.move) for node in missing]
                return Judgement(" ".join([*said, _("So it runs out of states too soon.")]), "missing-move")
        words = _("The search stops at {state} without finding the goal, though states are still waiting.")
        return Judgement(words.format(state=puzzle.short_text(order[-1])), "unfinished")

    def _explaining_order(
        self, visits: Visits, meant: str, like: tuple[str, ...], gave_up: bool
    ) -> Work[Judgement]:
        puzzle, order = self.puzzle, visits.order
        fit = yield from visits.fitting(meant)
        index = len(fit.parents)
        wrong = Judgement("", "wrong-order", index + 1, mistake_in="order")
        # An informed search with many ties fits all sorts of orders, so it explains less than a missing move.
        if gave_up or all(METHODS[name].informed for name in like):
            if missing := (yield from visits.finding_left_out(meant, must_exhaust=gave_up)):
                said = [self._learners.never_made(order[node.parent], node.move) for node in missing]
                words = _("So the search misses {state}. Check the code that makes a state’s successors.")
                said.append(words.format(state=puzzle.short_text(missing[0].state)))
                return replace(wrong, reason=" ".join(said), fault="missing-move")
            is_loop = visits.has_repeats and not METHODS[meant].bounded
            if is_loop and (visits.first_needless_repeat() is not None or order[index] in order[:index]):
                return self._repeats(order)
        said = [_other_algorithm(meant, like[0])] if like else []
        state = puzzle.short_text(order[index])
        if fit.due:
            words = _("Visit {number:,} is to {state}, but {algorithm} would take {due} first.")
        else:
            words = _("Visit {number:,} is to {state}, which {algorithm} would not take then.")
        due = puzzle.short_text(fit.due[0].state) if fit.due else ""
        said.append(words.format(number=index + 1, state=state, algorithm=self._meant(), due=due))
        if METHODS[meant].informed:
            names = listed(list(visits.heuristics()))
            said.append(_("It was checked with the puzzle’s own h: {names}.").format(names=names))
        return replace(wrong, reason=" ".join(said))

    def _repeats(self, order: Sequence[State]) -> Judgement:
        ((state, count),) = Counter(order).most_common(1)
        words = _("{state} is visited {count:,} times.")
        reason = words.format(state=self.puzzle.short_text(state), count=count)
        return Judgement(reason, "repeats", _first_repeat(order) + 1, mistake_in="order")

    def _mostly_repeats(self, order: Sequence[State]) -> bool:
        may_repeat = self.algorithm is not None and METHODS[self.algorithm].bounded
        return not may_repeat and len(order) > _LOOP_VISITS * len(set(order))

    def _why_stopped(self, stop: Stop, of_order: Judgement) -> Judgement:
        if of_order.fault == "repeats":
            return of_order
        if of_order.fault:  # it came first, and may well be the cause
            return replace(of_order, reason=f"{of_order.reason} {stop.reason}")
        order = of_order.order
        is_deepening = any(METHODS[name].iterative for name in of_order.behaves_like)
        is_deepening &= self.algorithm is None or METHODS[self.algorithm].iterative
        is_deepening &= len(set(order[: len(order) // 20])) < len(set(order))  # it still finds new states
        if stop.may_be_loop and len(order) > 2 * len(set(order)) and not is_deepening:
            return self._repeats(order)
        return Judgement(stop.reason, stop.fault)

    def _meant(self) -> str:
        return _title(self.algorithm or "")


class ReplayedPath(NamedTuple):
    path: Path  # as far as it is legal
    problem: str = ""  # why the next move is not
    move: str | None = None  # that move, if the puzzle has a name for it


def replaying(
    puzzle: PuzzleModel, states: Sequence[State] | None, moves: Sequence[str] | None
) -> Work[ReplayedPath]:
    """Follows a path that is given as states or as moves. The states may leave out the start."""
    steps = (moves or ()) if states is None else states[1:] if [*states[:1]] == [puzzle.start] else states
    visited, made, problem, move, pacer = [puzzle.start], list[str](), "", None, Pacer()
    totals: list[Cost] = [0]
    try:
        for step in steps:
            move = None
            move = step if states is None else _move_between(puzzle, visited[-1], step)
            if move == OFF_THE_BOARD:
                move = None
                raise IllegalMove(_("The gap is at the edge, and cannot go that way."))
            state, cost = puzzle.step(visited[-1], move)
            visited.append(state)
            made.append(move)
            totals.append(totals[-1] + cost)
            if pacer.is_due():
                yield Progress(_("Replaying"), len(made))
    except IllegalMove as error:
        problem = _("Move {number} is not allowed. {reason}").format(number=len(made) + 1, reason=error)
    return ReplayedPath(Path(tuple(visited), tuple(made), tuple(totals)), problem, move if problem else None)


def reaches_goal(puzzle: PuzzleModel, path: Path) -> str:
    return _("It reaches the goal: {effort}.").format(effort=puzzle.effort_text(path.cost, path.length))


def compared_with_best(puzzle: PuzzleModel, path: Path, best: Result) -> str:
    """A sentence on how good a solution is. Empty if none better is known, but one may exist."""
    if best.path is None or path.cost <= best.path.cost:
        return _("That is the best possible.") if best.optimal else ""
    words = _("The best is {effort}.") if best.optimal else _("It can be done with {effort}.")
    return words.format(effort=puzzle.effort_text(best.path.cost, best.path.length))


def stops_short(puzzle: PuzzleModel, path: Path) -> str:
    if not path.length:
        return _("No move has been made.")
    words = _("The moves are legal, but after {effort} they stop at {state}, which is not the goal.")
    return words.format(effort=puzzle.effort_text(path.cost, path.length), state=puzzle.short_text(path.end))


def _move_between(puzzle: PuzzleModel, here: State, there: State) -> str:
    ways = [way for way in puzzle.attempts(here) if way.state == there]
    if isinstance(there, NotAState):
        raise IllegalMove(_("{value} is not a state of this puzzle.").format(value=excerpt(there.text)))
    if not ways:
        words = _("No move leads from {here} to {there}.")
        raise IllegalMove(words.format(here=puzzle.short_text(here), there=puzzle.short_text(there)))
    return min(ways, key=lambda way: (bool(way.objection), way.cost)).move


def _path_to_last(puzzle: PuzzleModel, order: Sequence[State], parents: Sequence[int]) -> Path:
    lineage = [len(order) - 1]
    while parents[lineage[-1]] != ROOT:
        lineage.append(parents[lineage[-1]])
    return Path.through(puzzle, [order[index] for index in reversed(lineage)])


def _first_repeat(states: Sequence[State]) -> int:
    first: dict[State, int] = {}
    return next(index for index, state in enumerate(states) if first.setdefault(state, index) != index)


def _advice_on_repeats(seen_name: str) -> str:
    if not seen_name:
        return _("Keep a set of the states that you have seen, and skip a state that is in it.")
    words = _(
        "Check that each state is added to “{name}”, and looked for there in the same form. "
        "A class of your own needs __eq__ and __hash__."
    )
    return words.format(name=seen_name)


def _text(puzzle: PuzzleModel, state: State) -> str:
    return excerpt(state.text) if isinstance(state, NotAState) else puzzle.short_text(state)


def _title(algorithm: str) -> str:
    """As it is written within a sentence."""
    title = algorithm_title(algorithm)
    return title if "*" in title else title[:1].lower() + title[1:]


def _other_algorithm(meant: str, found: str) -> str:
    if (meant, found) == ("bfs", "dfs"):
        return _(
            "This takes the newest state first, so it is depth-first. "
            "In Python, pop() takes the last item and pop(0) the first."
        )
    if (meant, found) == ("dfs", "bfs"):
        return _(
            "This takes the oldest state first, so it is breadth-first. "
            "In Python, pop(0) takes the first item and pop() the last."
        )
    other, asked = (algorithm_title(name, short=True) for name in (found, meant))
    return _("This is the order of {other}, and not of {asked}.").format(other=other, asked=asked)
