"""Takes a learner through the Learn course, a chapter at a time, and saves what they have done."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from statewalk.gui.shell.documents import Documents
from statewalk.gui.shell.lesson_player import LessonPlayer
from statewalk.gui.shell.workspace import Workspace
from statewalk.support.i18n import _

if TYPE_CHECKING:
    from statewalk.classroom.course import Chapter


class Course(QObject):
    def __init__(self, workspace: Workspace, lessons: LessonPlayer, documents: Documents) -> None:
        super().__init__(workspace)
        self._workspace, self._lessons, self._documents = workspace, lessons, documents
        self._storage = workspace.session.storage
        self._opened: tuple[Chapter, object] | None = None  # and its lesson
        workspace.library_panel.chapter_chosen.connect(self.open)
        workspace.library_panel.check_wanted.connect(self._check_own)
        workspace.adapter.course_wanted.connect(self.go_on)
        lessons.slide_done.connect(self._save_slide)

    @property
    def chapter(self) -> "Chapter | None":
        """The one that is open."""
        return self._opened[0] if self._opened and self._opened[1] is self._lessons.lesson else None

    def go_on(self) -> None:
        from statewalk.classroom.course import chapters, next_chapter

        self._workspace.library_panel.choose_path("learn")
        self.open(next_chapter(self._storage.progress()) or chapters()[0])

    def open(self, chapter: "Chapter", index: int | None = None) -> None:
        """Unless told where, at its first slide that is not done."""
        from statewalk.classroom.course import chapters
        from statewalk.classroom.lessons import read_lesson

        if index is None:
            index = min(chapter.undone(self._storage.progress()), default=0)
        later = chapters()[chapters().index(chapter) + 1 :]
        sequel: tuple[str, Callable[[], None]] = (_("Write your own"), self._write_own)
        if later:
            sequel = (_("Next chapter"), partial(self.open, later[0]))
        lesson = read_lesson(chapter.path)
        self._opened = (chapter, lesson)
        self._lessons.start(lesson, index, sequel)
        self._workspace.make_room_for_lesson()

    def _check_own(self) -> None:
        self._documents.own_solver.pick()

    def _write_own(self) -> None:
        self._lessons.close()
        self._workspace.show_mode("play")
        self._documents.own_solver.write()

    def _save_slide(self) -> None:
        if chapter := self.chapter:
            self._storage.change_progress(lambda old: old.with_scene_done(chapter.name, self._lessons.index))
            self._workspace.library_panel.show_progress()
