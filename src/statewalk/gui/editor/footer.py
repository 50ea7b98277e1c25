"""The foot of the editor: the ways out, and the question that is asked before edits are lost."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from statewalk.gui.widgets.basics import Button, column, framed, label, row
from statewalk.support.i18n import _


class Footer(QWidget):
    cancelled = Signal()
    discarded = Signal()
    play_chosen = Signal()
    file_chosen = Signal()
    library_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._problem = label(role="bad")
        self._ways_out = [
            Button(_("Play"), self.play_chosen.emit, icon="play"),
            Button(_("Save as…"), self.file_chosen.emit),
            Button(_("Save to library"), self.library_chosen.emit, "primary"),
        ]
        self._buttons = framed(row(Button(_("Cancel"), self.cancelled.emit), None, *self._ways_out))
        self._keep = Button(_("Keep editing"), self.withdraw_question, "primary")
        asking = label(_("Discard your changes? They have not been saved."), "heading", wrap=False)
        answers = row(asking, None, Button(_("Discard"), self.discarded.emit), self._keep)
        answers.setContentsMargins(14, 6, 6, 6)
        self._question = framed(answers, "notice")
        self._focus_before: QWidget | None = None
        self.setLayout(column(self._problem, self._buttons, self._question))
        self._question.hide()
        self.show_problem("")

    def show_problem(self, problem: str) -> None:
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))

    def resume(self) -> None:
        """Editing has gone on, so the last question or problem is out of date."""
        self.withdraw_question()
        self.show_problem("")

    def allow_leaving(self, allowed: bool) -> None:
        for button in self._ways_out:
            button.setEnabled(allowed)

    @property
    def is_asking(self) -> bool:
        return not self._question.isHidden()

    def ask_before_discarding(self) -> None:
        self._focus_before = self.window().focusWidget()
        self._question.show()
        self._keep.setFocus(Qt.FocusReason.TabFocusReason)
        self._buttons.hide()

    def withdraw_question(self) -> None:
        if not self.is_asking:
            return
        self._buttons.show()
        if self._focus_before and self._question.isAncestorOf(self.window().focusWidget() or self):
            self._focus_before.setFocus()
        self._question.hide()
