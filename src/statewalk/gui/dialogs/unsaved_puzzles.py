"""The list of puzzles that were made in the editor and have not been saved."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from statewalk.gui.base import theme
from statewalk.gui.editor.draft import PuzzleDraft
from statewalk.gui.families.registry import scene_for
from statewalk.gui.families.scene import Frame
from statewalk.gui.families.view import SceneView
from statewalk.gui.widgets.controls import Button, column, framed, label, row, scrolling
from statewalk.gui.widgets.fields import remove_widget
from statewalk.gui.widgets.prompts import confirm
from statewalk.puzzles.families import FAMILIES
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt

File = TypeVar("File")

_SIZE, _PICTURE = QSize(620, 440), QSize(120, 90)


class UnsavedPuzzlesDialog(QDialog, Generic[File]):
    def __init__(
        self,
        parent: QWidget,
        drafts: Mapping[File, PuzzleDraft],
        edit: Callable[[File], object],
        discard: Callable[[File], object],
    ) -> None:
        """`discard` may refuse, by raising StatewalkError."""
        super().__init__(parent)
        self.setWindowTitle(_("Unsaved puzzles"))
        self._edit, self._discard = edit, discard
        self._cards = {file: self._card(file, draft) for file, draft in drafts.items()}
        self._note = label(role="muted")
        self._close = Button(_("Close"), self.accept)
        foot = row(self._note, self._close)
        foot.setStretch(0, 1)
        self.setLayout(column(scrolling(column(*self._cards.values(), None)), foot, margin=16))
        self.resize(_SIZE * theme.current().scale)
        self._show_note()

    def _card(self, file: File, draft: PuzzleDraft) -> QWidget:
        puzzle, family = draft.last_valid_puzzle(), _(FAMILIES[draft.kind].title)
        title = excerpt(draft.wording[0].strip()) or (puzzle.default_title() if puzzle else family)
        picture = SceneView()
        picture.is_inset = True
        picture.setFixedSize(_PICTURE)
        if puzzle:
            picture.set_scene(scene_for(puzzle), Frame.still(puzzle.start))
        details = f"{family} · {draft.changed_at.astimezone():%Y-%m-%d %H:%M}"
        buttons = (
            Button(_("Edit it"), partial(self._choose, file), "primary"),
            Button(_("Discard"), partial(self._ask_to_discard, file, title)),
        )
        for button in buttons:
            button.setAccessibleDescription(f"{title}, {details}")
        line = row(
            picture, column(None, label(title, "heading"), label(details, "muted"), None), *buttons, margin=8
        )
        line.setStretch(1, 1)
        return framed(line, "card")

    def _show_note(self) -> None:
        kept = _("Puzzles from the editor stay here until you save or discard them.")
        self._note.setText(kept if self._cards else _("There are no unsaved puzzles."))

    def _choose(self, file: File) -> None:
        self.accept()
        self._edit(file)

    def _ask_to_discard(self, file: File, title: str) -> None:
        question = _("Discard “{title}”? This cannot be undone.").format(title=title)
        confirm(self, question, _("Discard"), partial(self._remove, file))

    def _remove(self, file: File) -> None:
        try:
            self._discard(file)
        except StatewalkError as error:
            self._note.setText(str(error))
            return
        self._close.setFocus()
        remove_widget(self._cards.pop(file))
        self._show_note()
