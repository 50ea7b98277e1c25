"""A state's small picture, as a pixmap."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from statewalk.gui.scenes.drawing import smooth
from statewalk.gui.scenes.scene import Scene
from statewalk.search.puzzle import State


def token_pixmap(scene: Scene, state: State, zoom: float, pixel_ratio: float = 1.0) -> QPixmap:
    pixmap = QPixmap((scene.token_size * zoom * pixel_ratio).toSize())
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        smooth(painter)
        painter.scale(zoom, zoom)
        scene.paint_token(painter, QRectF(QPointF(), scene.token_size), state)
    return pixmap
