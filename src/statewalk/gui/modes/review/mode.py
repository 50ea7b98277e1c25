"""Review mode: a finished game beside a best one, with the wasted moves marked."""

from collections.abc import Hashable, Mapping

from PySide6.QtCore import QObject, Qt

from statewalk.game.review import Review, WastedMove, reviewing
from statewalk.gui.families.path_view import PathView
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.review.distance_chart import DistanceChart
from statewalk.gui.widgets.controls import Button, column, framed, label, row
from statewalk.gui.widgets.fitted_label import FittedLabel
from statewalk.gui.widgets.lazy_table import Cell
from statewalk.gui.widgets.step_list import StepList, room_for
from statewalk.search.result import Path
from statewalk.support.i18n import _, ngettext


class ReviewMode(Mode):
    tab = "play"
    has_steps = True
    needs_room = True

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.review: Review | None = None
        self._slips: Mapping[int, WastedMove] = {}
        self.yours, self.best = PathView(_("Your game")), PathView(_("The best game"))
        self._titles = [FittedLabel(16, bold=True, centred=True) for _side in range(2)]
        self.chart = DistanceChart()
        self.chart.picked.connect(self.seek)
        sides = zip(self._titles, (self.yours, self.best), strict=True)
        scenes = row(*(column(title, view, spacing=4) for title, view in sides))
        layers = column(scenes, framed(column(self.chart, margin=10), "card"))
        layers.setStretch(0, 5)
        layers.setStretch(1, 3)
        self.focus = self.stage = framed(layers)
        self.stage.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.summary = label()
        self.moves = StepList(_("Your moves"))
        self.moves.chosen.connect(
            lambda number: self.seek(number - 1 if number - 1 in self._slips else number)
        )
        self.retry_button = Button(_("Play from here"), self._retry, icon="play")
        back = Button(_("Back to the game"), lambda: self.mode_wanted.emit("play"), "primary")
        self.panel = framed(
            column(label(_("Review"), "title"), self.summary, self.moves, self.retry_button, back)
        )

    def question(self) -> Hashable:
        # After "Play from here", the moves may be the same although fewer of them are the player's own.
        return self.puzzle, self.game.so_far(), self.game.origin

    def refresh(self) -> None:
        if self.game.is_solved:
            super().refresh()

    def begin(self) -> None:
        played = self.game.played()
        for view in (self.yours, self.best):
            view.set_puzzle(self.puzzle, played.states[0])
            self.dress(view)
        self.say(_("Measuring your moves…"))
        self.runner.start(reviewing(self.session.advisor, played), self._show_review)

    def forget(self) -> None:
        super().forget()
        self.review = None
        self.moves.empty()
        self.summary.clear()
        self.chart.show_review(None)

    def lead_in(self) -> Path:
        return self.game.line.first(self.game.origin + self.position)

    def _show_review(self, review: Review) -> None:
        puzzle = self.puzzle
        self.review, self.last = review, review.played.length
        self._slips = slips = review.slip_at
        self._titles[0].setText(_("You: {cost}").format(cost=puzzle.cost_text(review.played.cost)))
        self._titles[1].setText(_("Best: {cost}").format(cost=puzzle.cost_text(review.best.cost)))
        words = ngettext(
            "{count:,} move was not the best. Click its mark to see a better one.",
            "{count:,} moves were not the best. Click a mark to see a better one.",
            len(slips),
        )
        self.summary.setText(words.format(count=len(slips)) if slips else _("You wasted no moves."))

        def loss(number: int) -> Cell:
            return Cell(f"▲ +{slips[number - 1].loss:,}" if number - 1 in slips else "", "bad")

        room = room_for((slip.loss for slip in slips.values()), "▲ +")
        self.moves.show_path(puzzle, review.played, loss, max(58, room))
        self.chart.show_review(review)
        self.show_position(0, animate=False)

    def show_position(self, position: int, *, animate: bool) -> None:
        review, puzzle = self.review, self.puzzle
        if review is None or self.yours.scene is None:
            return
        speed, came_from, self.position = self.session.motion * self.session.speed, self.position, position
        for view, path in ((self.yours, review.played), (self.best, review.best)):
            view.show_step(
                path, min(position, path.length), min(came_from, path.length) if animate else None, speed
            )
        slip, state = self._slips.get(position), review.played.states[position]
        if self._slips and (slip or position):  # the better game could now be copied
            self.session.solution_was_seen()
        self.yours.scene.hinted_move, self.yours.scene.hint_shows_move = slip.better if slip else None, True
        if slip:
            words = _("Move {number:,} wasted {loss}. Better: {move}")
            loss, better = puzzle.cost_text(slip.loss), puzzle.describe(state, slip.better)
            self.say(words.format(number=position + 1, loss=loss, move=better), "bad")
        elif position:
            self.say(puzzle.report(review.played.states[position - 1], review.played.moves[position - 1]))
        else:
            self.say(_("Step through your game, beside the best one."))
        self.chart.select(position)
        self.moves.mark(position)
        self.changed.emit()

    def beat_milliseconds(self) -> float:
        return 2600 if self.position in self._slips else 1500

    def _retry(self) -> None:
        self.session.play_from(self.lead_in())
