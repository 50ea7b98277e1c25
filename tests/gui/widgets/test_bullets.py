from PySide6.QtGui import QColor

from statewalk.gui.base.drawing.text import wrap_text
from statewalk.gui.widgets.bullets import Bullets

LONG = "HHH " * 30


def inked(bullets, width):
    """The (x, y) of each pixel that is drawn, at the height that the list asks for."""
    bullets.resize(width, bullets.heightForWidth(width))
    image = bullets.grab().toImage()
    ground = bullets.palette().window().color().lightness()
    pixels = ((x, y) for x in range(image.width()) for y in range(image.height()))
    return [(x, y) for x, y in pixels if abs(QColor(image.pixel(x, y)).lightness() - ground) > 60]


def test_a_long_line_hangs_beside_its_bullet_and_all_of_it_is_drawn(qapp):
    bullets = Bullets()
    bullets.show_lines([LONG])
    line, ink = bullets.fontMetrics().height(), inked(bullets, 150)
    assert bullets.height() > 3 * line and bullets.height() - line < max(y for _x, y in ink)
    assert min(x for x, y in ink if y < line) + 4 < min(x for x, y in ink if y > line)
    assert len(ink) > 0.9 * len(inked(bullets, 2000))


def test_the_height_follows_the_lines_and_the_font(qapp):
    bullets = Bullets()
    bullets.show_lines(["<h1>one</h1>"])
    one = bullets.heightForWidth(300)
    bullets.show_lines(["one", "two", "three"])
    assert bullets.heightForWidth(300) == 3 * one
    bullets.setStyleSheet("font-size: 40px")
    assert bullets.heightForWidth(300) > 5 * one


def test_a_japanese_phrase_that_is_too_wide_is_broken_and_not_cut_off(qapp):
    bullets, phrase = Bullets(), "漕がなければなりません。"
    bullets.show_lines([phrase])
    assert bullets.heightForWidth(bullets.fontMetrics().horizontalAdvance(phrase)) > bullets.heightForWidth(
        2000
    )


def test_a_long_list_is_wrapped_once_for_each_width(qapp):
    bullets, widths = Bullets(), (1, 60, 200, 260, 270)
    bullets.show_lines([f"The rule with the number {number}." for number in range(400)])
    heights = [bullets.heightForWidth(width) for width in widths]
    wrapped = wrap_text.cache_info().misses
    assert [bullets.heightForWidth(width) for width in widths] == heights
    assert wrap_text.cache_info().misses == wrapped
