"""Tab order, taken from the layouts instead of from the order in which widgets were made."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible() or not widget.isEnabled():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if isinstance(widget, QScrollArea) and (contents := widget.widget()):
        yield from tab_stops(contents)
    elif layout := widget.layout():
        yield from _stops_in(layout)


def _stops_in(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (inner := item.layout()):
            yield from _stops_in(inner)
        elif item and (widget := item.widget()):
            yield from tab_stops(widget)


def move_focus(parts: Sequence[QWidget], here: QWidget | None, forward: bool) -> bool:
    stops = [stop for part in parts for stop in tab_stops(part)]
    if not stops:
        return False
    index = stops.index(here) if here in stops else -1 if forward else 0
    stop = stops[(index + (1 if forward else -1)) % len(stops)]
    stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    for area in (area for part in parts for area in part.findChildren(QScrollArea)):
        if area.isAncestorOf(stop):
            area.ensureWidgetVisible(stop)
    return True
