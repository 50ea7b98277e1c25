"""Pictures, animations and worksheets to hand out. They need a QGuiApplication, but no window."""

from statewalk.gui.handouts.export import DEFAULT_STEPS, FORMATS, Export, exporting

__all__ = ["DEFAULT_STEPS", "FORMATS", "Export", "exporting"]
