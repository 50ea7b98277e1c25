"""The water-jug scene."""

from statewalk.gui.scenes.jugs.scene import JugsScene

__all__ = ["JugsScene"]
