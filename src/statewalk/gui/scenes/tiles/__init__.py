"""The sliding-tile scene."""

from statewalk.gui.scenes.tiles.scene import TilesScene

__all__ = ["TilesScene"]
