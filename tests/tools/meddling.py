"""Random work on any dialog or bar, through whichever controls it shows."""

from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from tests.tools.driver import LEFT, delete_now, wait
from tests.tools.touch import touch

KEYS = [
    "Left", "Right", "Up", "Down", "Space", "Del", "Backspace", "Home", "End", "PgDown", "PgUp", "Tab", "F2",
    "Ctrl+Z", "Ctrl+Shift+Z", "1", "7", "A",
]  # fmt: skip
TEXTS = [
    "",
    " ",
    "0",
    "1",
    "3",
    "12",
    "-1",
    "2.5",
    "1e999",
    "A",
    "goat",
    "山田",
    "<b>&",
    "a, b",
    '"',
    "x" * 300,
]
PASTES = ["Ada\nBo\n山田", "name,id\nAda,1\nAda,2", "A B 1\nB C 2", "S.#\n..G", "1 2\n3 0"]
# These would start another program, or change the language under the feet of the run.
SPARED = {"Open the keys", "Open the sheets", "Open the students’ files", "Language", "Folder", "Browse…"}
LEAVING = {"Close", "Cancel", "Play", "Stop presenting"}
GESTURES = {"tap": 30, "finger drag": 10, "swipe": 10, "pinch": 10, "long press": 1}
LONG_PRESS_MILLISECONDS = 550


class Meddler:
    """`files` is a SampleFiles. Whatever is saved goes into its folder."""

    def __init__(self, random, files):
        self.random, self.files = random, files
        self.gestures = Counter()

    def act(self, place):
        if popup := QApplication.activePopupWidget():
            self.use_popup(popup)
        elif isinstance(place, QFileDialog):
            self.answer_picker(place)
        elif controls := self.controls(place):
            # What is drawn by hand, a canvas or a strip, is large, and has the most to go wrong.
            weights = [6 if min(each.width(), each.height()) > 150 else 1 for each in controls]
            use = self.touch if self.random.random() < 0.15 else self.use
            use(self.random.choices(controls, weights)[0])
        wait(self.random.choice([0] * 19 + [60]))
        delete_now()

    def controls(self, place):
        found = []
        for widget in place.findChildren(QWidget):
            if not (widget.isVisible() and widget.isEnabled()):
                continue
            name = widget.accessibleName()
            if name == "Folder":
                widget.setReadOnly(True)
                widget.setText(str(self.files.folder / f"homework {self.random.randrange(20)}"))
            takes_input = widget.focusPolicy() != Qt.FocusPolicy.NoFocus or widget.hasMouseTracking()
            is_wanted = name not in SPARED and (name not in LEAVING or self.random.random() < 0.2)
            if is_wanted and (takes_input or isinstance(widget, QAbstractButton)):
                found.append(widget)
        return found

    def use(self, control):
        if isinstance(control, QComboBox):
            if control.count():
                control.setCurrentIndex(index := self.random.randrange(control.count()))
                control.activated.emit(index)
        elif isinstance(control, QAbstractButton):
            QTest.mouseClick(control, LEFT, pos=QPoint(10, control.height() // 2))
        elif isinstance(control, QLineEdit | QPlainTextEdit):
            self.write(control)
        elif isinstance(control, QAbstractSpinBox) or self.random.random() < 0.3:
            control.setFocus()
            key = QKeySequence(self.random.choice(KEYS))[0]
            QTest.keyClick(control, key.key(), key.keyboardModifiers())
        else:
            self.point_at(control.viewport() if isinstance(control, QAbstractScrollArea) else control)

    def write(self, field):
        field.setFocus()
        if self.random.random() < 0.7:
            field.selectAll()
        if isinstance(field, QLineEdit):
            field.insert(self.random.choice(TEXTS))
        elif not field.isReadOnly():
            field.insertPlainText(self.random.choice(self.random.choice([TEXTS, PASTES])))

    def point_at(self, widget):
        start, end = (
            QPoint(self.random.randint(1, widget.width() + 1), self.random.randint(1, widget.height() + 1))
            for _ in range(2)
        )
        match self.random.choice(["click", "click", "drag", "drag", "double", "menu"]):
            case "click":
                QTest.mouseClick(widget, LEFT, pos=start)
            case "double":
                QTest.mouseDClick(widget, LEFT, pos=start)
            case "menu":
                reason = QContextMenuEvent.Reason.Mouse
                QApplication.sendEvent(widget, QContextMenuEvent(reason, start, widget.mapToGlobal(start)))
            case "drag":
                QTest.mousePress(widget, LEFT, pos=start)
                QTest.mouseMove(widget, end)
                QTest.mouseRelease(widget, LEFT, pos=end)

    def touch(self, widget):
        """Only where the widget can be seen. A finger cannot leave the screen, and must not land on Quit."""
        screen = widget.screen().geometry()
        screen.moveTopLeft(widget.mapFromGlobal(screen.topLeft()))
        seen = widget.visibleRegion().boundingRect() & screen
        if seen.isEmpty():
            return
        start, end, other_start, other_end = (
            QPoint(
                self.random.randint(seen.left(), seen.right()), self.random.randint(seen.top(), seen.bottom())
            )
            for _ in range(4)
        )
        (gesture,) = self.random.choices(list(GESTURES), list(GESTURES.values()))
        self.gestures[gesture] += 1
        match gesture:
            case "tap":
                touch(widget, (start, start), pause=0)
            case "finger drag":
                touch(widget, (start, end), pause=2, steps=5)
            case "swipe":
                way = QPoint(*self.random.choice([(0, 250), (0, -250), (250, 0), (-250, 0)]))
                touch(widget, (start, start + way), pause=0, steps=3)
            case "pinch":
                touch(widget, (start, end), (other_start, other_end), pause=0, steps=4)
            case "long press":
                stroke = (start, self.random.choice([start, end]))
                touch(widget, stroke, rest=LONG_PRESS_MILLISECONDS, pause=0, steps=3)

    def use_popup(self, popup):
        for key in [Qt.Key.Key_Down] * self.random.randint(1, 4) + [Qt.Key.Key_Space, Qt.Key.Key_Return]:
            if popup.isVisible():
                QTest.keyClick(popup.focusWidget() or popup, key)
        popup.close()

    def answer_picker(self, picker):
        """It opens any of the samples, whether or not that is the kind of file that was asked for."""
        files = self.files
        if picker.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            picker.setOption(QFileDialog.Option.DontConfirmOverwrite)
            path = files.folder / "saved"
        elif picker.fileMode() == QFileDialog.FileMode.Directory:
            path = files.work
        else:
            path = self.random.choice(
                [files.gradebook, files.zip, files.assignment, files.exercise, files.lesson, files.solver]
            )
        picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        picker.reject() if self.random.random() < 0.2 else picker.accept()
