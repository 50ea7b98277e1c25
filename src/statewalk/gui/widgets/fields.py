"""The controls and layouts that the editor's forms share."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QButtonGroup,
    QComboBox,
    QFrame,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from statewalk.gui.base import theme
from statewalk.gui.widgets.controls import Button, column, label, row
from statewalk.gui.widgets.focus import laid_out

OnEdit = Callable[[], object]

_LAYOUT_MILLISECONDS = 30


class Number(QSpinBox):
    """A whole number. With `none`, one step below `least` stands for no number, and shows those words."""

    def __init__(self, name: str, least: int, most: int, on_edit: OnEdit, *, none: str = "") -> None:
        super().__init__(minimum=least - bool(none), maximum=most)
        self.setAccessibleName(name)
        self.setSpecialValueText(none)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setMinimumWidth(theme.px(48))  # or it would make room for its largest value
        self.valueChanged.connect(lambda: on_edit())

    @property
    def optional(self) -> int | None:
        return None if self.value() == self.minimum() else self.value()

    def show_value(self, value: int | None) -> None:
        """Sets the value without reporting an edit."""
        with QSignalBlocker(self):
            self.setValue(self.minimum() if value is None else value)


def text_field(name: str, on_edit: OnEdit, placeholder: str = "") -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder)
    field.setAccessibleName(name)
    field.textEdited.connect(lambda: on_edit())
    return field


class Tabs(QFrame):
    """A row of buttons, of which one is checked. `chosen` fires only for the user's own choices."""

    chosen = Signal(str)

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "well")
        self.setLayout(box := row(spacing=2, margin=3))
        self._buttons = {value: self._tab(value, text) for value, text in options.items()}
        group = QButtonGroup(self)
        for button in self._buttons.values():
            group.addButton(button)
            box.addWidget(button)

    def _tab(self, value: str, text: str) -> Button:
        button = Button(text, lambda: None, "tab")
        button.setCheckable(True)
        # The arrow keys move between the buttons of a group without clicking them.
        button.toggled.connect(lambda is_down: self.chosen.emit(value) if is_down else None)
        return button

    def show_value(self, value: str) -> None:
        with QSignalBlocker(self):
            self._buttons[value].setChecked(True)


def captioned(control: QWidget) -> QVBoxLayout:
    """A control under its own accessible name, so that the eye and a screen reader get the same words."""
    return column(label(control.accessibleName(), "small", wrap=False), control, spacing=3)


def side_by_side(*items: QLayout) -> QLayout:
    """Columns of equal width."""
    box = row(spacing=10)
    for item in items:
        box.addLayout(item, 1)
    return box


def section(title: str, *items: QWidget | QLayout, action: QWidget | None = None) -> QVBoxLayout:
    """`action` goes at the far end of the heading."""
    heading = label(title, "heading", wrap=False)
    return column(row(heading, None, action) if action else heading, *items, spacing=4)


def remove_button(on_click: OnEdit) -> Button:
    button = Button("", on_click, "flat", "close", compact=True)
    button.setFixedWidth(theme.px(30))
    return button


def remove_widget(widget: QWidget) -> None:
    """Take a widget out of its form now, though it may still be handling a click."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


def bring_into_view(control: QWidget) -> None:
    """Give a new control the keyboard, and scroll to it."""
    control.show()
    control.setFocus(Qt.FocusReason.TabFocusReason)
    ancestor = control.parentWidget()
    while ancestor and not isinstance(ancestor, QScrollArea):
        ancestor = ancestor.parentWidget()
    if isinstance(area := ancestor, QScrollArea):
        # The control has no place until the layouts have run.
        QTimer.singleShot(_LAYOUT_MILLISECONDS, control, lambda: area.ensureWidgetVisible(control, 0, 110))


class InputFilter(QObject):
    """Keeps a window's Tab order in reading order, and stops the wheel from changing unfocused fields."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def refresh(self) -> None:
        """Call when controls have come or gone: Qt would put new ones last in the order of the Tab key."""
        controls = list(_controls_in(self._window))
        for control, following in pairwise(controls):
            QWidget.setTabOrder(control, following)
        for control in controls:
            if isinstance(control, QAbstractSpinBox | QComboBox):
                control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling a form must not change the values that pass under the pointer."""
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def _controls_in(part: QWidget | None) -> Iterator[QWidget]:
    if isinstance(part, QScrollArea):
        yield from _controls_in(part.widget())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part and (layout := part.layout()):
        for inner in laid_out(layout, part.children()):
            yield from _controls_in(inner)
