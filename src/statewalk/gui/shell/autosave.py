"""Copies of unsaved lessons and puzzles, which survive a crash, a log-out or a change of language."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Self
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer

from statewalk.support.paths import data_folder
from statewalk.support.writing import write_atomically

_DELAY_MILLISECONDS = 100  # with the writing, and a busy window, a copy is still under half a second old
_STALE_LOCK_MILLISECONDS = 100


def _folder() -> Path:
    return data_folder() / "unsaved"


class AutosaveTimer(QTimer):
    """Calls `save` soon after a change, however many more changes follow."""

    def __init__(self, parent: QObject, save: Callable[[], object]) -> None:
        super().__init__(parent, singleShot=True, interval=_DELAY_MILLISECONDS)
        self.timeout.connect(save)

    def note_change(self) -> None:
        if not self.isActive():
            self.start()


class AutosaveFile:
    """One document's copy. The window that edits the document locks it, so that no other window takes it."""

    suffix: ClassVar[str]

    def __init__(self, name: str = "") -> None:
        self.path = _folder() / f"{name or uuid4().hex}{self.suffix}"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # A crash can leave the lock empty, and then only its age shows that it is stale. Qt never takes
        # away the lock of a process that is still running, however old it is.
        self._lock.setStaleLockTime(_STALE_LOCK_MILLISECONDS)

    @classmethod
    def existing(cls) -> list[Self]:
        with suppress(OSError):
            return [cls(path.stem) for path in sorted(_folder().glob(f"*{cls.suffix}"))]
        return []

    def lock(self) -> bool:
        """False if another window has the lock."""
        return self._lock.isLocked() or self._lock.tryLock(0)

    def unlock(self) -> None:
        self._lock.unlock()

    def was_left_locked(self) -> bool:
        """Whether its window crashed. Asking removes that window's lock, so this is true only once."""
        is_stale = Path(self._lock.fileName()).exists() and self.lock()
        self.unlock()
        return is_stale

    def write(self, text: str) -> None:
        write_atomically(self.path, text, make_folder=True, sync=False)
        self.lock()

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self.unlock()
