"""Marks a solution: a saved game, a list of moves, or the states along a path."""

from collections.abc import Sequence
from dataclasses import replace

from statewalk.classroom.marking.marks import Kind, Mark, Verdict
from statewalk.game.saves import SavedGame
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.search.result import Path, Result
from statewalk.solvers.solve import solving
from statewalk.students.judge import (
    QUICK_SOLVE,
    ReplayedPath,
    compared_with_best,
    reaches_goal,
    replaying,
    stops_short,
)
from statewalk.students.printed.sheet import MOST_MOVES, too_many_moves
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work

_MOST_FOR_A_PART = 0.5  # of the score, for moves that are not a whole solution


def marking_moves(kind: Kind, puzzle: PuzzleModel, moves: Sequence[str]) -> Work[Mark]:
    return _mark_for(kind, puzzle, (yield from replaying(puzzle, None, moves)))


def marking_path(puzzle: PuzzleModel, states: Sequence[State]) -> Work[Mark]:
    """Marks the states along a path. The start may be left out."""
    return _mark_for("moves", puzzle, (yield from replaying(puzzle, states, None)))


def _mark_for(kind: Kind, puzzle: PuzzleModel, replayed: ReplayedPath) -> Mark:
    path, problem = replayed.path, replayed.problem
    mark = Mark(kind, Verdict.WRONG, problem, puzzle=puzzle, path=path)
    to_goal = next((count for count, state in enumerate(path.states) if puzzle.is_goal(state)), None)
    if to_goal is None and problem:
        return replace(mark, mistake_at=path.length + 1, mistakes=(_("Made a move that is not allowed"),))
    if to_goal is None:
        reason = stops_short(puzzle, path)
        return replace(mark, reason=reason, is_unfinished=True, mistakes=(_("Stopped too soon"),))
    if problem or to_goal < path.length:
        reason = _("Move {number} is one too many: the goal has already been reached.").format(
            number=to_goal + 1
        )
        mistakes = (_("Went on past the goal"),)
        return replace(
            mark, reason=reason, mistake_at=to_goal + 1, mistakes=mistakes, path=path.first(to_goal)
        )
    return replace(mark, verdict=Verdict.RIGHT, reason=reaches_goal(puzzle, path))


def marking_game(puzzle: PuzzleModel, saved: SavedGame) -> Work[Mark]:
    """Replays the moves, and trusts nothing else in the file. Undone moves count if they reach the goal."""
    if len(saved.moves) > MOST_MOVES:
        raise too_many_moves()
    if saved.origin + saved.undone > len(saved.moves):
        raise StatewalkError(_("The saved position lies outside the saved moves."))
    mark = yield from marking_moves("game", puzzle, saved.moves)
    if saved.undone and not mark.correct:
        mark = yield from marking_moves("game", puzzle, saved.moves[: -saved.undone])
    if mark.correct and saved.origin:
        words = ngettext(
            "The game was begun {count:,} move in, with “Play from here”. Play it from the start.",
            "The game was begun {count:,} moves in, with “Play from here”. Play it from the start.",
            saved.origin,
        )
        return replace(mark, verdict=Verdict.WRONG, reason=words.format(count=saved.origin))
    return mark


def help_taken(saved: SavedGame) -> list[str]:
    hints = ngettext("{count:,} hint was taken.", "{count:,} hints were taken.", saved.hints)
    said = [
        (saved.hints, hints.format(count=saved.hints)),
        (saved.watched, _("A solution was watched.")),
        (saved.coached, _("The coach was on.")),
    ]
    return [sentence for happened, sentence in said if happened]


class ComparisonWithBest:
    """Compares solutions with the best one, which it finds once for each puzzle."""

    def __init__(self, wants_best: bool) -> None:
        self._wants_best = wants_best
        self._best: dict[PuzzleModel, Result] = {}

    def comparing(self, mark: Mark) -> Work[Mark]:
        puzzle, path = mark.puzzle, mark.path
        if not (puzzle and path and (mark.correct or (mark.mistakes and path.moves))):
            return mark
        if puzzle not in self._best:
            self._best[puzzle] = yield from solving(puzzle, QUICK_SOLVE)
        best = self._best[puzzle]
        if not mark.correct:
            return replace(
                mark, credit=_MOST_FOR_A_PART * (yield from _share_of_the_way(puzzle, path, best.path))
            )
        said = [mark.reason, compared_with_best(puzzle, path, best) or _("The best is not known.")]
        if best.path is None or path.cost <= best.path.cost:
            return replace(mark, reason=" ".join(said))
        detour = (yield from _first_detour(puzzle, path, best.path)) if best.optimal else None
        if detour:
            words = _("Move {number} is the first to lose ground. This was better: {move}")
            said.append(
                words.format(number=detour[0] + 1, move=puzzle.describe(path.states[detour[0]], detour[1]))
            )
        mark = replace(mark, reason=" ".join(said))
        if self._wants_best and detour:
            mark = replace(mark, mistake_at=detour[0] + 1, path=path.first(detour[0]))
        if not self._wants_best:
            return mark
        credit = _MOST_FOR_A_PART + (1 - _MOST_FOR_A_PART) * best.path.cost / path.cost
        return replace(mark, verdict=Verdict.WRONG, credit=credit, mistakes=(_("Not the best solution"),))


def _share_of_the_way(puzzle: PuzzleModel, path: Path, best: Path | None) -> Work[float]:
    """How much nearer to the goal the legal moves end than they began, from 0 to 1."""
    rest = yield from solving(puzzle.starting_at(path.end), QUICK_SOLVE)
    return max(0, 1 - rest.path.cost / best.cost) if rest.path and best and best.cost else 0


def _first_detour(puzzle: PuzzleModel, path: Path, best: Path) -> Work[tuple[int, str] | None]:
    """Returns how many moves lie on a best path, and the best move after them.

    A path that has left every best path never rejoins one, so a binary search finds the place.
    """
    good, onward = 0, best
    bad = next(count for count, spent in enumerate(path.totals) if spent > best.cost)
    while bad - good > 1:
        middle = (good + bad) // 2
        rest = yield from solving(puzzle.starting_at(path.states[middle]), QUICK_SOLVE)
        if rest.path and path.totals[middle] + rest.path.cost <= best.cost:
            good, onward = middle, rest.path
        elif rest.optimal or rest.outcome == "unsolvable":
            bad = middle
        else:
            return None
    return good, onward.moves[0]
