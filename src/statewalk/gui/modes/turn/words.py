"""What Your turn says: the next thing to do, the rules, and how an attempt went."""

from statewalk.classroom.conventions import conventions
from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.exercise import Exercise
from statewalk.classroom.exercise.slips import kind_title
from statewalk.classroom.exercise.tree import LearnersTree
from statewalk.search.frontier_kinds import QUEUE
from statewalk.search.methods import algorithm_title
from statewalk.search.narration import number_text
from statewalk.search.ordering import weighted_text
from statewalk.support.i18n import _

_EXPANSIONS_WITH_INSTRUCTIONS = 2
_MOST_ROWS_OF_H = 3


def prompt(attempt: ExerciseAttempt, how_to_move: str) -> str:
    if attempt.phase == "take":
        return f"{attempt.remark} {_taking(attempt)}".strip()
    if attempt.phase == "children":
        is_new_to_it = attempt.tree.search.expanded < _EXPANSIONS_WITH_INSTRUCTIONS
        return f"{attempt.remark} {_expanding(attempt, how_to_move * is_new_to_it)}".strip()
    if attempt.phase == "numbers":
        questions = {
            "g": _("What is this child’s g, the cost of its path from the start?"),
            "h": _("What is this child’s h, the estimate of the cost still to go?"),
            "f": _("What is this child’s f? It is {sum}."),
        }
        words = questions[attempt.asked_number].format(sum=weighted_text(attempt.tree.conventions.weight))
        return with_table_of_h(words, attempt)
    if len(attempt.path) == 1:
        return _("The goal! Now find the way back: click its parent in the tree.")
    return _("Click that node’s parent, and so on up to the start.")


def with_table_of_h(words: str, attempt: ExerciseAttempt) -> str:
    """A graph's h, or a Python puzzle's, cannot be worked out, and a small map has no room to show it."""
    puzzle = attempt.exercise.puzzle
    is_asked = attempt.phase == "numbers" and attempt.asked_number == "h"
    if not (is_asked and (puzzle.choices().names or puzzle.file)):
        return words
    rows = (
        f"h({puzzle.short_text(child.state)}) = {number_text(attempt.tree.problem.h(child))}"
        for child in attempt.made[:_MOST_ROWS_OF_H]
    )
    return words + "\n" + " · ".join(sorted(set(rows)))


def _taking(attempt: ExerciseAttempt) -> str:
    frontier = attempt.tree.method.frontier
    if not attempt.tree.search.steps:
        return _("The start is waiting on the frontier, under the tree. Click it to take it.")
    if frontier.key_name:
        return _("Take the next node from the frontier.")
    return (
        _("Take the next node from the queue.")
        if frontier is QUEUE
        else _("Take the next node from the stack.")
    )


def _expanding(attempt: ExerciseAttempt, how_to_move: str) -> str:
    exercise, tree = attempt.exercise, attempt.tree
    crosses = attempt.is_learners("duplicates")
    if attempt.is_learners("children") and attempt.possible and not attempt.made:
        words = _("Make its children: play each move that is allowed.") + f" {how_to_move}"
    elif attempt.is_learners("children") and not exercise.corrections:
        words = _("Play any other moves. Then press Done.")
        if crosses:
            words = _("Play any other moves, and click each duplicate to cross it out. Then press Done.")
    elif attempt.unmade:
        words = _("Play another move. Children still to find: {count}.").format(count=len(attempt.unmade))
    else:
        words = _("Click each child that is a duplicate, to cross it out. Then press Done.")
    is_untouched = not (attempt.crossed or (attempt.made and attempt.is_learners("children")))
    return f"{_when_to_skip(tree)} {words}".strip() if crosses and is_untouched else words


def _when_to_skip(tree: LearnersTree) -> str:
    """Nothing where the node is the only one for its state, as it usually is."""
    if tree.method.bounded:
        words = _("Skip this node if it is at the depth limit of {bound}.")
        if tree.method.informed:
            words = _("Skip this node if its f is over the bound of {bound}.")
        return words.format(bound=number_text(tree.problem.bound or 0))
    if not tree.may_skip or tree.trace.states.count(tree.current.state) == 1:
        return ""
    if tree.drops_expanded:
        return _("Skip this node if its state has already been expanded.")
    return _("Skip this node if a better path to its state has been found.")


def rules(attempt: ExerciseAttempt) -> list[tuple[str, str]]:
    """(subject, rule), as a worksheet has them, but with nothing on how to write states."""
    exercise = attempt.exercise
    found = dict(conventions(exercise.puzzle, attempt.tree.search))
    found.pop(_("States"), None)
    if attempt.is_learners("children") and not (exercise.fixed_order or attempt.tree.trace.child_order):
        found[_("Move order")] = _("Make a node’s children in any order.")
    found[_("Keys")] = _(
        "← → and Enter take a node. The puzzle’s own keys make moves. "
        "Backspace crosses out the newest child, K skips a node, and Ctrl+Enter is Done."
    )
    return list(found.items())


def outcome(attempt: ExerciseAttempt) -> str:
    result, puzzle = attempt.tree.search.result, attempt.exercise.puzzle
    assert result
    if result.path:
        words = _("You found a solution of {effort}. Nodes expanded: {count:,}.")
    elif result.outcome == "limit":
        words = _("The exercise ends here, before the goal. Nodes expanded: {count:,}.")
    else:
        words = _("The frontier is empty, and no goal was found. Nodes expanded: {count:,}.")
    return words.format(
        effort=puzzle.effort_text(result.cost or 0, result.length or 0), count=result.expanded
    )


def verdict(attempt: ExerciseAttempt) -> str:
    words = _("Right first time: {right} of {asked}")
    words = words.format(right=sum(attempt.verdicts.values()), asked=len(attempt.verdicts))
    if not attempt.slips:
        return words
    kinds = [slip.kind for slip in attempt.slips]
    return words + " · " + _("Most common slip: {kind}").format(kind=kind_title(max(kinds, key=kinds.count)))


def heading(exercise: Exercise) -> str:
    due = _("Due: {date}").format(date=exercise.due) if exercise.due else ""
    parts = (algorithm_title(exercise.options.algorithm), exercise.title, exercise.student, due)
    return " · ".join(filter(None, parts))


def shown(attempt: ExerciseAttempt) -> str:
    """What "Show me" is about to do, and why."""
    action, tree, puzzle = attempt.right_action(), attempt.tree, attempt.exercise.puzzle
    if action.kind == "take":
        state = puzzle.short_text(tree.nodes[int(action.value)].state)
        return _("{answer} is next.").format(answer=state) + " " + attempt.explainer.rule()
    if action.kind == "move":
        return puzzle.report(tree.current.state, str(action.value))
    if action.kind == "cross":
        return attempt.why_crossed(str(action.value))
    if action.kind == "skip":
        return attempt.explainer.why_skipped()
    if action.kind == "number":
        return f"{attempt.asked_number} = {number_text(float(action.value))}"
    if action.kind == "parent":
        return _("Its parent is {state}.").format(state=puzzle.short_text(attempt.path[-1].parents[0].state))
    return _("The children that are left join the frontier.")
