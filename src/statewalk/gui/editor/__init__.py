"""The dialog in which puzzles are made and changed."""

from statewalk.gui.editor.dialog import EditorDialog
from statewalk.gui.editor.registry import can_edit

__all__ = ["EditorDialog", "can_edit"]
