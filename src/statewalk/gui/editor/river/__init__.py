"""The form for river crossings."""

from statewalk.gui.editor.river.form import RiverForm

__all__ = ["RiverForm"]
