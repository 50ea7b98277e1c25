"""Solution mode: solves the puzzle, and plays the answer move by move."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QSpinBox

from statewalk.classroom.lessons import SlideSpec
from statewalk.game.events import Notice
from statewalk.gui.base.jobs import Runner
from statewalk.gui.families.path_view import PathView, move_frame
from statewalk.gui.families.soundtrack import Soundtrack
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.solver_controls import SolverControls, algorithm_choices
from statewalk.gui.widgets.controls import Button, column, framed, label
from statewalk.gui.widgets.step_list import StepList
from statewalk.puzzles.model import moves_text
from statewalk.search.methods import algorithm_title
from statewalk.search.options import Options
from statewalk.search.result import Path, Result
from statewalk.search.solutions import BestSolutions
from statewalk.solvers.solve import solving
from statewalk.solvers.summaries import duration_text, solution_sentence
from statewalk.support.i18n import _
from statewalk.support.work import Progress

_REST_MILLISECONDS = 400
_LARGEST_SPIN = 2**31 - 1


class SolutionMode(Mode):
    tab = "solution"
    has_steps = True

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.result: Result | None = None
        self.path: Path | None = None
        self._best: BestSolutions | None = None
        self._wanted_solution = 0
        self._is_presenting = False
        self._count_runner = Runner(self)
        self._count_runner.busy_changed.connect(self.changed)
        self.focus = self.stage = self.view = PathView(_("The solution"))
        adapter.settings_changed.connect(lambda: self.dress(self.view))
        Soundtrack(self.view, self.speaker)
        self.view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.solver_controls = SolverControls(self.session, self._chosen, algorithm_choices(with_auto=True))
        self.summary, self.effort = label(role="heading"), label(role="small")
        self.proof = label(role="accent")
        self.runner.progressed.connect(self._show_proof)
        self.runner.busy_changed.connect(self.proof.hide)
        self.picker = QSpinBox()
        self.picker.setKeyboardTracking(False)
        self.picker.setWrapping(True)
        self.picker.setAccessibleName(_("Which best solution"))
        self.picker.valueChanged.connect(self._pick)
        self.steps = StepList(_("Steps"))
        self.steps.chosen.connect(self.seek)
        self.repair_button = Button("", self.session.repair, "primary")
        self.take_over_button = Button(_("Take over"), self._take_over, icon="play")
        self._answer_parts = (self.summary, self.effort, self.proof, self.repair_button, self.picker)
        self.panel = framed(
            column(self.solver_controls, *self._answer_parts, self.steps, self.take_over_button, spacing=6)
        )

    @property
    def shows_learner(self) -> bool:
        return self.setup.chosen_learner is not None

    def _chosen(self) -> Options:
        learner = self.setup.chosen_learner
        return learner.options if learner else self.setup.options

    def _options(self) -> Options:
        """With "auto" no options are shown, so it must not inherit the heuristic that Search last used."""
        options = self.setup.options
        return replace(options, heuristic=None) if options.algorithm == "auto" else options

    def question(self) -> Hashable:
        return self.puzzle, self.setup.root.end, self._chosen()

    def enter(self) -> None:
        super().enter()
        self.solver_controls.refresh()
        self._note_watching()

    def set_presenting(self, presenting: bool) -> None:
        super().set_presenting(presenting)
        self._is_presenting = presenting
        if self.is_active and self.is_at_start:
            self.show_position(0, animate=False)

    def forget(self) -> None:
        super().forget()
        self._count_runner.cancel()
        self.result = self.path = self._best = None
        self.steps.empty()
        for widget in self._answer_parts:
            widget.hide()
        self.take_over_button.setEnabled(False)

    def begin(self) -> None:
        session, options = self.session, self._options()
        self.solver_controls.refresh()
        self.view.set_puzzle(session.puzzle, self.setup.root.end)
        self.dress(self.view)
        if learner := self.setup.chosen_learner:
            self._show_path(learner.path, "", has_refusal=learner.refused_move is not None)
            return
        self.say(_("Searching…"))
        # A large board gets a rough answer at once, and a proof afterwards if there is time.
        # Not so in a lesson, where the rough answer would contradict the caption.
        at_first = options if session.is_temporary else replace(options, seconds=0)
        self.runner.start(solving(self.setup.problem, at_first), self._first_answer)

    def cancel(self) -> None:
        if self.path:
            self.runner.cancel()
        else:
            super().cancel()

    @property
    def is_ready(self) -> bool:
        return super().is_ready and not (self._wanted_solution and self._count_runner.is_busy)

    def _show_proof(self, progress: Progress) -> None:
        if progress.bound is None:
            return
        words = _("Proved so far: no solution is shorter than {moves}.").format(
            moves=moves_text(progress.bound)
        )
        if self.path:
            self.proof.setText(words)
            self.proof.show()
        elif words != self.caption[0]:
            self.say(words)

    def _first_answer(self, result: Result) -> None:
        self._show_result(result)
        if (
            result.path
            and result.algorithm == "auto"
            and not result.optimal
            and not self.session.is_temporary
        ):
            self.runner.start(solving(self.setup.problem, self._options()), self._better_answer)
        else:
            self._count_solutions()

    def _better_answer(self, result: Result) -> None:
        if self.is_at_start:
            self._show_result(result)
            self._count_solutions()
        elif result.optimal or (result.length or 0) < self.last:
            asked = self.question()
            found = _("A better answer is ready. {summary}").format(
                summary=solution_sentence(self.puzzle, result)
            )
            self.session.post(
                Notice(
                    found,
                    _("Show it"),
                    lambda: self._show_result(result) if self.question() == asked else None,
                )
            )

    def _show_result(self, result: Result) -> None:
        self.result = result
        if result.path:
            self._show_path(result.path, solution_sentence(self.puzzle, result))
            words = _("Nodes expanded: {expanded:,}, in {time}.")
            self.effort.setText(words.format(expanded=result.expanded, time=duration_text(result.seconds)))
            self.effort.show()
            return
        self.say(result.reason or "", "warm")
        self.view.show_proof()
        if repair := self.puzzle.repaired():
            self.repair_button.relabel(repair[0])
            self.repair_button.show()

    def _show_path(self, path: Path, summary: str, *, has_refusal: bool = False) -> None:
        """A learner's illegal move is one more step, after the path."""
        self.path, self.last = path, path.length + has_refusal
        self.summary.setText(summary)
        self.summary.setVisible(bool(summary))
        self.steps.show_path(self.puzzle, path)
        self.take_over_button.setEnabled(True)
        self._note_watching()
        self.seek(0)

    def _note_watching(self) -> None:
        if self.is_active and self.path and (self.path.length or not self.shows_learner):
            self.session.solution_was_seen()

    # Every best solution

    def _count_solutions(self) -> None:
        is_provable = self.result and (self.result.optimal or self.session.advisor.map)
        if self.path and self.path.length and is_provable:
            best = BestSolutions(self.setup.problem, Options(limit=self.setup.options.limit))
            self._count_runner.start(best.find(), lambda _result: self._offer_solutions(best))

    def _offer_solutions(self, best: BestSolutions) -> None:
        if not best.count or self.result is None:
            return
        self._best = best
        is_first = self.path == best.path(0)
        self.picker.blockSignals(True)
        self.picker.setRange(int(is_first), min(best.count, _LARGEST_SPIN))
        own = _("As {name} found it").format(name=algorithm_title(self.result.algorithm, short=True))
        self.picker.setSpecialValueText("" if is_first else own)
        before, _number, after = (
            _("Solution {number} of {count:,}").format(number="\0", count=best.count).partition("\0")
        )
        self.picker.setPrefix(before)
        self.picker.setSuffix(after)
        self.picker.setValue(int(is_first))
        self.picker.blockSignals(False)
        self.picker.setVisible(best.count > 1 or not is_first)
        if self._wanted_solution:
            self.picker.setValue(self._wanted_solution)
            self._wanted_solution = 0

    def _pick(self, number: int) -> None:
        if number and self._best:
            path = self._best.path(number - 1)
            words = _("Best solution {number:,} of {count:,}: {effort}.")
            effort = self.puzzle.effort_text(path.cost, path.length)
            self._show_path(path, words.format(number=number, count=self._best.count, effort=effort))
        elif self.result:
            self._show_result(self.result)

    # Steps

    def show_position(self, position: int, *, animate: bool) -> None:
        path, came_from = self.path, self.position
        if path is None:
            return
        self.position = position
        speed = self.session.motion * self.session.speed
        made, learner = min(position, path.length), self.setup.chosen_learner
        self.view.show_step(path, made, min(came_from, path.length) if animate else None, speed)
        self.steps.mark(made)
        if learner and self.is_at_end:
            if learner.refused_move is not None:
                self.view.show_refusal(path, learner.refused_move, speed)
            self.say(learner.judgement.reason, "good" if learner.judgement.correct else "bad")
        elif position:
            move = self.puzzle.report(path.states[position - 1], path.moves[position - 1])
            self.say(*((_("{move} Solved.").format(move=move), "good") if self.is_at_end else (move, "text")))
        elif self.last:
            # On a projector there is no panel to give the summary.
            self.say((self._is_presenting and self.summary.text()) or _("Press Space to watch the moves."))
        else:
            self.say(_("This start is already the goal: there is nothing to do."), "good")
        self.changed.emit()

    def beat_milliseconds(self) -> float:
        assert self.path and self.view.scene
        moving = self.view.scene.duration(move_frame(self.path, self.position - 1))
        return moving / self.session.settings.animation_speed + _REST_MILLISECONDS

    def _take_over(self) -> None:
        if self.path:
            self.session.take_over(
                self.setup.root.then(self.path.first(min(self.position, self.path.length)))
            )

    def view_keys(self) -> dict[str, Any]:
        number = self.picker.value()
        return {"solution": number if self._best and number > self.picker.minimum() else 0}

    def set_view(self, slide: SlideSpec) -> None:
        self._wanted_solution = slide.solution
