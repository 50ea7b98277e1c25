"""Hints in three steps (what to aim for, which piece, the move), and the coach's mark for each move."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from statewalk.game.advisor import Advice, Advisor
from statewalk.game.game import Game
from statewalk.search.puzzle import State
from statewalk.search.result import Path
from statewalk.search.statemap import Distance
from statewalk.support.exact import Cost
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work

HINT_SECONDS = 1.0
_LOOK_BACK = 30  # moves; a hint never suggests undoing more

Mark = Literal["closer", "level", "further"]


class HintLevel(IntEnum):
    NUDGE = 1
    PIECE = 2
    MOVE = 3


class Hint(NamedTuple):
    text: str
    move: str | None = None  # for the scene to point at
    shows_move: bool = False
    is_help: bool = True  # False if it tells nothing, so that it costs no star


def hinting(game: Game, advisor: Advisor, depth: HintLevel) -> Work[Hint]:
    puzzle, played = game.puzzle, game.played()
    state = played.end
    advice = advisor.known(state) or (yield from advisor.advising(state, HINT_SECONDS))
    if depth == HintLevel.NUDGE and _insight_applies(game, advisor, advice):
        return Hint(_("Hint: {hint}").format(hint=puzzle.insight))
    if advice.is_dead_end:
        return Hint((yield from _how_far_back(advisor, played.states)))
    if advice.distance is None:
        words = _("No solution is known from here. {reason}")
        return Hint(words.format(reason=advice.reason), is_help=False)
    if advice.move is None:
        return Hint(_("This is the goal already."), is_help=False)
    words = _("Hint: {hint}") if advice.is_exact else _("By the best known solution: {hint}")
    if depth == HintLevel.NUDGE:
        return Hint(words.format(hint=_earlier_was_nearer(advisor, played, advice) or _aim(advisor, state)))
    text = (puzzle.hint_piece if depth == HintLevel.PIECE else puzzle.describe)(state, advice.move)
    return Hint(words.format(hint=text), advice.move, depth == HintLevel.MOVE)


def _insight_applies(game: Game, advisor: Advisor, here: Advice) -> bool:
    """The puzzle's insight is the hint at the start, and a game's first hint until it is half solved."""
    puzzle = game.puzzle
    if not puzzle.insight or game.is_solved or (game.hints and game.state != puzzle.start):
        return False
    whole = advisor.known(puzzle.start)
    if here.distance and whole and whole.distance:
        return 2 * here.distance.cost >= whole.distance.cost
    return not here.is_dead_end or puzzle.why_unsolvable() is not None


def _earlier_was_nearer(advisor: Advisor, played: Path, here: Advice) -> str:
    """Says so if a recent position was certainly nearer the goal."""
    if not (here.is_exact and here.distance):
        return ""
    least, back = here.distance.cost, 0
    for ago in range(1, min(played.length, _LOOK_BACK) + 1):
        then = advisor.known(played.states[played.length - ago])
        if then and then.distance and then.distance.cost < least:
            least, back = then.distance.cost, ago
    words = ngettext(
        "You were nearer the goal {count:,} move ago.", "You were nearer the goal {count:,} moves ago.", back
    )
    return words.format(count=back) if back else ""


def _aim(advisor: Advisor, state: State) -> str:
    puzzle, way = advisor.puzzle, advisor.solution_from(state)
    if way.length > 2 and (nudge := puzzle.nudge(way)):
        return nudge
    effort = puzzle.effort_text(way.cost, way.length)
    return _("Nearly there: the goal is {effort} away.").format(effort=effort)


def _how_far_back(advisor: Advisor, states: Sequence[State]) -> Work[str]:
    # Once the goal is out of reach it stays so, which lets us bisect for the last good position.
    good, bad = -1, len(states) - 1
    while bad - good > 1:
        middle = (good + bad) // 2
        advice = yield from advisor.advising(states[middle], HINT_SECONDS)
        good, bad = (good, middle) if advice.is_dead_end else (middle, bad)
    if good < 0:
        return advisor.puzzle.why_unsolvable() or _(
            "The goal could not be reached even from where this game began."
        )
    back = len(states) - 1 - good
    return ngettext(
        "The goal cannot be reached from here. Undo {count} move.",
        "The goal cannot be reached from here. Undo {count} moves.",
        back,
    ).format(count=back)


def mark(before: Distance, after: Distance | None, cost: Cost) -> Mark:
    """A move is marked closer only if it is on a best solution."""
    if after is None or after.cost > before.cost:
        return "further"
    return "closer" if after < before and after.cost + cost == before.cost else "level"


def mark_text(verdict: Mark) -> str:
    return {"closer": _("▼ closer"), "level": _("● level"), "further": _("▲ further")}[verdict]


def coaching(advisor: Advisor, state: State) -> Work[dict[str, Mark]]:
    """A mark for each legal move; none at all unless every distance is exact."""
    here = yield from advisor.advising(state, HINT_SECONDS)
    if here.distance is None or not here.is_exact:
        return {}
    marks = {}
    for move, child, cost in advisor.puzzle.successors(state):
        there: Advice = yield from advisor.advising(child, HINT_SECONDS)
        if not there.is_exact:
            return {}
        marks[move] = mark(here.distance, there.distance, cost)
    return marks
