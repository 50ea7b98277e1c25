"""Questions and file pickers that do not block the window."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from statewalk.gui.base.style import empty_style_caches
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _


def open_once(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.finished.connect(empty_style_caches)
    dialog.open()


def confirm(parent: QWidget, question: str, action: str, then: Callable[[], object]) -> None:
    ask(parent, question, [(action, QMessageBox.ButtonRole.AcceptRole, then)])


def ask(
    parent: QWidget,
    question: str,
    answers: Sequence[tuple[str, QMessageBox.ButtonRole, Callable[[], object]]],
) -> None:
    """Cancel is always offered too."""
    box = QMessageBox(QMessageBox.Icon.Question, "Statewalk", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for action, role, then in answers:
        box.addButton(action, role).clicked.connect(lambda _checked=False, then=then: then())
    box.setDefaultButton(box.addButton(_("Cancel"), QMessageBox.ButtonRole.RejectRole))
    open_once(box)


def confirm_python(parent: QWidget, path: Path, then: Callable[[], object]) -> None:
    question = _("{file} is a Python program, and can do anything that you can. Run it only if you trust it.")
    confirm(parent, question.format(file=escape_surrogates(str(path))), _("Run it"), then)


def pick_folder(parent: QWidget, title: str, start: str, then: Callable[[Path], object]) -> None:
    from PySide6.QtWidgets import QFileDialog

    dialog = QFileDialog(parent, title, start)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    open_once(dialog)


def pick_file(
    parent: QWidget,
    title: str,
    filters: list[str],
    then: Callable[[Path], object],
    *,
    save_as: str = "",
) -> None:
    """`save_as` is the name to suggest."""
    from PySide6.QtWidgets import QFileDialog  # which a launch need not wait for

    dialog = QFileDialog(parent, title)
    dialog.setNameFilters(filters)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
        if len(filters) > 1:  # the suffix follows the kind of file that is chosen
            dialog.filterSelected.connect(
                lambda kind: dialog.setDefaultSuffix(kind.rpartition(".")[2].rstrip(")"))
            )
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    open_once(dialog)
