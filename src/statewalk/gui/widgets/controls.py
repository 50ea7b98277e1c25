"""Labels, buttons and layouts, made the same way everywhere. Text given to them stays plain text."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from PySide6 import QtGui
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPixmap, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.text import fit_text
from statewalk.gui.base.style import disabled_colour
from statewalk.support.paths import resource

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None  # None is stretch

_ICON_PIXELS = 72
_SHORT_TOOLTIP, _LONGEST_TOOLTIP = 40, 5000  # characters
_TOOLTIP_WIDTH, _TOOLTIP_HEIGHT, _TOOLTIP_TEXT = 440, 600, 14  # pixels


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """`role` picks a look from resources/style.qss."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the window
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))  # its size and its icon may change


def tooltip(text: str) -> str:
    """Every tooltip's text goes through this, which wraps it and keeps it plain.

    Qt shows a tooltip that looks like HTML as HTML. Escaping is no cure, since screen readers get the
    tooltip as it is stored, and would speak the markup. An invisible character breaks up any tag instead.
    """
    if len(text) > _SHORT_TOOLTIP:  # Qt wraps only HTML
        size = _TOOLTIP_TEXT
        text = "\n".join(fit_text(text[:_LONGEST_TOOLTIP], _TOOLTIP_WIDTH, _TOOLTIP_HEIGHT, size, size).lines)
    return re.sub("[<&]", "\\g<0>\N{WORD JOINER}", text) if QtGui.Qt.mightBeRichText(text) else text


def without_shortcut(text: str) -> str:
    """In a button or a menu, & would mark a shortcut."""
    return text.replace("&", "&&")


@cache
def _tinted_icon(name: str, colour: str) -> QIcon:
    drawing = resource("art", "icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Disabled)  # Qt's own greying hardly shows in the dark theme
    return icon


class Button(QPushButton):
    """A click leaves the keyboard with the stage. With `compact` it shows only its icon."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object],
        role: str = "",
        icon: str = "",
        *,
        compact: bool = False,
    ) -> None:
        super().__init__(autoDefault=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._compact = compact
        self._icon_name = icon
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.relabel(text, icon)
        self.clicked.connect(lambda: on_click())

    def relabel(self, text: str, icon: str | None = None) -> None:
        self.setAccessibleName(text)
        self.set_compact(self._compact)
        if icon is not None:
            self._icon_name = icon
            self._tint_icon()

    def set_compact(self, compact: bool) -> None:
        self._compact = compact
        self.setText("" if compact else " " * bool(self._icon_name) + without_shortcut(self.accessibleName()))
        self.setToolTip(tooltip(self.accessibleName()) if compact else "")

    def _tint_icon(self) -> None:
        if not self._icon_name:
            return
        colours = theme.current()
        colour = colours.on_accent if self.property("role") == "primary" else colours.text
        self.setIcon(_tinted_icon(self._icon_name, colour if self.isEnabled() else disabled_colour(colours)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.EnabledChange):
            self._tint_icon()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class ComboBox(QComboBox):
    """On Linux, Qt gives a combo box's value as its name. Screen readers get the real one from a label."""

    _name_label: QLabel | None = None

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        if self._name_label:
            self._name_label.setText(without_shortcut(name))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._name_label is None:
            self._name_label = label(without_shortcut(self.accessibleName()))
            self._name_label.setBuddy(self)
            self.destroyed.connect(self._name_label.deleteLater)
        if self._name_label.parent() is not self.parent():  # Qt looks for the label among the siblings
            self._name_label.setParent(self.parentWidget())
            self._name_label.hide()


class Choice(ComboBox):
    """A drop-down list of values. `chosen` fires only for the user's own choices."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str] | None = None, value: object = None) -> None:
        super().__init__(maxVisibleItems=16)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt replaces its own at each restyle, and keeps both
        self._values: list[Any] = []
        self.offer(options or {}, value)
        self.activated.connect(lambda index: self.chosen.emit(self._values[index]))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def offer(self, options: Mapping[Any, str], value: object = None) -> None:
        self.clear()
        self._values = list(options)
        self.addItems(list(options.values()))
        self.show_value(value)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.px(16))
        super().showPopup()

    def show_value(self, value: object) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))


def check_box(text: str, on_click: Callable[[bool], object], checked: bool = False) -> QCheckBox:
    box = QCheckBox(without_shortcut(text))
    box.setChecked(checked)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setAccessibleName(text)
    box.clicked.connect(lambda: on_click(box.isChecked()))
    return box


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def _filled(box: Box, items: tuple[Item, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            box.addStretch()
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def framed(layout: QLayout, role: str = "clear") -> QFrame:
    """A widget round a layout. The roles "card", "well" and "notice" give it a background."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(framed(layout))
    return area


class Fold(QWidget):
    """A heading that shows or hides what is under it."""

    toggled = Signal()

    def __init__(self, title: str, content: QWidget, *, is_open: bool = False) -> None:
        super().__init__()
        self._content = content
        self.button = Button(title, lambda: self.set_open(not self.is_open), "fold")
        self.setLayout(column(self.button, content, spacing=4))
        self.set_open(is_open)

    @property
    def is_open(self) -> bool:
        return not self._content.isHidden()

    def set_open(self, is_open: bool) -> None:
        self._content.setVisible(is_open)
        self.button.relabel(self.button.accessibleName(), "down" if is_open else "forward")
        self.toggled.emit()
