"""A lesson as slides: a PDF with a page for each click.

A child process (`gui/shell/slides.py`) gives the lesson and prints its own window. Qt has one style sheet for
a whole process, so presenting here would restyle the user's window too. The child also gets a data folder of
its own, so that the user's settings do not change the slides, and the slides leave no trace in their records.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

import msgspec

from statewalk.classroom.lessons import Lesson, SlideSpec, portable
from statewalk.students.process import child_command
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, language
from statewalk.support.paths import cache_folder
from statewalk.support.work import Progress, Work
from statewalk.support.writing import check_writable, write_atomically

# The files in the folder that the two processes share. The progress is one byte for each finished scene.
REQUEST_FILE, PROGRESS_FILE, SLIDES_FILE = "request.json", "progress", "slides.pdf"

_POLL_SECONDS = 0.05


class SlidesRequest(msgspec.Struct):
    title: str
    scenes: list[SlideSpec]  # they name no file, so a lesson need not have been saved


class LessonExport:
    """Exports a lesson as slides. A bad request is refused before any work is done."""

    def __init__(self, lesson: Lesson, path: Path) -> None:
        if path.suffix.lower() != ".pdf":
            message = _("{file}: for this export, the file's name must end in {suffixes}.")
            raise StatewalkError(message.format(file=path, suffixes=".pdf"))
        check_writable(path)
        self.path = path
        scenes = [
            slide.spec
            if slide.is_text
            else msgspec.structs.replace(slide.spec, puzzle=portable(slide.puzzle))
            for slide in lesson.slides
        ]
        self._request, self._pdf = SlidesRequest(lesson.name, scenes), b""

    def searching(self) -> Work[None]:
        with TemporaryDirectory(prefix="statewalk-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / REQUEST_FILE).write_bytes(msgspec.json.encode(self._request))
            (folder / PROGRESS_FILE).touch()
            yield from self._running_child(folder)
            self._pdf = (folder / SLIDES_FILE).read_bytes()

    def _running_child(self, folder: Path) -> Work[None]:
        log = folder / "log.txt"
        own = {"STATEWALK_HOME": str(folder), "STATEWALK_CACHE": str(cache_folder()), "LANGUAGE": language()}
        with log.open("wb") as errors:
            child = subprocess.Popen(
                child_command("statewalk.gui.shell.slides"),
                stdin=subprocess.DEVNULL,
                stdout=errors,
                stderr=errors,
                env=os.environ | own,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        try:
            while child.poll() is None:
                yield Progress(
                    _("Drawing"), (folder / PROGRESS_FILE).stat().st_size, len(self._request.scenes)
                )
                sleep(_POLL_SECONDS)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            reason = log.read_text("utf-8", errors="replace").strip().rpartition("\n")[2]
            raise StatewalkError(_("The slides could not be made. {reason}").format(reason=reason))

    def drawing(self) -> Work[None]:
        """The child has drawn them, so this only saves. The file appears whole, or not at all."""
        yield Progress(_("Saving"), 0)
        write_atomically(self.path, self._pdf)
