"""Real touch events, from which Qt makes mouse events and gestures as it does on a touch screen."""

from functools import cache

from PySide6.QtGui import QInputDevice
from PySide6.QtTest import QTest
from shiboken6 import isValid

from tests.tools.driver import wait


@cache
def _screen():
    return QTest.createTouchDevice(QInputDevice.DeviceType.TouchScreen)


def touch(widget, *strokes, rest=0, pause=10, steps=10):
    """Each stroke is one finger's start and end, in the widget. They land one after another.

    The fingers wait `rest` milliseconds before they move, and `pause` after each event.
    """
    top, window = widget.window(), widget.window().windowHandle()
    strokes = [(widget.mapTo(top, start), widget.mapTo(top, end)) for start, end in strokes]

    def send(actions, share):
        if not isValid(window):  # a finger has closed it
            return
        sequence = QTest.touchEvent(window, _screen(), False)
        for finger, (action, (start, end)) in enumerate(zip(actions, strokes, strict=False)):
            getattr(sequence, action)(finger, start + (end - start) * share, window)
        sequence.commit()
        wait(pause)

    for finger in range(len(strokes)):
        send(["move"] * finger + ["press"], 0)
    wait(rest)
    for step in range(1, steps + 1) if strokes[0][0] != strokes[0][1] else ():
        send(["move"] * len(strokes), step / steps)
    send(["release"] * len(strokes), 1)
