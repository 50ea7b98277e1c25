"""A user who does anything at all, in the window, its dialogs and the teacher's console."""

from collections import Counter
from random import Random

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog

from statewalk import load, solve
from statewalk.classroom.course import chapters
from statewalk.classroom.lessons import BUILT_IN, built_in_lesson, read_lesson
from statewalk.gui.modes.race.rival_list import RivalButton
from statewalk.gui.modes.registry import TABS
from statewalk.gui.widgets.focus import tab_stops
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.search.options import ALGORITHM_NAMES, DUPLICATE_CHECKS, TIE_BREAKS
from statewalk.search.presets import PRESETS
from tests.tools.driver import LEFT, delete_now, wait, wait_until
from tests.tools.meddling import Meddler
from tests.tools.preparing import BY_HAND
from tests.tools.sample_files import SampleFiles
from tests.tools.screens import screens_shown
from tests.tools.searches import BFS_SOURCE, search

KEYS = [
    *["Left", "Right", "Up", "Down", "Return", "PgDown"] * 3,
    *"1234FEH.+-NPVQCSDBX",
    *["Space", "PgUp", "Home", "End", "Tab", "Shift+Tab", "Esc", "Esc", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+R"],
    *["Ctrl+G", "Ctrl+U", "Ctrl+L", "Ctrl+C", "Ctrl+V"],
]
ODD_PUZZLES = [
    "tiles:12/30", "tiles:12/03", "tiles:21/30", "jugs:1:goal=1", "jugs:2,6:goal=5", "jugs:21,127,3:goal=100",
    "missionaries:4,4", "missionaries:30,30:boat=5", "bridge:1,1,9", "couples:1",
    "couples:2:island=required", "missionaries:3,3:island=pass-if-safe", "bridge:1,2,5:island=optional",
]  # fmt: skip
DIALOGS = [
    "Unsaved puzzles…",
    "Settings…",
    "Records…",
    "Daily calendar…",
    "Rules and keys",
    "About Statewalk",
    "Export…",
    "Set homework…",
]
LESSON_COMMANDS = ["add_view", "add_view", "add_text", "retake", "duplicate", "delete", "undo", "redo"]
RIVERS = ["halfway-house", "four-couples", "room-to-wait", "seasick-bear", "changing-sides", "restless-gold"]
SMALL_PUZZLES = ["jugs-3-5", "wolf-goat-cabbage", "missionaries", "five-puzzle", "romania", "halfway-house"]
EXERCISES = [
    "exercise:astar@romania", "exercise:bfs,corrections=true@missionaries", "exercise:dfs@halfway-house",
    "exercise:ucs,expansions=4@swamp", "exercise:greedy,expansions=3@eight-puzzle", "exercise:bfs@jugs-3-5",
]  # fmt: skip
SOLVERS = [
    BFS_SOURCE,
    BFS_SOURCE.replace("pop(0)", "pop()"),
    BFS_SOURCE.replace("moves + [move]", "[move] + moves"),
    BFS_SOURCE.replace("seen.add(child)", "seen.add([child])"),
    "def search(problem):\n    return [",
    "print('(0, 0)')\nprint('(3, 0)')",
]
PATH_ON_JUGS = "[(0, 0), (0, 5), (3, 2), (0, 2), (2, 0), (2, 5), (3, 4)]"
# Longer errands, which the monkey counts among its screens when it has seen them through.
ERRANDS = [
    "the teacher's console", "a new river", "a solver's saved file", "exported slides", "homework set",
    "a marked zip", "a filled gradebook",
]  # fmt: skip


class Monkey:
    """Every file that it saves goes into `folder`.

    `done` counts its actions, each one in a dialog too, and `screens` counts where they fell.
    """

    def __init__(self, app, seed, folder):
        self.app, self.random, self.files = app, Random(seed), SampleFiles(folder / "samples")
        self.meddler = Meddler(self.random, self.files)
        self.done, self.screens = Counter(), Counter()
        self.weights = {
            self.key: 36, self.click_stage: 12, self.drag: 4, self.click_control: 14, self.good_move: 8,
            self.touch_stage: 6, self.touch_control: 4,
            self.change_mode: 7, self.change_puzzle: 1.5, self.change_options: 3, self.linger: 1,
            self.retune: 3, self.take_turn: 0.7, self.do_exercise: 0.3, self.learn: 0.3,
            self.resize: 1, self.scrub: 2, self.review: 1, self.present: 0.15, self.lesson: 0.2,
            self.setting: 0.15, self.dialog: 0.4, self.edit_puzzle: 0.4, self.mark: 0.1,
            self.race: 0.8, self.edit_lesson: 0.3, self.use_console: 0.15,
            self.finish_game: 0.1, self.climb_ladder: 0.06, self.shuffle_river: 0.06, self.paste_graph: 0.04,
            self.paste_output: 0.15, self.question_reading: 0.03, self.follow_solver: 0.04,
            self.check_heuristic: 0.02, self.fill_gradebook: 0.04, self.set_homework: 0.015,
            self.export_slides: 0.005,
        }  # fmt: skip

    def act(self):
        self.do(self.random.choices(list(self.weights), list(self.weights.values()))[0])

    def do(self, action):
        self.count(action.__name__)
        # Painting is most of the cost, so it is on for a quarter of the time.
        self.app.window.setUpdatesEnabled(self.done.total() % 100 < 25)
        try:
            action()
            self.meddle_in_dialog("in a dialog", 3)
        finally:
            self.tidy()
        game = self.app.game
        assert game.puzzle is self.app.session.puzzle and self.app.mode.is_active
        assert game.length > 200 or game.puzzle.replay(game.so_far().moves).end == game.state

    def count(self, name):
        self.done[name] += 1
        self.screens.update(screens_shown(self.app))

    def tidy(self):
        wait_until(self.return_to_window)

    def return_to_window(self):
        """It may take several tries, since a job can open a dialog at any moment."""
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                dialog.done(0)
        delete_now()
        if not self.app.window.isActiveWindow():
            self.app.window.activateWindow()
            wait(0)
        return self.app.window.isActiveWindow()

    def point_in(self, widget):
        return QPoint(self.random.randint(0, widget.width()), self.random.randint(0, widget.height()))

    def key(self):
        self.app.press(self.random.choice(KEYS))

    def click_at(self, widget):
        window = self.app.window
        click = QTest.mouseDClick if self.random.random() < 0.1 else QTest.mouseClick
        point = widget.mapTo(window, self.point_in(widget))
        if QRect(QPoint(), window.windowHandle().size()).adjusted(1, 30, -1, -1).contains(point):
            click(window.windowHandle(), LEFT, pos=point)

    def click_stage(self):
        self.click_at(self.app.mode.stage)

    def drag(self):
        stage = self.app.mode.focus
        QTest.mousePress(stage, LEFT, pos=self.point_in(stage))
        QTest.mouseMove(stage, self.point_in(stage))
        if self.random.random() < 0.2:
            self.key()
        QTest.mouseRelease(stage, LEFT, pos=self.point_in(stage))

    def click_control(self):
        control = self.random.choice([*tab_stops(self.app.workspace), self.app.mode.stage])
        if isinstance(control, QComboBox) and control.count():
            control.setCurrentIndex(index := self.random.randrange(control.count()))
            control.activated.emit(index)
        else:
            self.click_at(control)

    def touch_stage(self):
        self.meddler.touch(self.app.mode.stage)

    def touch_control(self):
        self.meddler.touch(self.random.choice([*tab_stops(self.app.workspace), self.app.mode.stage]))

    def good_move(self):
        for _ in range(self.random.randint(1, 6)):
            advice = self.app.session.advisor.known(self.app.game.state)
            if advice and advice.move and hasattr(self.app.mode, "board"):
                self.app.mode.board.proposed.emit((advice.move,))

    def finish_game(self):
        """Then it watches the game again, or goes over its mistakes."""
        self.open(self.random.choice(SMALL_PUZZLES))
        self.app.press("Ctrl+2")
        self.count("at the covered answer")
        self.app.press("Ctrl+1")
        self.win()
        for name in self.random.sample(["review", "rerun"], 2):
            self.app.workspace.show_mode(name)
            self.count("after a game")

    def win(self):
        self.app.mode.board.proposed.emit(
            solve(self.app.game.puzzle.starting_at(self.app.game.state)).path.moves
        )

    def take_turn(self):
        self.app.workspace.show_mode("turn")
        self.act_rightly()

    def act_rightly(self):
        for _ in range(self.random.choice([0, 3, 6, 12, 60])):
            if self.app.mode.attempt and not self.app.mode.is_finished:
                self.app.mode.act(self.app.mode.attempt.right_action())

    def do_exercise(self):
        self.paste(self.random.choice([*EXERCISES, str(self.files.exercise)]))
        if self.app.workspace.mode_name == "turn":
            self.act_rightly()
            self.meddle("in an exercise", self.dialog_or(self.app.workspace), 12)

    def learn(self):
        chapter = self.random.choice(chapters())
        self.app.workspace.library_panel.choose_path(self.random.choice(["learn", "puzzles"]))
        self.app.window.course.open(chapter, self.random.randrange(chapter.length))
        for _ in range(3):
            if self.app.workspace.mode_name == "turn":
                self.act_rightly()
            self.meddle("in the course", self.dialog_or(self.app.workspace), 4)
            self.tidy()
            self.app.press(*["PgDown"] * self.random.randint(0, 4))

    def review(self):
        if self.app.game.is_solved:
            self.app.workspace.show_mode("review")

    def change_mode(self):
        self.app.press(f"Ctrl+{self.random.choice([1, 1, *range(1, len(TABS) + 1)])}")

    def change_puzzle(self):
        self.app.session.open(load(self.random.choice([*built_in_levels(), *ODD_PUZZLES])))

    def open(self, name):
        """At a desk, with no lesson being edited, so that every menu and button is there."""
        self.app.window.presenter.stop()
        self.close_lesson_editor()
        self.app.open(name)
        self.app.window.setUpdatesEnabled(True)
        self.tidy()

    def close_lesson_editor(self):
        if self.app.window.lesson_editor.is_open:
            self.app.window.lesson_editor.close()
            if QApplication.activeModalWidget():
                self.app.answer("Discard the changes")

    def paste(self, text):
        documents = self.app.window.documents
        QGuiApplication.clipboard().setText(text)
        self.app.menu("Paste puzzle")
        wait_until(lambda: not (documents.runner.is_busy or documents.own_solver.runner.is_busy))

    def shuffle_river(self):
        self.open(self.random.choice(RIVERS))
        before = self.app.session.puzzle
        self.app.press("Ctrl+U")
        wait_until(lambda: not self.app.mode.runner.is_busy)
        self.screens["a new river"] += self.app.session.puzzle is not before

    def paste_graph(self):
        self.open("jugs-3-5")
        self.paste("S,A,2\nA,G,3\nG,S,1")
        self.meddle_in_dialog("in a dialog", 8)

    def paste_output(self):
        self.open(self.random.choice(SMALL_PUZZLES))
        puzzle, choice = self.app.session.puzzle, self.random.choice
        order, path = search(
            puzzle, choice(["bfs", "dfs"]), self.random, mark=choice(["expand", "push", "never"]), most=60
        )
        states = choice([order, path or order, order[::2]])
        self.paste("\n".join(map(puzzle.short_text, states)))
        self.meddle("on a learner's solver", self.dialog_or(self.app.workspace), 10)

    def question_reading(self):
        """As a path this text is right for BFS, but as an order of visits it is wrong."""
        self.open("jugs-3-5")
        self.paste(PATH_ON_JUGS)
        self.app.choose(self.app.window.documents.own_solver.bar.meant, "bfs")
        self.app.dialog()
        self.meddle_in_dialog("in a dialog", 8)

    def follow_solver(self):
        self.open(self.random.choice(SMALL_PUZZLES))
        own, file = self.app.window.documents.own_solver, self.files.solver
        file.write_text(BFS_SOURCE)
        self.app.menu("Check your solver…")
        self.app.pick_file(file)
        wait_until(lambda: self.app.session.setup.learner)
        checks = QSignalSpy(own.runner.busy_changed)
        file.write_text(self.random.choice(SOLVERS) + "\n")
        wait_until(lambda: checks.count() and not own.runner.is_busy)
        self.screens["a solver's saved file"] += 1
        self.meddle("on a learner's solver", self.dialog_or(own.bar), 2)
        file.write_text(self.random.choice(SOLVERS))  # to be noticed during whatever comes next

    def check_heuristic(self):
        self.open("five-puzzle")
        self.app.menu("Check a heuristic…")
        self.app.pick_file_in_dialog(self.files.heuristic)
        self.app.click_button("Run it", self.app.dialog())
        wait(self.random.choice([0, 1000]))
        self.meddle_in_dialog("in a dialog", 8)

    def change_options(self):
        choice = self.random.choice
        self.app.session.setup.change_options(
            algorithm=choice(ALGORITHM_NAMES),
            duplicates=choice([None, None, *DUPLICATE_CHECKS]),
            ties=choice([None, *TIE_BREAKS]),
            preset=choice(list(PRESETS)),
            limit=choice([1, 100, 10_000, 100_000]),
        )

    def retune(self):
        choice = self.random.choice
        self.app.session.setup.change_options(weight=choice([0, 1, 1.5, 10]), depth=choice([0, 3, 12]))

    def scrub(self):
        self.app.mode.seek(self.random.randint(0, self.app.mode.last))

    def linger(self):
        wait(self.random.choice([20, 50, 150]))

    def resize(self):
        if not self.app.window.isFullScreen():
            self.app.window.resize(self.random.randint(960, 1500), self.random.randint(600, 900))

    def present(self):
        self.app.press("F11")

    def lesson(self):
        self.app.window.lessons.start(read_lesson(built_in_lesson(self.random.choice(BUILT_IN))))

    def setting(self):
        switch = self.random.choice(["reduced_motion", "hide_par", "arrows_move_blank", "coach"])
        theme = self.random.choice(["light", "dark", "contrast"])
        self.app.session.change_settings(theme=theme, **{switch: self.random.random() < 0.5})

    def dialog(self):
        text = self.random.choice(DIALOGS)
        action = next(action for action in self.app.window.actions() if action.text() == text)
        action.trigger()  # it does nothing while it is disabled, as some are in a race
        self.meddle_in_dialog("in a dialog", 15)

    def edit_puzzle(self):
        name = self.random.choice(self.random.choice([RIVERS, list(built_in_levels())]))
        editor = self.app.window.unsaved_puzzles
        self.random.choice([editor.edit_new, lambda: editor.edit_copy(load(name))])()
        self.meddle_in_dialog("in the puzzle editor", 40)

    def mark(self):
        self.app.window.documents.open_file(self.random.choice([self.files.work, self.files.zip]))
        wait(self.random.choice([0, 100, 300]))
        self.meddle_in_dialog("in the marks", 20)

    def fill_gradebook(self):
        """Then it looks at the work that was in the zip."""
        self.open("jugs-3-5")
        self.app.window.documents.open_file(self.files.zip)
        marks, copy = self.app.dialog(), self.files.folder / "filled.csv"
        wait_until(marks.gradebook_button.isEnabled)
        self.screens["a marked zip"] += 1
        copy.unlink(missing_ok=True)
        self.app.click(marks.gradebook_button)
        self.app.pick_file_in_dialog(self.files.gradebook)
        wait_until(lambda: self.app.dialog() is not marks)
        for _ in range(4):
            self.count("in a gradebook")
            self.meddler.use(self.app.dialog().points)
        self.app.click(self.app.dialog().save_button)
        self.app.pick_file_in_dialog(copy)
        self.screens["a filled gradebook"] += copy.exists()
        self.app.click_row(marks.table, next(n for n, each in enumerate(marks.table.entries) if each.marks))
        if marks.card.open_button.isVisible():
            self.app.click(marks.card.open_button)
        self.meddle("on a student's work", self.dialog_or(self.app.workspace), 6)

    def set_homework(self):
        self.open(self.random.choice(SMALL_PUZZLES))
        self.app.menu("Set homework…")
        dialog, folder = self.app.dialog(), self.files.folder / f"set {self.done.total()}"
        self.count("in a dialog")
        dialog.form.roster.open(self.files.gradebook)
        self.meddler.use(dialog.form.task)
        dialog.form.folder.setText(str(folder))
        self.app.click(dialog.set_button)
        wait_until(lambda: dialog.sheets_button.isVisible() or dialog.message.isVisible())
        self.screens["homework set"] += folder.exists()

    def export_slides(self):
        self.open("jugs-3-5")
        self.files.lesson.write_text(BY_HAND)  # the lesson editor may have saved long searches in it
        self.paste(str(self.files.lesson))
        self.app.menu("Export…")
        dialog, file = self.app.dialog(), self.files.folder / "slides.pdf"
        self.count("in a dialog")
        file.unlink(missing_ok=True)
        dialog.file.setText(str(file))
        self.app.click(dialog.export_button)
        wait_until(file.exists)
        self.screens["exported slides"] += 1

    def climb_ladder(self):
        self.open(self.random.choice(["jugs-3-5", "wolf-goat-cabbage", "eight-puzzle", "romania", "swamp"]))
        self.app.press("Ctrl+G")
        self.app.click_button("Climb the ladder")
        wait_until(lambda: not self.app.mode.runner.is_busy)
        self.count("on a ladder")
        if self.random.random() < 0.6:
            self.app.settle()
            self.app.mode.start()
            self.win()

    def race(self):
        self.app.workspace.show_mode("race")
        race = self.app.mode
        rivals = [stop for stop in tab_stops(race.panel) if isinstance(stop, RivalButton)]
        if rivals:
            self.random.choice(rivals).click()
            wait(30)
            self.app.press("Space")
            if self.random.random() < 0.7 and race.race_stage.countdown.isVisible():
                race.start()

    def edit_lesson(self):
        self.app.window.presenter.stop()
        editor = self.app.window.lesson_editor
        editor.open()
        if editor.is_shown:
            self.app.menu("Add this view")
            if editor.draft.slides:  # without any, the buttons for a scene are disabled
                getattr(editor, self.random.choice(LESSON_COMMANDS))()
            self.meddle(
                "in the lesson editor",
                lambda: QApplication.activeModalWidget() or (editor.bar if editor.is_shown else None),
                15,
            )
            if self.random.random() < 0.6:  # or it would be open for most of the run
                self.tidy()
                self.close_lesson_editor()

    def use_console(self):
        """It needs a second screen."""
        presenter = self.app.window.presenter
        if self.random.random() < 0.7:
            self.lesson()
            self.tidy()
        presenter.start()
        before = self.done.total()
        self.meddle("on the console", lambda: presenter.console, 40)
        self.screens["the teacher's console"] += self.done.total() - before
        presenter.stop()

    def dialog_or(self, widget):
        return lambda: QApplication.activeModalWidget() or widget

    def meddle_in_dialog(self, name, times):
        self.meddle(name, QApplication.activeModalWidget, times)

    def meddle(self, name, place, times):
        """Work in whatever `place` gives, for as long as it gives something."""
        wait(0)
        for _ in range(times):
            if not (widget := place()):
                return
            self.count(name)
            self.meddler.act(widget)
