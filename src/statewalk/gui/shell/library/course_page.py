"""The library's Learn path: the course's chapters, and how much of each is done."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from statewalk.classroom.course import Chapter, chapters, next_chapter
from statewalk.game.progress import PlayerProgress
from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import draw_box, pen, smooth_painter
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.shell.library.painting import paint_number
from statewalk.gui.widgets.controls import Button, column, label, scrolling, tooltip
from statewalk.support.i18n import _

_ROW_HEIGHT, _INDENT, _DOT = 54, 34, 8


class ChapterButton(Button):
    """A chapter's title, over a dot for each of its slides."""

    def __init__(self, chapter: Chapter, number: int, page: "CoursePage") -> None:
        super().__init__(chapter.title, lambda: page.chosen.emit(chapter))
        self.chapter, self._number = chapter, number
        self.undone: list[int] = []
        self.is_next = False

    def sizeHint(self) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_progress(self, undone: list[int], is_next: bool) -> None:
        self.undone, self.is_next, length = undone, is_next, self.chapter.length
        words = _("Done: {done} of {count}").format(done=length - len(undone), count=length)
        self.setAccessibleDescription(words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = theme.current(), QRectF(self.rect())
        card = box.adjusted(1, 1, -2, -1)
        with smooth_painter(self) as painter:
            if self.hasFocus():
                draw_box(painter, card, 10, colours.accent_soft, pen(colours.accent, 1.5))
            elif self.underMouse() or self.is_next:
                draw_box(painter, card, 10, colours.sunken if self.underMouse() else colours.warm_soft)
            paint_number(painter, box, self._number, not self.undone, self.is_next)
            title = QRectF(_INDENT, 7, box.width() - _INDENT - 6, 22)
            draw_text(painter, title, self.chapter.title, 14, colours.text, align=Qt.AlignmentFlag.AlignLeft)
            for index in range(self.chapter.length):
                dot = QRectF(_INDENT + 1 + index * _DOT * 1.6, 34, _DOT, _DOT)
                face, edge = (colours.surface, colours.muted) if index in self.undone else (colours.good,) * 2
                draw_box(painter, dot, _DOT / 2, face, pen(edge, 1))


class CoursePage(QWidget):
    chosen = Signal(object)
    check_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._next = chapters()[0]
        self.rows = [ChapterButton(chapter, number, self) for number, chapter in enumerate(chapters(), 1)]
        self.go_on = Button("", lambda: self.chosen.emit(self._next), "primary")
        about = label(
            _("How does a computer solve a puzzle? Find out by doing it, in about an hour."), "small"
        )
        about.setContentsMargins(4, 4, 4, 0)
        check = Button(_("Check your solver…"), self.check_wanted.emit)
        advice = _("Choose your program’s file. Or copy what it printed, and paste that into this window.")
        check.setToolTip(tooltip(advice))
        self.setLayout(column(about, self.go_on, scrolling(column(*self.rows, None, spacing=0)), check))

    def show_progress(self, progress: PlayerProgress) -> None:
        following = next_chapter(progress)
        self._next = following or chapters()[0]
        for row in self.rows:
            row.show_progress(row.chapter.undone(progress), row.chapter == following)
        self.go_on.relabel(_("Go on learning") if progress.course and following else _("Start the course"))
