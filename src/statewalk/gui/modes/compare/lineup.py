"""The controls that choose which searches run side by side."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from statewalk.classroom.lessons import ComparedSearchSpec
from statewalk.game.session import Session
from statewalk.gui.modes.solver_controls import RootChoice, SolverControls, algorithm_choices
from statewalk.gui.widgets.controls import Button, column
from statewalk.search.options import LEARNER, USUAL_DEPTH, Options
from statewalk.search.presets import PRESET_SWITCHES
from statewalk.search.puzzle import Heuristic, Puzzle
from statewalk.solvers.lockstep import MOST_SIDE_BY_SIDE, USUAL_PAIR
from statewalk.support.i18n import _

_NEXT_TO_ADD = ("astar", "greedy", "bfs", "dfs")


class LineupEditor(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._choices: list[dict[str, Any]] = []  # how each search differs from the session's options
        self._read_for: dict[Heuristic, Puzzle] = {}  # the puzzle of each student's heuristic
        self.set_searches([Options(name) for name in USUAL_PAIR], Options())
        self.is_chosen = False  # by the user or a lesson; until then, each puzzle gets a pair that suits it
        self._textbook: str | None = None  # the algorithm that was last put beside the learner's solver
        self.cards: list[SolverControls] = []
        self.remove_buttons: list[Button] = []
        for number in range(MOST_SIDE_BY_SIDE):
            algorithms, change = algorithm_choices(with_auto=False), partial(self._change, number)
            card = SolverControls(session, partial(self._options, number), algorithms, change)
            remove = Button(
                _("Remove this search"), partial(self._remove, number), "flat", "close", compact=True
            )
            card.first_line.addWidget(remove)
            self.cards.append(card)
            self.remove_buttons.append(remove)
        self.add_button = Button(_("Add a search"), self._add, icon="plus")
        self.root = RootChoice(session)
        self.setLayout(column(*self.cards, self.add_button, self.root, spacing=10))

    def searches(self) -> tuple[Options, ...]:
        return tuple(self._options(number) for number in range(len(self._choices)))

    def set_searches(self, searches: Sequence[Options], shared: Options) -> None:
        usual = asdict(replace(shared, algorithm="auto"))
        self._choices = [
            {key: value for key, value in asdict(search).items() if value != usual[key]}
            for search in searches
        ]

    def follow_learner(self) -> None:
        """A learner's solver comes with the textbook's search beside it, and leaves with its puzzle."""
        learner = self._session.setup.learner
        if learner and learner.textbook != self._textbook:
            self._choices, self.is_chosen = [{"algorithm": LEARNER}, {"algorithm": learner.textbook}], True
        elif not learner and any(choice["algorithm"] == LEARNER for choice in self._choices):
            self._choices, self.is_chosen = [{"algorithm": name} for name in USUAL_PAIR], False
        self._textbook = learner.textbook if learner else None

    def search_specs(self) -> tuple[ComparedSearchSpec, ...]:
        """The searches as a lesson records them. What they leave out is their scene's."""
        specs = []
        for choice, search in zip(self._choices, self.searches(), strict=True):
            if search.algorithm == LEARNER:
                continue
            keys = {key: getattr(search, key) for key in choice}
            for key in PRESET_SWITCHES:  # left to its preset, a switch must not fall to the scene's
                if key in keys and getattr(self._session.setup.options, key):
                    keys[key] = search.setting(key)
            specs.append(ComparedSearchSpec(**keys))
        return tuple(specs)

    def _options(self, number: int) -> Options:
        setup, choice = self._session.setup, self._choices[number]
        if choice["algorithm"] == LEARNER:
            if setup.learner and not setup.root.length:
                return setup.learner.options
            choice = {"algorithm": USUAL_PAIR[1]}  # the learner's has searched only from the start
        shared = setup.options
        options = replace(shared, **choice)
        if options.lacks():
            options = replace(options, depth=USUAL_DEPTH)
        puzzle = self._session.puzzle
        if callable(options.heuristic) and self._read_for.get(options.heuristic) is puzzle:
            return options
        if options.heuristic not in (None, shared.heuristic, *puzzle.heuristics()):
            return replace(options, heuristic=shared.heuristic)  # it was chosen for another puzzle
        return options

    def refresh(self) -> None:
        count = len(self._choices)
        for number, (card, remove) in enumerate(zip(self.cards, self.remove_buttons, strict=True)):
            card.setVisible(number < count)
            remove.setVisible(count > len(USUAL_PAIR))
            if number < count:
                card.refresh()
        self.add_button.setVisible(count < MOST_SIDE_BY_SIDE)
        self.root.refresh()

    def _change(self, number: int, **changes: Any) -> None:
        if callable(own := changes.get("heuristic")):
            self._read_for[own] = self._session.puzzle
        self._choices[number] |= changes
        if changes.get("algorithm") == LEARNER:
            self._session.setup.change_options(algorithm=LEARNER)
        elif "depth" in self._options(number).method.switches:
            self._choices[number]["depth"] = self._options(number).depth
        self.is_chosen = True
        self.changed.emit()

    def _add(self) -> None:
        used = {choice["algorithm"] for choice in self._choices}
        self._choices.append({"algorithm": next(name for name in _NEXT_TO_ADD if name not in used)})
        self.is_chosen = True
        self.changed.emit()

    def _remove(self, number: int) -> None:
        del self._choices[number]
        self.is_chosen = True
        self.changed.emit()
