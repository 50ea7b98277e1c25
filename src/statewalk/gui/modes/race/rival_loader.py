"""Gets the chosen rival ready in the background, and then finds out about the others."""

from PySide6.QtCore import QObject, Signal

from statewalk.game.rivals.rival import RIVALS, YOUR_SOLVER, Rival, RivalSolution
from statewalk.game.session import Session
from statewalk.gui.base.jobs import Runner


class RivalLoader(QObject):
    changed = Signal()  # more is known about some rival
    settled = Signal()  # there is an entry, or a refusal

    def __init__(self, session: Session, runner: Runner, parent: QObject) -> None:
        """`runner` does the work that the player waits for."""
        super().__init__(parent)
        self._session, self._runner, self._others_runner = session, runner, Runner(self)
        self.rival: Rival | None = None  # None while the default is being found
        self.entry: RivalSolution | None = None
        self.refusal = ""  # why the last rival asked for cannot race
        self._known_count = 0
        self._others_runner.progressed.connect(self._note_progress)
        self._others_runner.busy_changed.connect(self.changed)

    def load(self, rival: Rival | None) -> None:
        """None loads the default rival, which also replaces one that cannot race."""
        self.stop()
        rival = self._session.rung.rival if self._session.rung else rival
        lineup = self._session.lineup()
        if rival is None and self._session.setup.chosen_learner:
            rival = YOUR_SOLVER if isinstance(lineup.known(YOUR_SOLVER), RivalSolution) else None
        elif rival is YOUR_SOLVER and not lineup.known(rival):  # it has been put away since the last race
            rival = None
        self.rival, self.entry, self.refusal = rival, None, ""
        if rival is None:
            self._load_default()
        elif known := lineup.known(rival):
            self._loaded(known)
        else:
            self._runner.start(lineup.preparing(rival), self._loaded)
        self.changed.emit()

    def stop(self) -> None:
        self._runner.cancel()
        self._others_runner.cancel()

    def _load_default(self) -> None:
        session = self._session
        self._runner.start(session.lineup().preparing_default(session.beaten_rivals()), self._loaded)

    def _loaded(self, found: RivalSolution | str) -> None:
        if isinstance(found, RivalSolution):
            self.rival, self.entry = found.rival, found
            if not self._session.rung:  # a race for a medal has no other rivals
                self._others_runner.start(self._session.lineup().preparing_all(), lambda _none: None)
            self.settled.emit()
        else:
            was_chosen, self.rival, self.refusal = self.rival is not None, None, found
            if was_chosen:
                self._load_default()
            self.settled.emit()

    def _note_progress(self) -> None:
        known_count = sum(map(bool, map(self._session.lineup().known, RIVALS.values())))
        if known_count != self._known_count:
            self._known_count = known_count
            self.changed.emit()
