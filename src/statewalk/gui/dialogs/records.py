"""The player's records: medals, bests for each puzzle, and results against each opponent."""

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from statewalk.game.clock import clock_text
from statewalk.game.daily_results import day_finished
from statewalk.game.record_titles import RecordTitles
from statewalk.game.rivals.ladder import ladder_puzzle
from statewalk.game.rivals.rival import rival_name
from statewalk.game.session import Session
from statewalk.gui.modes.race.medals import MedalRow, family_title
from statewalk.gui.widgets.controls import Button, column, framed, label, row
from statewalk.gui.widgets.lazy_table import Cell, Column, LazyTable
from statewalk.gui.widgets.prompts import confirm
from statewalk.puzzles.families import FAMILIES
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import printable

_LONGEST_NAME = 200
_LADDERS_IN_A_ROW = 3


class RecordsDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._scorebook = session.scorebook
        self.setWindowTitle(_("Records"))
        self.puzzles, self.opponents = LazyTable(_("Personal bests")), LazyTable(_("Races"))
        self.note = label(role="muted")
        self.clear_button = Button(_("Clear records…"), self._ask_to_clear)
        cards = [framed(column(table, margin=8), "card") for table in (self.puzzles, self.opponents)]
        self._races_card = cards[1]
        buttons = row(self.clear_button, None, Button(_("Close"), self.accept, "primary"))
        self.ladders = {kind: MedalRow(48) for kind in FAMILIES if ladder_puzzle(kind)}
        medals = QGridLayout()
        medals.setHorizontalSpacing(24)
        for place, (kind, ladder) in enumerate(self.ladders.items()):
            shelf = column(label(family_title(kind), "small"), ladder, spacing=2)
            medals.addLayout(shelf, *divmod(place, _LADDERS_IN_A_ROW))
        medals_card = framed(column(label(_("Medals from races"), "heading"), medals, margin=10), "card")
        layout = column(medals_card, *cards, self.note, buttons, margin=16)
        layout.setStretch(1, 2)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.resize(700, 680)
        self._fill()

    def _fill(self) -> None:
        try:
            games, bests, tallies = self._scorebook.history()
            note = _("Bests count only games without help.") if games else _("No finished games yet.")
        except StatewalkError as error:
            games, bests, tallies, note = [], {}, [], str(error)
        self.note.setText(note)
        for kind, ladder in self.ladders.items():
            ladder.show_medals(self._scorebook.medals(kind))
        latest = {game.identity: game for game in games}
        titles = RecordTitles()
        rows = [(key, best) for key, best in bests.items() if key in latest]
        rows.sort(key=lambda each: latest[each[0]].finished, reverse=True)

        def best_cells(index: int) -> list[Cell]:
            key, best = rows[index]
            cost = "–" if best.cost is None else f"{best.cost:,}"
            time = "–" if best.cost is None else clock_text(best.seconds or 0, tenths=True)
            game = latest[key]
            title, code = (printable(text[:_LONGEST_NAME]) for text in (titles.of(game), game.puzzle))
            name = Cell(title, tip=title if code == title else f"{title}\n{code}")
            return [
                name,
                Cell(day_finished(game).isoformat()),
                Cell("★" * best.stars, "warm"),
                Cell(cost),
                Cell(time),
            ]

        def race_cells(index: int) -> list[Cell]:
            opponent, *counts = tallies[index]
            return [Cell(rival_name(opponent)), *(Cell(f"{count:,}") for count in counts)]

        figures = [Column(title, 100, True) for title in (_("Stars"), _("Best score"), _("Best time"))]
        self.puzzles.fill(
            len(rows), best_cells, [Column(_("Puzzle")), Column(_("Last finished"), 116), *figures]
        )
        figures = [Column(title, 120, True) for title in (_("Races"), _("You won"))]
        self.opponents.fill(len(tallies), race_cells, [Column(_("Opponent")), *figures])
        self._races_card.setVisible(bool(tallies))
        self.clear_button.setEnabled(bool(games))

    def _ask_to_clear(self) -> None:
        question = _("Clear all stars, bests, medals and race results? This cannot be undone.")
        confirm(self, question, _("Clear"), self._clear)

    def _clear(self) -> None:
        try:
            self._scorebook.clear()
        except StatewalkError as error:
            self.note.setText(str(error))
        else:
            self._fill()
