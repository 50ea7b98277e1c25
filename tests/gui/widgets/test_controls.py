from PySide6.QtGui import QIcon

from statewalk.gui.base import theme
from statewalk.gui.base.style import disabled_colour


def test_a_disabled_buttons_icon_is_as_faint_as_its_words(app):
    app.session.change_settings(theme="dark")
    button = app.mode.pause_button
    assert not button.isEnabled()
    image = button.icon().pixmap(72, 72, QIcon.Mode.Disabled).toImage()
    pixels = (image.pixelColor(x, 36) for x in range(72))
    assert {pixel.name() for pixel in pixels if pixel.alpha() == 255} == {disabled_colour(theme.current())}
