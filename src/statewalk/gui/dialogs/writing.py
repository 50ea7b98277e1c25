"""The base of the dialogs that write files. It has a progress bar, a Cancel button and a message."""

import os
import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from statewalk.gui.dialogs.progress_meter import ProgressMeter
from statewalk.gui.handouts.export import Exportable, Exporter
from statewalk.gui.widgets.controls import Button, label, set_role
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import Progress


def documents_folder() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(folder) if folder and Path(folder).is_dir() else Path.home()


def typed_path(text: str) -> Path:
    """A name with no folder is taken to be in the user's documents."""
    # Path.expanduser would raise for an unknown user.
    return Path(documents_folder(), os.path.expanduser(text.strip()))  # noqa: PTH111


def suggested_name(title: str, ending: str) -> str:
    """For a file or a folder, such as eight-puzzle-tree."""
    words = re.sub(r"\W+", "-", title.lower())[:40].strip("-")
    return f"{words}-{ending}".lstrip("-")


class WritingDialog(QDialog):
    _fields: QWidget  # all that the user fills in
    _start_button: Button

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._exporter, self._meter = Exporter(self), ProgressMeter()
        self.cancel_button = Button(_("Cancel"), self._cancel)
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._exporter.progressed.connect(self._meter.show_progress)
        self._exporter.failed.connect(self._fail)
        self._exporter.saved.connect(self._succeed)

    def _export(self) -> Exportable:
        """What the fields ask for. It may raise StatewalkError."""
        raise NotImplementedError

    def _start(self, first_task: str) -> None:
        try:
            export = self._export()
        except StatewalkError as error:
            self._fail(str(error))
            return
        self._meter.show_progress(Progress(first_task, 0))
        self._show_busy(True)
        self._say("")
        self._exporter.start(export)

    def _succeed(self, path: Path) -> None:
        raise NotImplementedError

    def _fail(self, problem: str) -> None:
        self._show_busy(False)
        self._say(problem, "bad")

    def _cancel(self) -> None:
        """Stop the work if it is under way, and otherwise close."""
        if not self._exporter.is_busy:
            self.reject()
            return
        self._exporter.cancel()
        self._show_busy(False)
        self._say(_("It was cancelled. Nothing was written."), "muted")

    def _show_busy(self, is_busy: bool) -> None:
        self._start_button.setEnabled(not is_busy)
        (self.cancel_button if is_busy else self._start_button).setFocus()
        self._fields.setEnabled(not is_busy)
        self._meter.setVisible(is_busy)

    def _say(self, text: str, role: str = "") -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))
        set_role(self.message, role)
        self._fit_height()

    def _fit_height(self) -> None:
        inner, whole, width = self._fields.layout(), self.layout(), max(self.width(), self.minimumWidth())
        assert inner and whole
        inner.activate()
        self._fields.updateGeometry()
        whole.activate()
        self.resize(width, whole.totalHeightForWidth(width))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_height()

    def done(self, result: int) -> None:
        self._exporter.cancel()
        super().done(result)
