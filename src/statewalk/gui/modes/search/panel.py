"""Search's side panel: the algorithm, the current node's picture, and the rest behind “More”."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from statewalk.game.session import Session
from statewalk.gui.base import theme
from statewalk.gui.modes.position_box import PositionBox
from statewalk.gui.modes.search.iterations import IterationTally
from statewalk.gui.modes.search.more import MorePages
from statewalk.gui.modes.search.pseudocode import Pseudocode
from statewalk.gui.modes.search.quiz import QuizController
from statewalk.gui.modes.solver_controls import SolverControls, algorithm_choices, weight_slider
from statewalk.gui.view.layout import Pick
from statewalk.gui.widgets.controls import Button, Fold, column, framed, label, row, tooltip
from statewalk.gui.widgets.figures import Figure
from statewalk.search.narration import is_python_bfs, lit_line, pseudocode
from statewalk.search.options import Options
from statewalk.search.pseudocode import PYTHON_BFS
from statewalk.search.replay import Moment, Replay
from statewalk.search.result import Path
from statewalk.search.tally import iteration_counts
from statewalk.solvers.summaries import definitions
from statewalk.support.i18n import _

# What stands beside a presented diagram. The frontier is always under it, so "frontier" means no panel.
COMPANIONS = ("scene", "pseudocode", "frontier")
_TALLEST_PICTURE = 1.4  # with its title and buttons, as a multiple of its width
_TWO_COUNTERS_WIDTH = 200  # before the theme's scale
_LONGEST_TITLE = 12  # characters
_FILLS = 100  # a stretch factor that leaves the space at the bottom almost nothing


class SearchPanel(QWidget):
    companion_changed = Signal()

    def __init__(
        self,
        session: Session,
        options: Callable[[], Options],
        view_tabs: QWidget,
        here: PositionBox,
        quiz: QuizController,
        take_turn: Callable[[], None],
    ) -> None:
        super().__init__()
        self.companion, self._options, self._quiz, self._here = COMPANIONS[0], options, quiz, here
        self._is_presented = self._is_iterative = False
        self.solver_controls = SolverControls(
            session, options, algorithm_choices(with_auto=False), has_fold=False
        )
        self.title = label(role="heading")
        self.weight = weight_slider(session.setup.change_options)  # the one control that is presented
        self._weight_line = framed(row(label(_("Weight"), wrap=False), self.weight))
        self._weight_line.hide()
        self.figures = {key: Figure(*definitions()[key], size=15) for key in ("expanded", "frontier")}
        self._counters = row(*self.figures.values(), spacing=4)
        self.tally = IterationTally()
        self.code = Pseudocode()  # while presenting, when More is hidden
        self.code.may_crop = True
        self.your_turn = Button(_("Your turn"), take_turn, "primary")
        self.your_turn.setToolTip(tooltip(_("Do this search by hand")))
        self.pages = MorePages(self.solver_controls.switch_rows)
        self.more = Fold(_("More"), self.pages)
        self.more.toggled.connect(self._arrange)
        self._controls = [self.solver_controls, view_tabs, self.your_turn, self.more]
        self._contents = column(
            self.solver_controls,
            view_tabs,
            self.title,
            self._weight_line,
            here,
            self.code,
            self.tally,
            self._counters,
            self.your_turn,
            self.more,
            spacing=6,
        )
        self._contents.addStretch(1)
        for part, share in ((here, 2), (self.code, 2), (self.tally, 1)):
            self._contents.setStretchFactor(part, share * _FILLS)
        self.setLayout(self._contents)
        self._arrange()

    def set_presenting(self, presenting: bool) -> None:
        self._is_presented = self.tally.is_brief = presenting
        self._arrange()

    def show_companion(self, name: str) -> None:
        self.companion = name
        self._arrange()
        self.companion_changed.emit()

    def next_companion(self) -> None:
        place = COMPANIONS.index("pseudocode" if self.companion == "python" else self.companion)
        self.show_companion(COMPANIONS[(place + 1) % len(COMPANIONS)])

    def _arrange(self) -> None:
        is_presented = self._is_presented
        has_more = self.more.is_open and not is_presented  # which then has the picture's room
        has_code = is_presented and self.companion in ("pseudocode", "python")
        for control in self._controls:
            control.setVisible(not is_presented)
        self.title.setVisible(is_presented)
        self.code.setVisible(has_code)
        self._here.setVisible(not (has_code or has_more))
        self.tally.setVisible(self._is_iterative and not has_more)
        is_narrow = is_presented and not has_code and self.width() < theme.px(_TWO_COUNTERS_WIDTH)
        directions = QBoxLayout.Direction
        self._counters.setDirection(directions.TopToBottom if is_narrow else directions.LeftToRight)
        self.figures["expanded"].setVisible(not (is_narrow and self._is_iterative))  # the tally has it
        self._contents.setStretchFactor(self.more, _FILLS * has_more)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._here.setMaximumHeight(round(self.width() * _TALLEST_PICTURE))
        self._arrange()

    def clear(self) -> None:
        self.title.clear()
        self.code.show_lines([], "")
        self.tally.clear()
        self.pages.clear()
        for figure in self.figures.values():
            figure.show_value("–")
        self._is_iterative = False
        self._arrange()

    def show_moment(self, replay: Replay, moment: Moment, root: Path, whole_expansion: bool) -> None:
        """`root` leads from the puzzle's start to the search's."""
        search, trace = replay.search, replay.trace
        self.title.setText(_(search.method.title))
        node = trace.ends[0] if trace.ends and replay.is_end(moment) else replay.current(moment) or 0
        self.show_pick(replay, root, Pick(trace.states[node], node), by_user=False)
        is_plain_question = self._quiz.question is not None and search.conventions.weight == 1
        has_weight = "weight" in search.method.switches and not is_plain_question
        self._weight_line.setVisible(self._is_presented and has_weight)
        self.weight.show_value(self._options().weight)
        counts = iteration_counts(replay, moment)
        for key, figure in self.figures.items():
            figure.show_value(f"{getattr(counts, key):,}")
        self._is_iterative = search.method.iterative
        if self._is_iterative:
            self.tally.show_moment(replay, moment)
        lines, lit = pseudocode(replay, moment), lit_line(replay, moment, whole_expansion=whole_expansion)
        self.code.is_python = self.companion == "python" and is_python_bfs(search)
        self.code.show_lines(list(PYTHON_BFS) if self.code.is_python else lines, lit)
        self.pages.code.show_lines(lines, lit)
        self.pages.show_counts(replay, moment)
        self._arrange()

    def show_pick(self, replay: Replay, root: Path, pick: Pick, *, by_user: bool = True) -> None:
        """Only a node that the user picked offers to be played or solved from."""
        here, search, node = self._here, replay.search, pick.node
        shows_h = by_user or search.method.informed
        here.heuristic = search.options.heuristic_for(search.puzzle) if shows_h else None
        here.buttons.setVisible(by_user and not (self._is_presented or self._quiz.is_on))
        assert here.view.scene
        here.title.show()
        if node is not None:
            leads_here = None if replay.is_backward(node) else lambda: root.then(replay.trace.path_to(node))
            title = here.view.scene.state_label(pick.state)  # as in the tree, so the picture explains it
            here.title.setVisible(not here.view.scene.token_is_a_name and len(title) <= _LONGEST_TITLE)
            here.show_state(pick.state, title, leads_here, replay.trace.costs[node])
        elif pick.dropped:
            is_playable = not objection_to(replay, pick.dropped)
            here.show_state(pick.state, _("A dropped child"), is_playable=is_playable)
        else:
            here.show_state(pick.state, _("Not reached"))


def objection_to(replay: Replay, dropped: tuple[int, int]) -> str:
    """The rule that a dropped child breaks. A duplicate breaks none."""
    step, index = dropped
    return replay.children(step)[index].attempt.objection or ""
