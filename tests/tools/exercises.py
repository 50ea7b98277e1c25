"""Does the exercise that is open in Your turn through the real widgets, with the slips that are asked for."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from statewalk.classroom.exercise.exercise import Action
from statewalk.gui.view.layout import Pick

SLIPS = (
    "wrong-node",
    "missed-child",
    "kept-duplicate",
    "dropped-new",
    "wrong-g",
    "wrong-h",
    "wrong-f",
    "wrong-parent",
)


def open_exercise(app, path):
    app.window.documents.open_file(path)
    app.settle()
    assert app.workspace.mode_name == "turn", app.notices


def hand_in(app, path):
    app.click(app.mode.save_button)
    app.pick_file(path)


def do_exercise(app, slips=(), until=lambda attempt: False):
    """Each of `slips` is made once, at its first chance. Returns the number of clicks."""
    slips, clicks, attempt = list(slips), 0, app.mode.attempt
    while not (attempt.is_finished or until(attempt)):
        kind = next((kind for kind in slips if _slip(attempt, kind)), None)
        for action in _slip(attempt, kind) if kind else [attempt.right_action()]:
            clicks += click_out(app, action)
        if kind:
            slips.remove(kind)
    assert not slips, f"there was no chance to make {slips}"
    return clicks


def _slip(attempt, kind):
    """The actions that would make this slip now, if any would."""
    right, tree = attempt.right_action(), attempt.tree
    if kind == "wrong-node" and right.kind == "take":
        others = (node for node in reversed(tree.waiting) if attempt.explainer.wrong_node(node).kind == kind)
        return [Action("take", node) for node in others if node != right.value][:1]
    if kind == "missed-child" and right.kind == "move" and len(attempt.unmade) == 1 and attempt.made:
        is_clean = not any(
            tree.twin_of(child, attempt.made[:place]) for place, child in enumerate(attempt.made)
        )
        return [Action("done")] * is_clean
    if kind == "kept-duplicate" and right.kind == "cross":
        return [Action("done")]
    if kind == "dropped-new" and right.kind == "done":
        kept = [Action("cross", child.move) for child in attempt.made if child.move not in attempt.crossed]
        return [kept[-1], *[right] * (not attempt.exercise.corrections)] if len(kept) > 1 else []
    if right.kind == "number" and kind == f"wrong-{attempt.asked_number}":
        return [Action("number", str(round(float(right.value)) + 1))]
    if kind == "wrong-parent" and right.kind == "parent" and len(attempt.path) == 1:
        others = tree.nodes[tree.trace.iterations[-1].root :]
        return [
            Action("parent", node.number)
            for node in others
            if node not in attempt.path and node.number != right.value
        ][-1:]
    return []


def click_out(app, action):
    """Do one action by mouse. Returns the number of clicks."""
    stage, attempt = app.mode.stage, app.mode.attempt
    before, clicks = len(attempt.actions), 1
    if action.kind == "take":
        stage.frontier.select(action.value)  # scrolls to it
        app.click(stage.frontier, stage.frontier.box(action.value).center())
    elif action.kind == "move":
        clicks = app.click_move(stage.board, attempt.tree.current.state, action.value)
    elif action.kind == "cross":
        place = [card.move for card in stage.tray.cards].index(action.value)
        app.click(stage.tray, stage.tray.box(place).center())
    elif action.kind == "number":
        for key in action.value.replace("inf", "∞"):
            app.click(stage.keys[key])
        app.click(stage.done_button)
        clicks += len(action.value)
    elif action.kind == "parent":
        app.come_to_rest()
        box = stage.tree.box(Pick(attempt.tree.nodes[action.value].state, action.value))
        QTest.mouseClick(stage.tree, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    else:
        app.click(stage.skip_button if action.kind == "skip" else stage.done_button)
    assert attempt.actions[before:] == [action], app.caption
    return clicks
