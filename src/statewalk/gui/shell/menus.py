"""The menus, and every shortcut that works whichever widget has the focus. A teacher's tools are in Teach."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from statewalk.gui.families.registry import needs_arrow_keys
from statewalk.gui.modes.play.mode import PlayMode
from statewalk.gui.modes.play.playing import PlayingMode
from statewalk.gui.modes.registry import TABS
from statewalk.gui.shell.dialog_opener import DialogOpener
from statewalk.gui.shell.documents import Documents
from statewalk.gui.shell.lesson_editor.editor import LessonEditor
from statewalk.gui.shell.presenting.presenter import Presenter
from statewalk.gui.shell.unsaved_puzzles import UnsavedPuzzles
from statewalk.gui.shell.workspace import Workspace
from statewalk.gui.widgets.controls import without_shortcut
from statewalk.puzzles import daily
from statewalk.puzzles.catalogue import own_file
from statewalk.puzzles.families import FAMILIES
from statewalk.support.file_names import escape_surrogates, stored_path
from statewalk.support.i18n import _
from statewalk.support.text import printable

Standard = QKeySequence.StandardKey
Key = str | Standard

_LONGEST_PATH, _LONGEST_TITLE = 300, 80


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        presenter: Presenter,
        documents: Documents,
        dialogs: DialogOpener,
        unsaved: UnsavedPuzzles,
        editor: LessonEditor,
    ) -> None:
        self._window, self._workspace, self._session = window, workspace, workspace.session
        self._presenter, self._documents, self._dialogs = presenter, documents, dialogs
        self._unsaved, self._editor = unsaved, editor
        self._conditions: list[tuple[QAction, Callable[[], object]]] = []
        bar = window.menuBar()
        self._file(bar.addMenu(_("&File")))
        self._edit(bar.addMenu(_("&Edit")))
        self._game(bar.addMenu(_("&Game")))
        self._keys_for_buttons()
        self._teach(bar.addMenu(_("&Teach")))
        help_menu = bar.addMenu(_("&Help"))
        self._add(help_menu, _("Rules and keys"), dialogs.help, "F1", Standard.HelpContents)
        self._add(help_menu, _("About Statewalk"), dialogs.about).setMenuRole(QAction.MenuRole.AboutRole)
        for changed in (workspace.mode_changed, presenter.changed, presenter.lessons.changed, editor.changed):
            changed.connect(self._enable)

    def _add(
        self,
        menu: QMenu | None,
        text: str,
        run: Callable[[], object],
        *keys: Key,
        when: Callable[[], object] | None = None,
    ) -> QAction:
        action = QAction(text, self._window)
        sequences = [
            found
            for key in keys
            for found in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        ]
        action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
        action.triggered.connect(lambda: run())
        self._window.addAction(action)  # so that it works while the menu bar is hidden
        if menu:
            menu.addAction(action)
        if when:
            self._conditions.append((action, when))
        return action

    def _enable(self) -> None:
        for action, condition in self._conditions:
            action.setEnabled(bool(condition()))

    def _file(self, menu: QMenu) -> None:
        dialogs, documents, session = self._dialogs, self._documents, self._session
        self._add(menu, _("New puzzle…"), self._unsaved.edit_new, Standard.New)
        with_file = partial(self._add, menu, when=self._has_file)
        editing = partial(self._add, menu, when=lambda: self._has_file() and self._may_show_answers())
        editing(_("Edit a copy…"), lambda: self._unsaved.edit_copy(session.puzzle), "Ctrl+E")
        self._add(menu, _("Unsaved puzzles…"), self._unsaved.show_list)
        self._add(menu, _("Open…"), documents.pick_and_open, Standard.Open)
        recent = menu.addMenu(_("Open recent"))
        menu.aboutToShow.connect(lambda: self._list_recent(recent))
        menu.addSeparator()
        self._save_game = self._add(menu, _("Save game…"), documents.save_game, Standard.Save)
        with_file(_("Save puzzle…"), documents.save_puzzle)
        remove = _("Remove from the library")
        self._add(menu, remove, documents.remove_from_library, when=lambda: own_file(session.puzzle))
        menu.aboutToShow.connect(self._enable)
        menu.addSeparator()
        settings = self._add(menu, _("Settings…"), dialogs.settings, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        leave = self._add(menu, _("Quit"), self._window.close, "Ctrl+Q", Standard.Quit)
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _saving_lessons(self, menu: QMenu) -> None:
        """Ctrl+S saves the lesson while one is being edited, and otherwise the game."""
        editor = self._editor
        lesson = self._add(menu, _("Save lesson"), editor.save)
        lesson_as = self._add(menu, _("Save lesson as…"), editor.save_as, "Ctrl+Shift+S")
        game, keys = self._save_game, self._save_game.shortcuts()

        def assign_shortcut() -> None:
            for action in (lesson, lesson_as):
                action.setVisible(editor.is_open)
            lesson.setShortcuts(keys if editor.is_open else [])
            game.setShortcuts([] if editor.is_open else keys)

        editor.changed.connect(assign_shortcut)
        assign_shortcut()

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in map(stored_path, self._session.settings.recent_files):
            name = printable(escape_surrogates(str(path)[-_LONGEST_PATH:]))
            menu.addAction(without_shortcut(name), partial(self._documents.open_file, path))
        menu.setEnabled(not menu.isEmpty())

    def _edit(self, menu: QMenu) -> None:
        workspace, documents = self._workspace, self._documents
        editor = self._editor

        def undo_or_redo(direction: int) -> None:
            if documents.exercises.shown:
                documents.exercises.undo()
            elif self._playing() and not editor.has_focus:
                workspace.mode.step(direction)
            else:
                editor.undo() if direction < 0 else editor.redo()

        def has_history() -> bool:
            return bool(self._playing() or editor.is_shown)

        self._add(
            menu,
            _("Undo"),
            partial(undo_or_redo, -1),
            Standard.Undo,
            when=lambda: has_history() or documents.exercises.shown,
        )
        self._add(menu, _("Redo"), partial(undo_or_redo, 1), "Ctrl+Shift+Z", Standard.Redo, when=has_history)
        menu.addSeparator()
        self._add(menu, _("Copy puzzle"), documents.copy, Standard.Copy)
        self._add(menu, _("Paste puzzle"), documents.paste, Standard.Paste)

    def _has_file(self) -> bool:
        return self._session.puzzle.kind in FAMILIES

    def _may_show_answers(self) -> bool:
        """Several dialogs solve the open puzzle, which would win a race for the player."""
        return not self._session.is_racing or self._session.game.watched

    def _has_views(self) -> bool:
        return self._workspace.mode_name in ("search", "compare", "race")

    def _playing(self) -> PlayingMode | None:
        return mode if isinstance(mode := self._workspace.mode, PlayingMode) else None

    def _play(self) -> PlayMode | None:
        return mode if isinstance(mode := self._workspace.mode, PlayMode) else None

    def _game(self, menu: QMenu) -> None:
        session, workspace = self._session, self._workspace

        def can_shuffle() -> bool:
            return bool(self._play() and session.puzzle.most_shuffle_moves)

        def in_play(command: Callable[[PlayMode], None]) -> Callable[[], None]:
            return lambda: command(mode) if (mode := self._play()) else None

        playing = partial(self._add, menu, when=self._playing)
        playing(_("Restart"), session.restart, "Ctrl+R")
        self._add(menu, _("Hint"), in_play(PlayMode.hint), "H", when=self._play)
        self._add(menu, _("Shuffle"), in_play(PlayMode.shuffle), "Ctrl+U", when=can_shuffle)
        menu.addSeparator()
        self._add(menu, _("Race the solver"), lambda: workspace.show_mode("race"), "Ctrl+G")
        self._add(menu, _("Write your own solver…"), lambda: self._documents.own_solver.write())
        self._add(menu, _("Check your solver…"), lambda: self._documents.own_solver.pick())
        menu.addSeparator()
        self._add(
            menu,
            _("Daily puzzle"),
            lambda: workspace.open_to_play(daily.daily_puzzle(daily.today())),
            "Ctrl+D",
        )
        self._add(menu, _("Daily calendar…"), self._dialogs.daily_calendar)
        self._add(menu, _("Records…"), self._dialogs.records)

    def _keys_for_buttons(self) -> None:
        """These have a button in the window, so they need no place in a menu."""
        workspace, presenter = self._workspace, self._presenter
        add = partial(self._add, None)
        for number, (name, title) in enumerate(TABS.items(), 1):
            add(_(title), partial(workspace.choose_tab, name), f"Ctrl+{number}")
        other = add(_("The other view"), lambda: workspace.mode.next_view(), "V", when=self._has_views)
        other.triggered.connect(presenter.annotations.clear)
        add(_("Step forward"), partial(presenter.step, 1), "PgDown")
        add(_("Step back"), partial(presenter.step, -1), "PgUp")
        add(_("Library"), workspace.toggle_library, "Ctrl+L")
        add(_("Mute"), workspace.toggle_mute, "Ctrl+Shift+M")
        add(_("Add this view"), self._editor.add_view, "Ctrl+Shift+A", when=lambda: not presenter.is_on)

    def _teach(self, menu: QMenu) -> None:
        dialogs, presenter, lessons = self._dialogs, self._presenter, self._presenter.lessons
        listed = menu.addMenu(_("Lessons"))
        listed.aboutToShow.connect(lambda: self._list_lessons(listed))
        in_lesson = partial(self._add, menu, when=lambda: lessons.lesson)
        for_a_lesson = [
            in_lesson(_("Next scene"), partial(lessons.skip, 1), "N", "Shift+PgDown"),
            in_lesson(_("Previous scene"), partial(lessons.skip, -1), "P", "Shift+PgUp"),
        ]

        def show_while_in_a_lesson() -> None:
            for action in for_a_lesson:
                action.setVisible(lessons.lesson is not None)

        lessons.changed.connect(show_while_in_a_lesson)
        show_while_in_a_lesson()
        self._add(
            menu, _("Prepare a lesson"), self._editor.open, "Ctrl+Shift+L", when=lambda: not presenter.is_on
        )
        self._saving_lessons(menu)
        menu.addSeparator()
        self._add(menu, _("Present"), presenter.start, "F5", "Shift+F5")
        screens = menu.addMenu(_("Present on"))
        menu.aboutToShow.connect(lambda: self._list_screens(screens))
        self._add(menu, _("Export…"), dialogs.export, "Ctrl+Shift+E", when=self._may_show_answers)
        menu.addSeparator()
        self._add(menu, _("Set homework…"), dialogs.set_homework, when=self._may_show_answers)
        self._add(menu, _("Mark homework…"), lambda: self._documents.marking.show_marks())
        self._add(menu, _("Check a heuristic…"), dialogs.check_heuristic, when=self._may_show_answers)
        self._keys_for_presenting()

    def _keys_for_presenting(self) -> None:
        presenter, lessons = self._presenter, self._presenter.lessons

        def arrows_drive_lesson() -> bool:
            are_taken = self._playing() and needs_arrow_keys(self._session.puzzle)
            return presenter.is_on and bool(lessons.lesson) and not are_taken

        def up_and_down_step() -> bool:
            """In a game the scene gets these keys first, and the window gets them only if it ignores them."""
            return arrows_drive_lesson() or (presenter.is_on and not self._playing())

        self._add(None, "", presenter.toggle, "F11")
        presenting = partial(self._add, None, "", when=lambda: presenter.is_on)
        presenting(presenter.escape, "Esc")
        presenting(presenter.toggle_blank, ".")
        presenting(partial(presenter.annotations.toggle, "spotlight"), "S")
        presenting(partial(presenter.annotations.toggle, "pen"), "D")
        presenting(presenter.annotations.erase, "Shift+D")
        presenting(presenter.swap_screens, "X")
        presenting(partial(presenter.zoom, 1), "+", "=", Standard.ZoomIn)
        presenting(partial(presenter.zoom, -1), "-", Standard.ZoomOut)
        presenting(lambda: self._workspace.mode.next_companion(), "C")
        self._add(None, "", lambda: self._workspace.mode.toggle_quiz(), "Q", when=self._is_searching)
        for direction, across, along in ((1, "Right", "Down"), (-1, "Left", "Up")):
            self._add(None, "", partial(presenter.step, direction), across, when=arrows_drive_lesson)
            self._add(None, "", partial(presenter.step, direction), along, when=up_and_down_step)

    def _list_screens(self, menu: QMenu) -> None:
        menu.clear()
        for screen in QGuiApplication.screens():
            text = f"{without_shortcut(screen.name())} ({screen.size().width()}×{screen.size().height()})"
            menu.addAction(text, partial(self._presenter.present_on, screen.name()))
        menu.menuAction().setVisible(len(QGuiApplication.screens()) > 1)

    def _is_searching(self) -> bool:
        return self._workspace.mode_name == "search"

    def _list_lessons(self, menu: QMenu) -> None:
        """The built-in ones, and then those that the teacher has opened or saved."""
        from statewalk.classroom.lessons import BUILT_IN, built_in_lesson, lesson_titles

        settings, built_in = self._session.settings, list(map(built_in_lesson, BUILT_IN))
        own = [
            path
            for path in map(stored_path, settings.lessons + settings.recent_files)
            if path not in built_in
        ]
        menu.clear()
        for path, title in lesson_titles(built_in).items():
            menu.addAction(title, partial(self._documents.open_built_in_lesson, path))
        menu.addSeparator()
        for path, title in sorted(lesson_titles(own).items(), key=lambda pair: pair[1].casefold()):
            text = without_shortcut(printable(title[:_LONGEST_TITLE]))
            menu.addAction(text, partial(self._documents.open_file, path))
