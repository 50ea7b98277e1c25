"""Your turn: the learner is the algorithm. The exercise is their own practice, a lesson's, or homework."""

from collections.abc import Hashable
from dataclasses import replace
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.exercise import EVERYTHING, Action, Exercise, algorithms_by_hand
from statewalk.classroom.exercise.practice import LEVELS, finding_another, practice, shortened
from statewalk.classroom.exercise.score import score
from statewalk.classroom.exercise.slips import Slip
from statewalk.classroom.slide_spec import SlideSpec
from statewalk.gui.families.scene import Frame
from statewalk.gui.families.soundtrack import Soundtrack
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.play.finish import ResultCard
from statewalk.gui.modes.turn import words
from statewalk.gui.modes.turn.stage import TurnStage
from statewalk.gui.view.layout import Pick
from statewalk.gui.view.tree import TreeLayout
from statewalk.gui.widgets.controls import Button, Choice, framed, row
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import algorithm_title
from statewalk.search.options import Options
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _

_MOVE_SPEED = 1.6  # an expansion has several moves, so they are quicker than in Play
_SHARE_FOR_TWO_STARS = 0.8


class TurnMode(Mode):
    attempt_changed = Signal()  # by the learner
    finished = Signal()
    save_wanted = Signal()

    tab = "search"
    outlasts_its_puzzle = True
    needs_room = True
    has_panel = False
    stage: TurnStage

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.attempt: ExerciseAttempt | None = None
        self._handed_over: ExerciseAttempt | None = None  # a file's or a code's, while its puzzle is open
        self._reviewed: ExerciseAttempt | None = None  # a student's, which a teacher is looking through
        self._slip_shown = 0
        self._slide: SlideSpec | None = None
        self._is_slide_to_come = False  # a lesson sets its view first, and then changes the puzzle

        titles = {name: algorithm_title(name) for name in algorithms_by_hand()}
        self.algorithm = Choice(_("Algorithm"), titles)
        self.algorithm.chosen.connect(lambda name: self.setup.change_options(algorithm=name))
        self.level = Choice(_("Your part"), {parts: _(title) for parts, title in LEVELS.items()}, EVERYTHING)
        self.level.chosen.connect(self.refresh)
        for choice in (self.algorithm, self.level):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.show_button = Button(_("Show me"), self.show_me, icon="hint")
        self.undo_button = Button(_("Undo"), self.undo, icon="undo")
        self.restart_button = Button(_("Restart"), self.restart, icon="restart")
        self.another_button = Button(_("Another"), self.another, icon="shuffle")
        self.save_button = Button(_("Save to hand in…"), self.save_wanted.emit)
        self.leave_button = Button(_("Back to Search"), lambda: self.mode_wanted.emit("search"), icon="back")
        buttons = (self.show_button, self.undo_button, self.restart_button, self.another_button)
        self.slip_button = Button(_("Next slip"), lambda: self._show_slip(self._slip_shown + 1), "primary")
        self._own_tools = framed(row(*buttons, self.save_button, self.leave_button))
        self.tools = framed(row(None, self._own_tools, self.slip_button, None))
        self.next_button = Button("", self._go_on, "primary")
        self.card = ResultCard([self.next_button])
        self.card.stars.popped.connect(lambda: self.speaker.play("star"))

        self.stage = stage = TurnStage(self.card, self.algorithm, self.level)
        self.focus, self.panel = stage, QWidget()
        Soundtrack(stage.board, self.speaker)
        stage.board.proposed.connect(self._play)
        stage.board.remarked.connect(self.say)
        stage.frontier.node_picked.connect(self._pick_node)
        stage.tree.picked.connect(self._picked_in_tree)
        stage.tree.activated.connect(self._activated_in_tree)
        stage.board_pressed_early.connect(self._remind)
        stage.acted.connect(self.act)
        adapter.settings_changed.connect(self._apply_settings)
        adapter.game_replaced.connect(self._drop_old_slide)

    # Which exercise

    def hand_over(self, attempt: ExerciseAttempt) -> None:
        """Go on with this attempt, once the session has opened its puzzle."""
        self._handed_over, self._reviewed = attempt, None

    def review(self, attempt: ExerciseAttempt) -> None:
        """As `hand_over`, but to look through a student's slips. Nothing can be changed."""
        self._handed_over = self._reviewed = attempt

    @property
    def holds_its_tab(self) -> bool:
        return self.is_handed_over

    @property
    def is_handed_over(self) -> bool:
        return self._handed_over is not None and self._handed_over.exercise.puzzle is self.puzzle

    @property
    def is_finished(self) -> bool:
        return self.attempt is not None and self.attempt.is_finished

    @property
    def _is_practice(self) -> bool:
        return not (self.is_handed_over or self._slide)

    def _options(self) -> Options:
        options = self.setup.options
        return options if options.algorithm in algorithms_by_hand() else replace(options, algorithm="bfs")

    def question(self) -> Hashable:
        if self.is_handed_over:
            return self.puzzle
        return self.puzzle, self.setup.root.end, self._options(), self.level.value, self._is_practice

    def _exercise(self) -> Exercise:
        puzzle = self.puzzle if self.setup.root.end == self.puzzle.start else self.setup.problem
        if self._slide:
            return self._slide.exercise(puzzle, self._options())
        return shortened(practice(puzzle, self._options(), self.level.value))

    def forget(self) -> None:
        super().forget()
        self.attempt = None
        if not self.is_handed_over:
            self._handed_over = self._reviewed = None

    def leave(self) -> None:
        super().leave()
        self.runner.cancel()
        self.stage.board.finish()

    def begin(self) -> None:
        stage, self._is_slide_to_come = self.stage, False
        stage.set_puzzle(self.puzzle, self.setup.root.end)
        self._apply_settings()
        self.algorithm.show_value(self._options().algorithm)
        try:
            if self._reviewed:
                self._show_slip(0)
            else:
                self._start(self._handed_over or ExerciseAttempt(self._exercise()))
        except StatewalkError as error:
            self.attempt = None
            stage.show_nothing(str(error))
            self._show_controls()
            self.say(_("Choose another algorithm for this puzzle."), "warm")

    def _apply_settings(self) -> None:
        if scene := self.stage.board.scene:
            scene.arrows_move_blank = self.session.settings.arrows_move_blank
            scene.holds_still = self.session.settings.reduced_motion
        self.dress(self.stage.board)

    def _start(self, attempt: ExerciseAttempt) -> None:
        assert self.stage.board.scene
        self.attempt = attempt
        if self.is_handed_over:
            self._handed_over = attempt
        self.stage.tree.set_layout(TreeLayout(self.stage.board.scene))
        self.stage.set_rules(words.rules(attempt))
        self.stage.confetti.hide()
        self._show()

    def _show_slip(self, number: int) -> None:
        """The student's work as it was just before this slip. After the last slip comes the whole of it."""
        assert self._reviewed
        work, slips = self._reviewed, self._reviewed.slips
        self._slip_shown = number = number % (len(slips) + 1)
        if number == len(slips):
            self._start(work)
            self.say(_("This is where the work ends."))
            return
        action = work.actions[slips[number].action]
        self._start(ExerciseAttempt(work.exercise, work.actions[: slips[number].action]))
        if action.kind == "take":
            self.stage.frontier.select(int(action.value))
        elif action.kind == "number":
            self.stage.show_typed(str(action.value))
        place = _("Slip {number} of {count}.").format(number=number + 1, count=len(slips))
        self.say(f"{place} {slips[number].words}", "bad")

    def restart(self) -> None:
        if self.attempt:
            self._start(ExerciseAttempt(self.attempt.exercise))
            self.attempt_changed.emit()

    def undo(self) -> None:
        if (
            self.attempt
            and self.attempt.actions
            and not (self.attempt.exercise.corrections or self._reviewed)
        ):
            self._start(self.attempt.undone())
            self.attempt_changed.emit()

    def another(self) -> None:
        def open_it(puzzle: PuzzleModel) -> None:
            self.session.open(puzzle, resume=False)

        if self.attempt:
            self.runner.start(finding_another(self.attempt.exercise, Random()), open_it)

    def cancel(self) -> None:
        self.runner.cancel()

    def _go_on(self) -> None:
        (self.save_button if self.is_handed_over else self.another_button).click()

    def set_view(self, scene: SlideSpec) -> None:
        self._slide, self._is_slide_to_come = scene, True

    def _drop_old_slide(self) -> None:
        if not self._is_slide_to_come:
            self._slide = None

    def view_keys(self) -> dict[str, Any]:
        parts = self.attempt.exercise.parts if self.attempt else EVERYTHING
        return {"mode": "turn", "algorithm": self._options().algorithm, "yours": parts}

    # The learner's input

    def act(self, action: Action) -> None:
        attempt = self.attempt
        if attempt is None or attempt.is_finished or self._reviewed:
            return
        done = attempt.right_action() if action.kind == "show" else action
        parent, child = (
            attempt.tree.current if attempt.possible else None,
            attempt.possible.get(str(done.value)),
        )
        try:
            slip = attempt.act(action)
        except StatewalkError as refusal:
            self.say(str(refusal), "warm")
            return
        self._show()
        if slip and attempt.exercise.corrections:
            self._answer_slip(slip, done)
        elif done.kind == "move" and parent and child:
            frame = Frame(parent.state, child.state, child.move, elapsed=parent.g)
            self.stage.board.animate([frame], self.stage.rest, self.session.motion * _MOVE_SPEED)
        elif not attempt.is_finished:
            self.speaker.play("slide" if done.kind in ("take", "cross", "skip") else "count")
        self.attempt_changed.emit()
        if attempt.is_finished:
            self._celebrate()
            self.finished.emit()

    def show_me(self) -> None:
        if self.attempt and self.attempt.exercise.corrections and not self.attempt.is_finished:
            shown = words.shown(self.attempt)
            self.act(Action("show"))
            if not self.is_finished:
                self.say(f"{shown}\n{self.caption[0]}")

    def _answer_slip(self, slip: Slip, action: Action) -> None:
        assert self.attempt
        self.speaker.play("mistake")
        self.say(words.with_table_of_h(slip.words, self.attempt), "bad")
        if slip.node is not None:
            self.stage.tree.select(Pick(self.attempt.tree.nodes[slip.node].state, slip.node))
        if action.kind in ("cross", "number"):
            move = self.attempt.made[0].move if action.kind == "number" else str(action.value)
            self.stage.tray.shake(move, self.session.motion)

    def _play(self, moves: tuple[str, ...]) -> None:
        attempt = self.attempt
        if attempt is None or attempt.phase != "children":
            return
        if len(moves) > 1:
            self.say(_("A child is one move away. Play one move at a time."), "warm")
            self.stage.board.show_still(self.stage.rest)
            return
        if moves[0] not in attempt.possible:
            rest = self.stage.rest
            refusal = Frame(rest.after, rest.after, moves[0], refused=True, elapsed=rest.elapsed)
            self.stage.board.animate([refusal], rest, self.session.motion * _MOVE_SPEED)
        else:
            self.stage.board.show_still(self.stage.rest)  # lets go of the pieces, should the move be refused
        self.act(Action("move", moves[0]))

    def _pick_node(self, node: int) -> None:
        if self.attempt and self.attempt.phase in ("take", "path"):
            self.act(Action("take" if self.attempt.phase == "take" else "parent", node))
        elif self.attempt and not self.is_finished:
            self.say(_("Finish this node first.") + " " + self._prompt(), "warm")

    def _remind(self) -> None:
        if self.attempt and not (self.is_finished or self._reviewed):
            self.say(self._prompt(), "warm")

    def _picked_in_tree(self, pick: Pick | None) -> None:
        """A click is an answer, but the arrow keys only look, until Enter is pressed."""
        self.stage.tree.select(pick)
        if pick and pick.node is not None and self.stage.tree.was_clicked:
            self._pick_node(pick.node)

    def _activated_in_tree(self, pick: Pick) -> None:
        if pick.node is not None and not self.stage.tree.was_clicked:
            self._pick_node(pick.node)

    # Showing the attempt

    def _prompt(self) -> str:
        assert self.attempt and self.stage.board.scene
        return words.prompt(self.attempt, self.stage.board.scene.instructions())

    def _show(self) -> None:
        assert self.attempt
        attempt = self.attempt
        self.stage.show_attempt(attempt, self.session.motion, is_locked=self._reviewed is not None)
        self._show_controls()
        if self.is_active:
            self.stage.setFocus()
        ending = _("Save your work, and hand in that file.") if self.is_handed_over else ""
        self.say(ending if attempt.is_finished else self._prompt())
        if attempt.path or self.session.race:  # in a race, any look at a search is help
            self.session.solution_was_seen()
        self.changed.emit()

    def _show_controls(self) -> None:
        attempt, title = self.attempt, self.stage.title
        is_corrected = attempt is None or attempt.exercise.corrections
        self._own_tools.setVisible(not self._reviewed)
        self.slip_button.setVisible(bool(self._reviewed and self._reviewed.slips))
        for widget in (self.algorithm, self.level, self.leave_button):
            widget.setVisible(self._is_practice)
        title.setText(words.heading(attempt.exercise) if attempt else "")
        title.setVisible(not self._is_practice)
        for button in (self.show_button, self.restart_button):
            button.setVisible(is_corrected)
        self.show_button.setEnabled(attempt is not None and not attempt.is_finished)
        self.undo_button.setVisible(not is_corrected)
        for button in (self.undo_button, self.restart_button):
            button.setEnabled(bool(attempt and attempt.actions))
        self.another_button.setVisible(self._has_another)
        self.save_button.setVisible(self.is_handed_over)
        if attempt and attempt.is_finished:
            self._show_result(attempt)
        else:
            self.card.hide()

    @property
    def _has_another(self) -> bool:
        return self._is_practice and self.attempt is not None and bool(self.puzzle.most_shuffle_moves)

    def _show_result(self, attempt: ExerciseAttempt) -> None:
        is_corrected, share = attempt.exercise.corrections, score(attempt).share
        if is_corrected:
            stars = 3 if share == 1 else 2 if share >= _SHARE_FOR_TWO_STARS else 1
            headline = _("Flawless!") if stars == 3 else _("Exercise finished")
            self.card.show_result(headline, [words.outcome(attempt), words.verdict(attempt)], stars)
        else:
            self.card.show_result(_("Exercise finished"), [words.outcome(attempt)], 0)
        self.card.stars.setVisible(is_corrected)
        self.next_button.relabel(
            (self.save_button if self.is_handed_over else self.another_button).accessibleName()
        )
        self.next_button.setVisible((self.is_handed_over and not self._reviewed) or self._has_another)
        self.card.show()
        self.stage.setFocusProxy(self.stage.tree if self.next_button.isHidden() else self.next_button)

    def _celebrate(self) -> None:
        assert self.attempt
        self.speaker.play("win")
        self.card.stars.pop(self.session.motion)
        if self.attempt.exercise.corrections and not self.session.settings.reduced_motion:
            self.stage.confetti.throw()
