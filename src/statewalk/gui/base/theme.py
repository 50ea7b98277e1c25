"""The colours and sizes of the whole window. Read `current()` when painting, never earlier."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QColor, QFont, QGuiApplication


class Theme(Struct, frozen=True):
    dark: bool
    high_contrast: bool  # high contrast: scenes drop their soft shading
    window: str  # behind everything
    surface: str  # cards and panels
    sunken: str  # wells, tracks and hovered rows
    border: str
    text: str
    muted: str  # secondary text
    accent: str
    on_accent: str  # text on `accent`, `good` and `bad`
    accent_soft: str
    good: str
    good_soft: str
    warm: str  # goals, stars, hints and the frontier
    warm_soft: str
    bad: str
    bad_soft: str
    scale: float = 1.0  # of text, lines and controls; presenting raises it


# The colours that all illustration shares, whatever the theme. INK is its one outline colour.
INK = "#2b3448"
PAPER = "#fffdf6"
GOLD = "#ffcf45"
TEAMS = ("#4f8fe0", "#e2604f", "#f2b632", "#8d6bc9", "#2fa793", "#ee7fb0", "#a87347", "#7b879e")

LIGHT = Theme(
    dark=False,
    high_contrast=False,
    window="#f4f1ea",
    surface="#ffffff",
    sunken="#ebe7dd",
    border="#dcd6c8",
    text="#232b3b",
    muted="#596273",
    accent="#0d6b8c",
    on_accent="#ffffff",
    accent_soft="#dceff5",
    good="#1d7042",
    good_soft="#ddf2e2",
    warm="#8f5200",
    warm_soft="#ffeec6",
    bad="#b32d2a",
    bad_soft="#fde4e0",
)
DARK = Theme(
    dark=True,
    high_contrast=False,
    window="#161b26",
    surface="#212836",
    sunken="#2c3547",
    border="#3a455b",
    text="#eef1f6",
    muted="#a9b3c5",
    accent="#62c6e8",
    on_accent="#10151f",
    accent_soft="#1c3d4e",
    good="#72d69a",
    good_soft="#1c3f2e",
    warm="#f7c35f",
    warm_soft="#483a1a",
    bad="#ff9a8f",
    bad_soft="#4c2628",
)
CONTRAST = Theme(
    dark=False,
    high_contrast=True,
    window="#ffffff",
    surface="#ffffff",
    sunken="#e6e6e6",
    border="#000000",
    text="#000000",
    muted="#262626",
    accent="#003fa3",
    on_accent="#ffffff",
    accent_soft="#d3e3ff",
    good="#005a24",
    good_soft="#cdf3d6",
    warm="#703c00",
    warm_soft="#ffe599",
    bad="#a10000",
    bad_soft="#ffd9d6",
)
THEMES = {"light": LIGHT, "dark": DARK, "contrast": CONTRAST}

_BODY_TEXT = 14
_LINES_ON_A_SCREEN = 40

_current = LIGHT


def current() -> Theme:
    return _current


def use(theme: Theme, scale: float = 1.0) -> None:
    global _current
    _current = replace(theme, scale=scale)


def px(size: float) -> int:
    """A length for controls and text, in pixels at the current scale."""
    return round(size * _current.scale)


def font(pixels: float, *, bold: bool = False) -> QFont:
    """The application's typeface, sized in the painter's own units."""
    result = QFont(QGuiApplication.font())
    result.setPixelSize(max(1, round(pixels)))
    result.setBold(bold)
    return result


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def blend(base: str | QColor, other: str | QColor, amount: float) -> QColor:
    one, two = QColor(base), QColor(other)
    pairs = ((one.red(), two.red()), (one.green(), two.green()), (one.blue(), two.blue()))
    return QColor(*(round(start + (end - start) * amount) for start, end in pairs))


def small_text() -> int:
    """The size of secondary text, before scaling. In high contrast it is as large as body text."""
    return _BODY_TEXT if _current.high_contrast else 12


def least_text() -> int:
    """The smallest text that may be shown, in pixels of the screen."""
    return px(small_text())


def is_projected() -> bool:
    """Whether text is enlarged, as it is for a class."""
    return least_text() > small_text()


def presenting_scale(height: int) -> float:
    """The scale at which the smallest text can be read from the back of a room."""
    return ceil(height / _LINES_ON_A_SCREEN) / _BODY_TEXT
