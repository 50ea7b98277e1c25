"""Play's side panel: the score, the rules, Shuffle, and the moves made and possible."""

from collections.abc import Callable, Mapping
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox, QStackedWidget, QWidget

from statewalk.game.advisor import Advice, Advisor
from statewalk.game.clock import clock_text
from statewalk.game.hints import Mark, mark, mark_text
from statewalk.gui.base.drawing.phrases import in_phrases
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.play.daily_box import DailyBox
from statewalk.gui.modes.play.stars import HelpBadge
from statewalk.gui.widgets.bullets import Bullets
from statewalk.gui.widgets.controls import (
    Button,
    Choice,
    Fold,
    check_box,
    column,
    framed,
    label,
    row,
    scrolling,
    tooltip,
)
from statewalk.gui.widgets.figures import Figure
from statewalk.gui.widgets.lazy_table import Cell, Column
from statewalk.gui.widgets.step_list import MoveTable, StepList, move_cell
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel, ShuffledPuzzle
from statewalk.puzzles.shuffling import SHUFFLE_LEVELS, making_one
from statewalk.search.result import Path
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work

MARK_TONES = {"closer": "good", "level": "muted", "further": "bad"}
_MARK_WIDTH = 80

_FIGURE_SIZE = 32


def cost_name(puzzle: PuzzleModel) -> str:
    return _(puzzle.cost_unit.heading)


class PlayPanel(QStackedWidget):
    def __init__(
        self,
        mode: Mode,
        shuffle: Callable[[], None],
        explain: Callable[[], None],
        propose: Callable[[tuple[str, ...]], None],
    ) -> None:
        super().__init__()
        self._session = session = mode.session
        self._legal_moves: list[str] = []
        self.spent, self.time = Figure(_("Moves")), Figure(_("Time"))
        self.par = Figure(_("Par"), _("The best possible score. Match it without help for three stars."))
        self.is_card_shown = False
        self.helped = HelpBadge()
        self.best, self.daily_box = label(role="small"), DailyBox(mode)
        self.story, self.rules = label(role="muted"), Bullets()
        self.race_button = Button(_("Race the solver"), lambda: mode.mode_wanted.emit("race"), icon="flag")
        self.repair_button = Button("", session.repair, "primary")
        self.home_button = Button(
            _("Back to the puzzle’s start"), lambda: session.play_from(session.game.line.first(0))
        )
        self.shuffle_box = ShuffleBox(shuffle)
        self.why_button = Button(_("Why not?"), explain, icon="hint")
        self.review_button = Button(_("Review"), lambda: mode.mode_wanted.emit("review"), icon="chart")
        self.coach = check_box(_("Coach (counts as help)"), self._set_coach)
        self.choices = MoveTable(_("Possible moves"), follows_arrows=False, most_rows=6)
        self.choices.chosen.connect(lambda index: propose((self._legal_moves[index],)))
        self.choices_fold = Fold(_("Possible moves"), self.choices)
        self.history = StepList(_("Your moves"))
        contents = column(
            row(self.spent, self.par, self.time, spacing=6),
            self.helped,
            self.best,
            self.daily_box,
            Fold(_("Rules"), framed(column(self.story, self.rules, spacing=6)), is_open=True),
            self.review_button,
            self.race_button,
            self.why_button,
            self.repair_button,
            self.home_button,
            self.shuffle_box,
            self.coach,
            self.choices_fold,
            label(_("Your moves"), "heading"),
            self.history,
            spacing=6,
        )
        contents.setStretchFactor(self.history, 1)
        self._usual_panel = scrolling(contents)
        self.presenter_panel = PresenterPanel()
        self._lists_aim = False
        self.addWidget(self._usual_panel)
        self.addWidget(self.presenter_panel)

    def set_presenting(self, presenting: bool) -> None:
        self.setCurrentWidget(self.presenter_panel if presenting else self._usual_panel)

    def set_lists_aim(self, lists_aim: bool) -> None:
        """The aim may hold a rule, such as the size of the boat."""
        if lists_aim != self._lists_aim:
            self._lists_aim = lists_aim
            self._show_rules()

    def _show_rules(self) -> None:
        puzzle = self._session.puzzle
        lines = [puzzle.aim()] * self._lists_aim + puzzle.rules_in_words()
        self.rules.show_lines(lines)
        self.presenter_panel.rules.show_lines(lines)

    def show_puzzle(self) -> None:
        puzzle = self._session.puzzle
        self.story.setText(in_phrases(puzzle.description))
        self.story.setVisible(bool(puzzle.description))
        self._show_rules()
        self.presenter_panel.moves.setVisible(not puzzle.unit_costs)
        self.shuffle_box.show_puzzle(puzzle)
        repair = puzzle.repaired()
        self.repair_button.relabel(repair[0] if repair else "")
        self.repair_button.setVisible(repair is not None)
        self.why_button.setVisible(self.hides_reason())
        self.choices_fold.set_open(self._session.settings.coach)
        self.show_best()

    def hides_reason(self) -> bool:
        """A built-in challenge does not say why it is impossible until the player asks."""
        level = built_in_levels().get(self._session.puzzle.name or "")
        return level == "challenge" and not self._session.is_temporary

    def show_best(self) -> None:
        self.daily_box.refresh()
        puzzle = self._session.puzzle
        best = self._session.scorebook.bests().get(identity(puzzle))
        self.best.setVisible(bool(best and best.cost is not None))
        if best and best.cost is not None:
            words = _("Your bests: {cost}; {time}")
            time = clock_text(best.seconds or 0, tenths=True)
            self.best.setText(words.format(cost=puzzle.cost_text(best.cost), time=time))

    def show_score(self) -> None:
        game, par = self._session.game, self._session.scorebook.par
        is_hidden = self._session.hides_par and not game.is_solved
        is_over = bool(par and par.distance and game.cost > par.distance.cost and not is_hidden)
        for panel in (self, self.presenter_panel):
            panel.spent.show_value(f"{game.cost:,}", cost_name(game.puzzle), "warm" if is_over else "text")
            panel.par.show_value(*((_("hidden"), _("Par")) if is_hidden else _par_words(par)))
            panel.helped.show_game(game)
        self.presenter_panel.par.setVisible(not is_hidden)
        moves = ngettext("{count:,} move", "{count:,} moves", game.length)
        self.presenter_panel.moves.setText(moves.format(count=game.length))
        can_review = bool(game.length and game.is_solved and par and par.is_exact)
        can_race = not (par and par.is_dead_end) and self.repair_button.isHidden()
        self.review_button.setVisible(can_review and not self.is_card_shown)
        self.race_button.setVisible(can_race and not self.is_card_shown)
        self.time.show_value(clock_text(game.clock.seconds))

    def show_moves(self, line: Path, marks: Mapping[str, Mark]) -> None:
        game, puzzle, coached = self._session.game, self._session.puzzle, self._session.settings.coach
        self.coach.setChecked(coached)
        self.home_button.setVisible(game.origin > 0)

        advisor = self._session.advisor  # the list may ask for a cell after another puzzle has been opened

        def note(number: int) -> Cell:
            return _mark_cell(mark_of(advisor, line, number))

        self.history.show_path(puzzle, line, *((note, _MARK_WIDTH) if coached else ()))
        self.history.mark(game.length)
        state = game.state
        self._legal_moves = moves = (
            [] if game.is_solved else [move for move, _child, _cost in puzzle.successors(state)]
        )

        def cells(index: int) -> list[Cell]:
            return [move_cell(puzzle, state, moves[index]), _mark_cell(marks.get(moves[index]))]

        self.choices.fill(
            len(moves), cells, [Column(), Column(width=_MARK_WIDTH, is_numeric=True)][: 1 + coached]
        )

    def _set_coach(self, coached: bool) -> None:
        self.choices_fold.set_open(coached)
        self._session.change_settings(coach=coached)


def mark_of(advisor: Advisor, line: Path, number: int) -> Mark | None:
    """The coach's mark for move `number`, if both of its distances are known exactly."""
    before, after = (advisor.known(state) for state in line.states[number - 1 : number + 1])
    if before and after and before.is_exact and after.is_exact and before.distance:
        return mark(before.distance, after.distance, line.totals[number] - line.totals[number - 1])
    return None


def _mark_cell(verdict: Mark | None) -> Cell:
    return Cell(mark_text(verdict), MARK_TONES[verdict]) if verdict else Cell("")


def _par_words(par: Advice | None) -> tuple[str, str]:
    if par is None:
        return "…", _("Par")
    if par.distance is None:
        return _("none") if par.is_exact else _("unknown"), _("Par")
    return f"{par.distance.cost:,}", _("Par") if par.is_exact else _("Par at most")


class PresenterPanel(QWidget):
    """The side panel on a projector: the score and the rules, with nothing to click."""

    def __init__(self) -> None:
        super().__init__()
        self.spent, self.par = (Figure(name, size=_FIGURE_SIZE) for name in (_("Moves"), _("Par")))
        self.moves = label(wrap=False)  # shown only if the cost is not the number of moves
        self.helped = HelpBadge()
        self.rules = Bullets()
        rules = scrolling(column(label(_("Rules"), "heading"), self.rules, None, spacing=4))
        self.setLayout(column(row(self.spent, self.par, spacing=6), self.moves, self.helped, rules))


class ShuffleBox(QWidget):
    """The Shuffle button, and the difficulty of the puzzle that it makes."""

    def __init__(self, shuffle: Callable[[], None]) -> None:
        super().__init__()
        levels = {key: _(title) for key, title in SHUFFLE_LEVELS.items()}
        self.level = Choice(_("Difficulty"), {**levels, "exact": _("Exactly…")}, "medium")
        self.moves = QSpinBox(minimum=1, maximum=1)
        self.moves.setAccessibleName(_("Difficulty of a shuffled puzzle, in moves"))
        self.moves.setToolTip(tooltip(self.moves.accessibleName()))
        self.moves.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.moves.valueChanged.connect(self._show_choice)
        self.level.chosen.connect(self._show_choice)
        button = Button(_("Shuffle"), shuffle, icon="shuffle")
        button.setToolTip(tooltip(_("Makes a new puzzle of this kind.")))
        line = row(button, self.level, spacing=4)
        line.setStretch(0, 1)
        line.setStretch(1, 1)
        self.setLayout(column(line, self.moves, spacing=4))
        self._show_choice()

    def _show_choice(self) -> None:
        self.moves.setSuffix(ngettext(" move", " moves", self.moves.value()))
        self.moves.setVisible(self.level.value == "exact")

    def show_puzzle(self, puzzle: PuzzleModel) -> None:
        hardest = puzzle.most_shuffle_moves
        self.setVisible(hardest is not None)
        if hardest and hardest != self.moves.maximum():
            self.moves.setMaximum(hardest)
            self.moves.setValue(puzzle.usual_moves("medium"))

    def making(self, like: PuzzleModel, is_known: Callable[[PuzzleModel], bool]) -> Work[ShuffledPuzzle]:
        level = self.level.value
        return making_one(like, self.moves.value() if level == "exact" else level, Random(), is_known)
