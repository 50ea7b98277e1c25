"""Names the screens of the window, so that the stress run can count its actions on each."""

from importlib import import_module
from pkgutil import iter_modules, walk_packages

from PySide6.QtWidgets import QApplication, QDialog

from statewalk import gui
from statewalk.gui import modes
from statewalk.gui.editor.dialog import EditorDialog
from statewalk.puzzles.families import FAMILIES

# What a mode can be showing. An action may count for several of these at once.
SITUATIONS = {
    "presenting": lambda app: app.window.presenter.is_on,
    "a lesson": lambda app: app.window.lessons.lesson,
    "a guided lesson": lambda app: app.window.lessons.is_guided,
    "the Learn course": lambda app: app.window.course.chapter,
    "the lesson editor": lambda app: app.window.lesson_editor.is_shown,
    "an exercise to hand in": lambda app: app.window.documents.exercises.shown,
    "a learner's own solver": lambda app: app.mode.shows_learner,
    "a student's work": lambda app: not app.session.keeps_records,
    "a race for a medal": lambda app: app.session.rung,
    "an island river": lambda app: app.session.puzzle.kind == "river" and app.session.puzzle.spec.island,
}


def screens_shown(app):
    if isinstance(dialog := QApplication.activeModalWidget(), EditorDialog):
        return [type(dialog).__name__, f"the editor's {dialog._kind} form"]
    if dialog:
        return [type(dialog).__name__]
    return [f"{app.workspace.mode_name} mode", *(name for name, holds in SITUATIONS.items() if holds(app))]


def all_screens():
    """Modes and dialogs are found in the source, so a new one fails the run until the monkey reaches it."""
    for module in walk_packages(gui.__path__, f"{gui.__name__}."):
        import_module(module.name)
    return [
        *(f"{module.name} mode" for module in iter_modules(modes.__path__) if module.ispkg),
        *SITUATIONS,
        *(kind.__name__ for kind in _final_kinds(QDialog) if kind.__module__.startswith("statewalk.")),
        *(f"the editor's {kind} form" for kind in FAMILIES),
    ]


def _final_kinds(kind):
    return [final for each in kind.__subclasses__() for final in _final_kinds(each)] or [kind]
