"""Pages, and the files that hold them. A unit is a 96th of an inch, as in CSS."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from math import sqrt
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageLayout, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import saved, smooth
from statewalk.gui.base.drawing.text import draw_text
from statewalk.support.background import in_background, wait_for
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

T = TypeVar("T")
Slices = Generator[None, None, None]  # painting that yields wherever it can be interrupted

A4, LETTER = QSizeF(793, 1122), QSizeF(816, 1056)
PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 48.0
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "PA", "PR", "SV", "VE"}
UNITS_PER_INCH = 96
_PNG_DENSITY = 2.0  # pixels to a unit, unless that would pass one of the next two
_PNG_LONGEST_SIDE = 32_000
_PNG_MOST_PIXELS = 40_000_000
_PNG_PIXELS_AT_ONCE = 1_000_000
_LONGEST_TEXT = 3000
_JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic names are misspelt without them
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_EMPTY_GROUP = re.compile(rb"<g [^<>]*>\s*</g>\s*")


class Page(NamedTuple):
    size: QSizeF
    paint: Callable[[QPainter], Slices]
    footer: str = ""  # printed in place of the page number


def exportable(text: str) -> str:
    """The text on one line, without the control characters that SVG, PDF and DOT cannot hold."""
    shown = "".join(char if char.isprintable() or char in _JOINERS else " " for char in text[:_LONGEST_TEXT])
    return shown + "…" * (len(text) > _LONGEST_TEXT)


def local_paper() -> str:
    """Which of the `PAPERS` this country's printers hold."""
    return "letter" if QLocale.territoryToCode(QLocale.system().territory()) in _LETTER_COUNTRIES else "a4"


def local_page() -> QSizeF:
    """The size of that paper, upright."""
    return PAPERS[local_paper()]


def inside_margins(size: QSizeF) -> QRectF:
    return QRectF(QPointF(), size).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)


def picture_file(page: Page, suffix: str, title: str) -> Work[bytes]:
    return _svg(page, title) if suffix == ".svg" else _png(page)


def pdf_file(pages: Sequence[Page], title: str) -> Work[bytes]:
    """The pages must be A4 or Letter, either way up. Several are numbered."""
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(exportable(title))
    writer.setCreator("Statewalk")
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageLayout(_layout_of(pages[0]))
    with _painter_on(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.setPageLayout(_layout_of(page))
                writer.newPage()
            yield from _painting(painter, page, Progress(_("Drawing"), number - 1, len(pages)))
            if page.footer or len(pages) > 1:
                box = QRectF(MARGIN, page.size.height() - MARGIN + 6, page.size.width() - 2 * MARGIN, 16)
                footer = exportable(page.footer) or f"{number} / {len(pages)}"
                draw_text(painter, box, footer, 11, theme.current().muted)
    return bytes(buffer.data().data())


def off_thread(step: Callable[[], T]) -> Work[T]:
    """Runs a step that cannot yield, such as compression, on a thread, so that the window stays live."""
    return wait_for(in_background(step), Progress(_("Saving"), 0))


def _layout_of(page: Page) -> QPageLayout:
    ways = QPageLayout.Orientation
    way = ways.Landscape if page.size.width() > page.size.height() else ways.Portrait
    sizes = QPageSize.PageSizeId
    size = sizes.Letter if page.size in (LETTER, LETTER.transposed()) else sizes.A4
    return QPageLayout(QPageSize(size), way, QMarginsF())


def _svg(page: Page, title: str) -> Work[bytes]:
    buffer = _open_buffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, SVG Tiny, cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(UNITS_PER_INCH)
    generator.setSize(page.size.toSize())
    generator.setViewBox(QRectF(QPointF(), page.size))
    generator.setTitle(exportable(title))
    with _painter_on(generator) as painter:
        painter.fillRect(QRectF(QPointF(), page.size), Qt.GlobalColor.white)
        yield from _painting(painter, page, Progress(_("Drawing"), 0))
    return (yield from _tidying(bytes(buffer.data().data()), theme.font(1).family()))


def _tidying(svg: bytes, family: str) -> Work[bytes]:
    """Removes the empty groups and control characters that Qt writes, and adds a fallback font."""
    named, parts, start = f'font-family="{family}'.encode(), [], 0
    while start < len(svg):
        end = svg.find(b"<g ", start + 200_000)
        part = svg[start:end] if end > 0 else svg[start:]
        start += len(part)
        parts.append(_NOT_XML.sub(b" ", _EMPTY_GROUP.sub(b"", part)).replace(named, named + b", sans-serif"))
        yield Progress(_("Saving"), start, len(svg))
    return b"".join(parts)


def _png(page: Page) -> Work[bytes]:
    width, height = page.size.width(), page.size.height()
    densest = min(_PNG_LONGEST_SIDE / max(width, height), sqrt(_PNG_MOST_PIXELS / width / height))
    density = min(_PNG_DENSITY, densest)
    image = QImage((page.size * density).toSize(), QImage.Format.Format_RGB32)
    with _painter_on(image) as painter:
        rows = _PNG_PIXELS_AT_ONCE // image.width()
        for top in range(0, image.height(), rows):  # filling it in one go would stall the window
            painter.fillRect(0, top, image.width(), rows, Qt.GlobalColor.white)
            yield Progress(_("Drawing"), 0)
        painter.scale(density, density)
        yield from _painting(painter, page, Progress(_("Drawing"), 0))
    dots_per_metre = round(density * UNITS_PER_INCH / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    return (yield from off_thread(lambda: _compressed(image)))


def _compressed(image: QImage) -> bytes:
    buffer = _open_buffer()
    if not QImageWriter(buffer, b"png").write(image):
        raise StatewalkError(_("The picture could not be made. There may not be enough memory."))
    return bytes(buffer.data().data())


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


@contextmanager
def _painter_on(device: QPaintDevice) -> Iterator[QPainter]:
    painter = QPainter()
    if not painter.begin(device):
        raise StatewalkError(_("The picture could not be made. There may not be enough memory."))
    try:
        smooth(painter)
        yield painter
    finally:
        painter.end()


def _painting(painter: QPainter, page: Page, progress: Progress) -> Work[None]:
    # Closed here, so that on a cancel the page restores the painter before the painter ends.
    with saved(painter), closing(page.paint(painter)) as slices:
        for _slice in slices:
            yield progress
