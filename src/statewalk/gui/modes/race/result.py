"""The card at the end of a race."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLabel

from statewalk.game.race import Race
from statewalk.game.rivals.ladder import RUNGS, Rung
from statewalk.game.rivals.rival import LADDER, Rival, RivalSolution
from statewalk.game.session import Session
from statewalk.gui.modes.play.finish import ResultCard
from statewalk.gui.modes.race.faces import Portrait
from statewalk.gui.modes.race.medals import Medal
from statewalk.gui.widgets.controls import Button, label, row, set_role
from statewalk.puzzles.chapters import next_puzzle
from statewalk.puzzles.model import PuzzleModel
from statewalk.support.i18n import _, ngettext

_GAP = 8


class FigureTable(QFrame):
    """Your figures above the rival's."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "well")
        self.cells: dict[tuple[int, int], QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 6, 12, 6)
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(2)

    def show_columns(self, columns: Sequence[tuple[str, str, str]]) -> None:
        """Each is a heading, yours and theirs. The first holds the racers' names."""
        for across, texts in enumerate(columns):
            for down, text in enumerate(texts):
                if (down, across) not in self.cells:
                    role = "small" if down == 0 else "" if across else "heading"
                    self.cells[down, across] = cell = label(role=role, wrap=False)
                    side = Qt.AlignmentFlag.AlignRight if across else Qt.AlignmentFlag.AlignLeft
                    self._grid.addWidget(cell, down, across, side)
                self.cells[down, across].setText(text)


class RaceCard(ResultCard):
    """Who won and why, and where to go from here."""

    mode_wanted = Signal(str)
    rival_wanted = Signal(object)
    rematch_wanted = Signal()
    climb_wanted = Signal()

    def __init__(self, session: Session) -> None:
        next_button = Button(_("Next rival"), self._lead_on, "primary", "forward")
        rematch = Button(_("Rematch"), lambda: self.rematch_wanted.emit(), icon="restart")
        replay = Button(_("Replay"), lambda: self.mode_wanted.emit("rerun"), icon="play")
        study = Button(_("See how it thought"), self._study_rival, icon="solve")
        super().__init__(buttons := [next_button, rematch, replay, study])
        self._session, self._buttons = session, buttons
        self.next_button, self.rematch_button, self.replay_button, self.study_button = buttons
        self.portrait, self.medal, self.table = Portrait(68), Medal(RUNGS[0], 72), FigureTable()
        self._following: Rival | Rung | PuzzleModel | None = None
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        place = layout.indexOf(self.details)
        layout.removeWidget(self.details)
        middle = row(self.portrait, self.medal, self.details, self.table, spacing=12)
        middle.setStretch(2, 1)
        layout.insertLayout(place, middle)

    def tell_of(self, race: Race, stars: int) -> None:
        game, rung = self._session.game, self._session.rung
        result, (headline, *details) = race.result(game), race.verdict(game)
        is_won, has_medal = result.is_won, bool(rung and result.is_won and result.counts)
        if rung and has_medal:
            self.medal.show_medal(rung, is_won=True)
            details.insert(0, _("{medal} won!").format(medal=rung.medal))
        elif not is_won:
            words = ngettext(
                "Your game still earns {count} star.", "Your game still earns {count} stars.", stars
            )
            details.append(words.format(count=stars))
        self.show_result(headline, details, stars if is_won else 0)
        self.stars.setVisible(is_won)
        self.medal.setVisible(has_medal)
        self.portrait.show_face(race.rival.face, "lost" if is_won else "won")
        cost, time = race.comparison(game)[:2]  # the positions looked at have a sentence
        self.table.show_columns([("", _("You"), race.name), cost, time])
        self._following = following = rung or self._find_following(race)
        if not rung:
            self.next_button.relabel(_("Next rival") if isinstance(following, Rival) else _("Next puzzle"))
        elif has_medal:
            self.next_button.relabel(_("Another puzzle") if rung is RUNGS[-1] else _("Next rung"))
        else:
            self.next_button.relabel(_("Try a fresh puzzle"))
        self.rematch_button.setVisible(not rung)
        self.next_button.setVisible(following is not None)
        leads_on = bool(is_won or rung) and following is not None
        set_role(self.next_button, "primary" if leads_on else "")
        set_role(self.rematch_button, "" if leads_on else "primary")
        self.study_button.setVisible(race.entry.search is not None)
        self._fit_buttons()

    def _find_following(self, race: Race) -> Rival | PuzzleModel | None:
        """The next harder rival, or the easiest unbeaten one; after the hardest, a new puzzle."""
        session, lineup = self._session, self._session.lineup()
        if race.rival in LADDER:
            rival = lineup.next_after(race.rival)
        else:
            beaten = session.beaten_rivals()
            offered = (each for each in lineup.listed() if isinstance(lineup.known(each), RivalSolution))
            rival = next((each for each in offered if each in LADDER and each.key not in beaten), None)
        stars = {key: best.stars for key, best in session.scorebook.bests().items()}
        return rival or next_puzzle(session.puzzle, stars)

    def _lead_on(self) -> None:
        if isinstance(self._following, Rival):
            self.rival_wanted.emit(self._following)
        elif isinstance(self._following, Rung):
            self.climb_wanted.emit()
        elif self._following:
            self._session.open(self._following)

    def _study_rival(self) -> None:
        self._session.study_rival()
        self.mode_wanted.emit("search")

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())  # the buttons give way instead

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()

    def _fit_buttons(self) -> None:
        """Where the words do not all fit, the plainest buttons keep only their icons."""
        for button in self._buttons:
            button.set_compact(False)
        shown = [button for button in self._buttons if not button.isHidden()]
        for button in (self.replay_button, self.rematch_button):
            if sum(each.sizeHint().width() + _GAP for each in shown) + 3 * _GAP > self.width():
                button.set_compact(True)
