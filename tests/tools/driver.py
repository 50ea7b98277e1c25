"""Drives the real window as a person would. The tests, the stress run and the screenshots all use it."""

from time import monotonic

from PySide6.QtCore import QAbstractAnimation, QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit

from statewalk import load
from statewalk.gui.base.jobs import Runner
from statewalk.gui.families.maze.grid import cell_centre
from statewalk.gui.shell.window import MainWindow
from statewalk.search.options import Options
from tests.tools.points import (
    button_point,
    departure_point,
    drain_point,
    jug_point,
    tap_point,
    traveller_point,
)

LEFT = Qt.MouseButton.LeftButton
PATIENCE_SECONDS = 120  # only so that a hang fails


def wait(milliseconds):
    """Unlike QTest.qWait, this lets go of the interpreter lock, so that the solver's thread runs."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition):
    deadline = monotonic() + PATIENCE_SECONDS
    while not condition():
        assert monotonic() < deadline, "it never happened"
        wait(5)


def delete_now():
    """Outside an event loop, Qt never gets round to what `deleteLater` was asked of."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def place_point(scene, area, state, name):
    layout = scene.layout(area, state)
    centre = layout.disc(layout.map.numbers[name]).center()
    return area.topLeft() + centre * (area.width() / layout.area.width())


class Driver:
    def __init__(self, size=(1024, 768)):
        self.window = MainWindow()
        self.session, self.workspace = self.window.session, self.window.workspace
        self.window.documents.resume()
        self.window.showNormal()
        self.window.resize(*size)
        self.activate()
        wait_until(lambda: self.workspace.library.count() or not self.workspace.library.isVisible())

    def activate(self):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)

    def close(self):
        self.window.lesson_editor.saver.hand_over()
        self.window.close()
        self.window.deleteLater()
        delete_now()

    # Looking

    @property
    def mode(self):
        return self.workspace.mode

    @property
    def game(self):
        return self.session.game

    @property
    def caption(self):
        return self.workspace.caption.text()

    @property
    def notices(self):
        return [notice.text for notice in self.window.banner.notices]

    def dialog(self):
        def showing():
            return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

        wait_until(showing)
        return showing()[-1]

    def settle(self):
        """Wait for all background work."""
        runners = self.window.findChildren(Runner)
        wait_until(
            lambda: (
                self.session.scorebook.par
                and not self.window.lessons.is_waiting
                and self.window.workspace.mode.is_ready
                and not any(r.is_busy for r in runners)
            )
        )

    def see_the_card(self):
        """Skip the winning move and the celebration."""
        for _animation in range(2):
            self.mode.board.finish()
            self.mode.tick()
        wait_until(self.mode.card.isVisible)

    def come_to_rest(self):
        """Skip to the end of every glide, and let the layouts and the painting catch up."""
        for _pass in range(3):
            for animation in self.window.findChildren(QAbstractAnimation):
                if animation.state() == QAbstractAnimation.State.Running:
                    animation.setCurrentTime(animation.totalDuration())
            QApplication.processEvents()
        # A timer may just have changed a label. Its request for room rises by one parent at each pass.
        for _pass in range(10):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    # Doing

    def open(self, source, mode="play", *, settle=True, view=None, **options):
        self.window.documents.show(load(source), mode, Options(**options))
        if view:
            self.mode.views.want(view)
        if settle:
            self.settle()
        return self.mode

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())

    def click(self, widget, point=None):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(
            widget, LEFT, pos=widget.rect().center() if point is None else QPointF(point).toPoint()
        )

    def click_button(self, name, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        button = next(
            each for each in buttons if each.isVisible() and name in (each.accessibleName(), each.text())
        )
        self.click(button, QPointF(12, button.height() / 2))

    def click_row(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def choose(self, choice, value):
        """Pick from a drop-down list by keyboard."""
        QTest.keyClick(choice, Qt.Key.Key_End)
        for _ in range(choice.count()):
            if choice.value != value:
                QTest.keyClick(choice, Qt.Key.Key_Up)
        assert choice.value == value

    def menu(self, text):
        action = next(action for action in self.window.actions() if action.text() == text)
        assert action.isEnabled()
        action.trigger()

    def pick_file(self, path):
        self.pick_file_in_dialog(path)
        self.activate()

    def pick_file_in_dialog(self, path):
        """As `pick_file`, where another dialog has the keyboard afterwards."""
        wait_until(lambda: isinstance(self.dialog(), QFileDialog))
        dialog = self.dialog()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def answer(self, name):
        self.click_button(name, self.dialog())
        self.activate()

    def play_by_mouse(self, moves):
        for move in moves:
            self.click_move(self.mode.board, self.game.state, move)

    def click_move(self, board, state, move):
        """Returns the number of clicks."""
        clicks = 0
        for point in self._points_of_move(board, state, move):
            self.click(board, point)
            clicks += 1
        return clicks

    def _points_of_move(self, board, state, move):
        puzzle, scene = self.session.puzzle, board.scene
        if puzzle.kind == "tiles":
            yield scene.cell_point(board.area, state.index(int(move)))
        elif puzzle.kind == "jugs":
            parsed = puzzle.moves[move]
            yield jug_point(scene, board.area, parsed.jug)
            if parsed.action == "pour":
                yield jug_point(scene, board.area, parsed.target)
            else:
                yield (tap_point if parsed.action == "fill" else drain_point)(scene, board.area)
        elif puzzle.kind == "graph":
            board.finish()
            yield place_point(scene, board.area, state, move)
        elif puzzle.kind == "maze":
            board.finish()
            yield cell_centre(scene.camera(board.area, state), puzzle.apply(state, move))
        elif puzzle.kind == "rules":
            yield button_point(scene, board.area, state, move)
        else:
            board.finish()
            for name in move.partition(">")[0].split("+"):
                yield traveller_point(scene, board.area, state, name)
            yield departure_point(scene, board.area, state, move)

    def play_by_keys(self, moves):
        puzzle = self.session.puzzle
        for move in moves:
            if puzzle.kind == "tiles":
                self.press(puzzle.direction(self.game.state, move).title())
            elif puzzle.kind == "jugs":
                action, *jugs = move.split()
                self.press(*jugs, *{"fill": "F", "empty": "E", "pour": ""}[action])
            else:
                names = [traveller.name for traveller in puzzle.travellers]
                self.press(*(str(names.index(name) + 1) for name in move.split("+")), "Return")
