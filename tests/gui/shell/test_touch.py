"""With real touch events, from which Qt makes mouse events and gestures as it does on a touch screen."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScroller, QSlider

from statewalk.gui.families.editor_canvas import EditorCanvas
from statewalk.gui.widgets.controls import Button, Choice, column, scrolling
from tests.tools.driver import wait_until
from tests.tools.touch import touch


def tap(widget, point=None):
    point = point or widget.rect().center()
    touch(widget, (point, point))


def test_a_swipe_scrolls_the_library_and_only_a_tap_opens_a_puzzle(app):
    app.open("wolf-goat-cabbage")
    library, before = app.workspace.library, app.session.puzzle
    library.scrollToTop()
    touch(library.viewport(), (QPoint(100, 400), QPoint(100, 150)))
    assert library.verticalScrollBar().value() > 150
    assert app.session.puzzle is before
    QScroller.scroller(library.viewport()).stop()
    index = library.model().index(library.row_of("romania"), 0)
    library.scrollTo(index)
    tap(library.viewport(), library.visualRect(index).center())
    assert app.session.puzzle.name == "romania"


@pytest.fixture
def panel(app):
    clicks = []
    slider = QSlider(Qt.Orientation.Horizontal, maximum=100)
    choice = Choice("Number", {number: str(number) for number in range(80)})
    buttons = [Button(str(number), lambda number=number: clicks.append(number)) for number in range(40)]
    area = scrolling(column(slider, choice, *buttons))
    area.setParent(app.window)
    area.setGeometry(0, 0, 300, 400)
    area.show()
    app.come_to_rest()
    return area, slider, choice, buttons, clicks


def test_a_swipe_that_starts_on_a_button_does_not_press_it(panel):
    area, _slider, _choice, buttons, clicks = panel
    tap(buttons[3])
    touch(buttons[5], (QPoint(50, 10), QPoint(50, -120)))
    assert clicks == [3] and area.verticalScrollBar().value() > 80


def test_sliders_held_fingers_and_the_mouse_do_not_scroll(app, panel):
    area, slider, _choice, buttons, _clicks = panel
    touch(slider, (QPoint(6, slider.height() // 2), QPoint(slider.width() - 2, slider.height() // 2)))
    assert slider.value() > 90
    touch(buttons[5], (QPoint(50, 10), QPoint(50, -120)), rest=600)
    window = app.window.windowHandle()
    QTest.mousePress(window, Qt.MouseButton.LeftButton, pos=QPoint(50, 300))
    QTest.mouseMove(window, QPoint(50, 100))
    QTest.mouseRelease(window, Qt.MouseButton.LeftButton, pos=QPoint(50, 100))
    assert area.verticalScrollBar().value() == 0


def test_a_drop_down_list_opens_by_tap_and_scrolls_by_swipe(panel):
    choice = panel[2]
    tap(choice)
    wait_until(choice.view().isVisible)
    touch(choice.view().viewport(), (QPoint(30, 250), QPoint(30, 60)))
    assert choice.view().isVisible() and choice.value == 0
    assert choice.view().indexAt(QPoint(5, 5)).row() > 3
    choice.hidePopup()


def spread(view):
    middle, step = view.rect().center(), QPoint(50, 0)
    return (middle - step, middle - step * 2), (middle + step, middle + step * 2)


def test_a_pinch_zooms_a_map_about_the_fingers_and_picks_nothing(app):
    view = app.open("romania", "map").view
    middle = QPointF(view.rect().center())
    before = view.camera
    touch(view, *spread(view))
    assert view.camera.zoom / before.zoom == pytest.approx(2, rel=0.15)
    assert (view.camera.to_drawing(middle) - before.to_drawing(middle)).manhattanLength() < 4
    assert view.selected is None
    centre = view.camera.centre
    touch(view, (QPoint(200, 200), QPoint(300, 200)))
    assert view.camera.centre.x() == pytest.approx(centre.x() - 100 / view.camera.zoom, abs=2)


def test_a_pinch_zooms_the_maze_editor_and_draws_nothing(app):
    app.open("hedge-maze")
    app.press("Ctrl+E")
    dialog = app.dialog()
    wait_until(dialog.isActiveWindow)
    canvas = dialog.findChild(EditorCanvas)
    undo = next(each for each in dialog.findChildren(Button) if each.accessibleName() == "Undo")
    zoom = canvas.camera.zoom
    touch(canvas, *spread(canvas))
    assert canvas.camera.zoom > zoom * 1.5 and not undo.isEnabled()
    touch(canvas, (canvas.rect().center(), canvas.rect().center() + QPoint(90, 90)))
    assert undo.isEnabled()


def test_a_trackpad_zooms(app):
    view = app.open("romania", "map").view
    zoom, at, pad = view.camera.zoom, QPointF(200, 200), QPointingDevice.primaryPointingDevice()
    kind = Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(view, QNativeGestureEvent(kind, pad, 2, at, at, at, 0.25, QPointF()))
    assert view.camera.zoom == pytest.approx(zoom * 1.25)


def test_a_presentation_can_be_stepped_drawn_on_and_left_by_touch(app):
    mode, presenter = app.open("missionaries", "solution"), app.window.presenter
    presenter.start()
    app.come_to_rest()
    bar = presenter.bar
    buttons = {each.accessibleName(): each for each in bar.findChildren(Button)}
    bar.timer.setInterval(60_000)
    assert not bar.isVisible()
    tap(mode.stage)
    for name, position in (("Step forward", 1), ("Step forward", 2), ("Step back", 1)):
        tap(buttons[name])
        assert mode.position == position
    tap(buttons["Pen"])
    touch(mode.stage, (QPoint(100, 100), QPoint(200, 200)))
    assert len(presenter.annotations.strokes) == 1
    tap(buttons["Erase the marks"])
    assert not presenter.annotations.strokes
    tap(buttons["Stop presenting"])
    assert not presenter.is_on and not bar.isVisible()


def test_the_bar_comes_with_the_mouse_and_goes_by_itself(app):
    app.open("missionaries")
    app.window.presenter.start()
    bar = app.window.presenter.bar
    bar.timer.setInterval(60_000)
    QTest.mouseMove(app.window.windowHandle(), QPoint(300, 200))
    assert bar.isVisible()
    bar.timer.start(20)
    wait_until(bar.isHidden)
