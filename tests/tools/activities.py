"""The six kinds of work that the kill run interrupts, each done through the real widgets.

Each class finds its work as a user would (`open`), reads it from the window (`state`), changes it (`step`)
and leaves (`close`). `begin` prepares for the steps. Some work is stored before its click returns, so a
step first tells `expect` what it will lead to. What the window itself reads from a store is counted here
instead, or a save that never happened would go unnoticed.
"""

from string import ascii_lowercase

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from statewalk import load, solve
from statewalk.classroom.course import chapters
from statewalk.gui.editor.forms import TitleForm
from statewalk.gui.shell.unsaved_puzzles import PuzzleAutosave
from statewalk.puzzles.files import identity
from tests.tools.course import do_slide
from tests.tools.driver import delete_now, wait_until
from tests.tools.exercises import click_out, open_exercise
from tests.tools.meddling import Meddler


class Activity:
    def __init__(self, app, files, random, expect):
        self.app, self.files, self.random, self.expect = app, files, random, expect

    def begin(self):
        pass

    def close(self):
        """Returns the state that `open` should find next time."""
        return self.state()

    def type_letter(self, field):
        field.setFocus()
        QTest.keyClick(field, self.random.choice(ascii_lowercase + ' "\\#'))


class Play(Activity):
    # The course has none of these, so it adds nothing to their records.
    PUZZLES = ("jugs-8-5", "heavy-family", "halfway-house", "five-puzzle", "greedy-trap")

    def open(self):
        if self.app.session.is_temporary:  # another activity has taken the stage
            self.app.window.documents.resume()
        self.app.press("Ctrl+1")
        self._count_records()

    def _count_records(self):
        key = identity(self.app.game.puzzle)
        self.records = sum(record.identity == key for record in self.app.session.storage.games())

    def state(self):
        """A finished game lives on only as its record."""
        game = self.app.game
        moves, undone = ([], 0) if game.is_solved else (game.line.moves, game.line.length - game.cursor)
        return {"puzzle": game.puzzle.name, "moves": moves, "undone": undone, "records": self.records}

    def begin(self):
        self.app.workspace.open_to_play(load(self.random.choice(self.PUZZLES)))
        self.app.settle()
        self._count_records()

    def step(self):
        app, game, before = self.app, self.app.game, self.state()
        if game.is_solved:
            app.press("Ctrl+R")
        elif game.length and self.random.random() < 0.15:
            self.expect(before | {"undone": before["undone"] + 1})
            app.press("Ctrl+Z")
        else:
            move = solve(game.puzzle.starting_at(game.state)).path.moves[0]
            if game.puzzle.is_goal(game.puzzle.apply(game.state, move)):
                self.records += 1
                recorded = before | {"records": self.records}
                self.expect(recorded)
                self.expect(recorded | {"moves": [], "undone": 0})
            else:
                self.expect(before | {"moves": [*game.so_far().moves, move], "undone": 0})
            app.mode.board.finish()
            app.play_by_mouse([move])


class Exercise(Activity):
    def open(self):
        if self.app.window.banner.offer.isVisible() and self.random.random() < 0.5:
            self.app.click_button("Resume")
        else:
            open_exercise(self.app, self.files.exercise)
        self.app.come_to_rest()

    def state(self):
        return [f"{action.kind} {action.value}" for action in self.app.mode.attempt.actions]

    def step(self):
        attempt = self.app.mode.attempt
        if attempt.is_finished or (attempt.actions and self.random.random() < 0.15):
            self.app.click(self.app.mode.undo_button)
        else:
            click_out(self.app, attempt.right_action())


class Course(Activity):
    def open(self):
        self.panel = self.app.workspace.library_panel
        if not self.panel.isVisible():
            self.app.press("Ctrl+L")
        self.app.click(self.panel.tabs["learn"])
        self.undone = {row.chapter.name: set(row.undone) for row in self.panel.course.rows}

    def state(self):
        """The slides that are still to do."""
        return {name: sorted(slides) for name, slides in self.undone.items()}

    def begin(self):
        self.app.click(self.random.choice([self.panel.course.go_on, *self.panel.course.rows]))
        self.app.settle()

    def step(self):
        app, lessons = self.app, self.app.window.lessons
        if lessons.guide.is_complete and lessons.is_at_end and app.window.course.chapter == chapters()[-1]:
            app.window.course.go_on()  # Next would leave the course
        elif lessons.guide.is_complete:
            app.click(app.workspace.lesson_buttons.next)
        else:
            self.undone[app.window.course.chapter.name].discard(lessons.index)
            self.expect(self.state())
            do_slide(app)


class PuzzleEditor(Activity):
    EXAMPLES = ("halfway-house", "seasick-bear", "jugs-3-5", "eight-puzzle", "romania", "swamp")

    def open(self):
        self.dialog = None
        if any(notice.offer == "Edit it" for notice in self.app.window.banner.notices):
            while self.app.window.banner.notices[-1].offer != "Edit it":
                self.app.click_button("Dismiss")
            self.app.click_button("Edit it")
            self.dialog = self.app.dialog()

    def state(self):
        drafts = self.dialog.unsaved_drafts().values() if self.dialog else []
        return [[draft.wording, repr(self.dialog.form.draft())] for draft in drafts]

    def begin(self):
        self.app.window.unsaved_puzzles.edit_copy(load(self.random.choice(self.EXAMPLES)))
        self.dialog, self.meddler = self.app.dialog(), Meddler(self.random, self.files)
        self.dialog.activateWindow()
        wait_until(self.dialog.isActiveWindow)

    def step(self):
        form = self.dialog.form
        if self.random.random() < 0.3:
            self.type_letter(self.dialog.findChild(TitleForm).title)
        elif form.preview and self.random.random() < 0.5:
            self.meddler.point_at(form.preview)
        else:
            self.meddler.use(self.random.choice(self.meddler.controls(form)))
        while popup := QApplication.activePopupWidget():
            popup.close()

    def close(self):
        """Discards the puzzle, so that the next turn is on another family."""
        app = self.app
        if self.dialog:
            app.answer("Cancel")
        self.dialog = None
        delete_now()
        app.menu("Unsaved puzzles…")
        listing = app.dialog()
        if PuzzleAutosave.existing():
            app.click_button("Discard", listing)
            app.click_button("Discard", app.dialog())
        app.answer("Close")
        return self.state()


class LessonEditor(Activity):
    def open(self):
        """Unsaved work comes back by itself."""
        self.editor = self.app.window.lesson_editor
        if not self.editor.is_open:
            self.app.window.documents.open_file(self.files.lesson)
            self.app.settle()
            self.app.press("Ctrl+Shift+L")
        self.app.settle()

    def state(self):
        """The steps of the selected slide are read from their box, where they may still be being typed."""
        steps = [slide.spec.steps for slide in self.editor.draft.slides]
        steps[self.editor.index] = int(self.editor.bar.fields.steps.text())
        return {"steps": steps, "text": self.editor.draft.text}

    def step(self):
        app, bar, count = self.app, self.editor.bar, len(self.editor.draft.slides)
        match self.random.choice(["type"] * 4 + ["steps"] * 2 + ["choose", "choose", "add", "undo"]):
            case "steps" if bar.fields.steps.isVisible():
                bar.fields.steps.setFocus()
                bar.fields.steps.selectAll()
                QTest.keyClick(bar.fields.steps, self.random.choice("123456789"))
            case "choose":
                app.click_row(bar.strip, self.random.randrange(count))
            case "add":
                app.click_button("Duplicate the scene" if count < 6 else "Delete the scene", bar)
            case "undo" if self.editor.draft.can_undo:
                app.click_button("Undo in the lesson", bar)
            case _:
                self.type_letter(self.random.choice([bar.title, bar.fields.caption, bar.fields.notes]))

    def close(self):
        if self.editor.bar.save.isEnabled():
            self.app.click(self.editor.bar.save)
        state = self.state()
        self.app.click_button("Stop preparing")
        return state


class Marking(Activity):
    def open(self):
        self.app.window.documents.open_file(self.files.work)
        self.dialog = self.app.dialog()
        self.dialog.activateWindow()
        self._wait_for_marks()
        entries = self.dialog.table.entries
        self.scores = {
            each.key: round(100 * each.overruled) for each in entries if each.overruled is not None
        }
        overruled = (each.key for each in entries if any(mark.is_owner_overruled for mark in each.marks))
        self.owner = next(overruled, None)  # of the file with no name

    def _wait_for_marks(self):
        wait_until(self.dialog.save_button.isEnabled)

    def state(self):
        """What the teacher has typed and chosen, whether or not the table shows it yet."""
        return {"scores": self.scores, "owner": self.owner}

    def step(self):
        self._wait_for_marks()
        self._choose_owner() if self.random.random() < 0.2 else self._change_score()

    def _change_score(self):
        table, card = self.dialog.table, self.dialog.card
        table.setFocus()
        self.app.click_row(
            table, self.random.choice([n for n, each in enumerate(table.entries) if each.student])
        )
        key = table.entry.key
        if key in self.scores and self.random.random() < 0.3:
            del self.scores[key]
            self.expect(self.state())
            self.app.click(card.reset_button)
            return
        shown = str(card.score.value())
        digits = self.random.choice([str(score) for score in range(11, 100) if str(score)[0] != shown[0]])
        card.score.setFocus()
        card.score.selectAll()
        for count, digit in enumerate(digits, 1):
            self.scores[key] = int(digits[:count])
            self.expect(self.state())
            QTest.keyClick(card.score, digit)
        if self.random.random() < 0.5:
            QTest.keyClick(card.score, Qt.Key.Key_Return)

    def _choose_owner(self):
        table, card = self.dialog.table, self.dialog.card
        table.setFocus()
        files = [[mark.hand_in.short_name for mark in each.marks] for each in table.entries]
        row = next(row for row, names in enumerate(files) if "unnamed.txt" in names)
        self.app.click_row(table, row)
        self.app.choose(card.file, files[row].index("unnamed.txt"))
        place = card.owner.currentIndex()
        way = self.random.choice([way for way in (-1, 1) if 0 <= place + way < card.owner.count()])
        self.owner = [None, *self.dialog.marking.task.student_keys][place + way]
        self.expect(self.state())
        QTest.keyClick(card.owner, Qt.Key.Key_Down if way > 0 else Qt.Key.Key_Up)

    def close(self):
        self.app.answer("Close")
        return self.state()


ACTIVITIES = {
    "play": Play,
    "exercise": Exercise,
    "course": Course,
    "puzzle editor": PuzzleEditor,
    "lesson editor": LessonEditor,
    "marking": Marking,
}
