"""Applies a theme to the application's widgets."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from string import Template

from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette, QPixmapCache
from PySide6.QtWidgets import QApplication

from statewalk.gui.base import theme
from statewalk.gui.base.theme import Theme
from statewalk.support.paths import resource


class _Desktop:
    """Tells whether the desktop is dark.

    Under a Windows contrast theme Qt reports no scheme, so the palette is read before ours replaces it.
    """

    def __init__(self) -> None:
        self._ours: QPalette | None = None
        self._was_dark = False

    def is_overridden(self) -> bool:
        now, ours = QGuiApplication.palette(), self._ours
        return ours is not None and (now.window(), now.highlight()) == (ours.window(), ours.highlight())

    def is_dark(self) -> bool:
        if not self.is_overridden():
            palette = QGuiApplication.palette()
            self._was_dark = palette.window().color().lightness() < palette.windowText().color().lightness()
        scheme = QGuiApplication.styleHints().colorScheme()
        return self._was_dark if scheme == Qt.ColorScheme.Unknown else scheme == Qt.ColorScheme.Dark

    def override(self, ours: QPalette) -> None:
        self.is_dark()  # remembers the desktop's own palette
        self._ours = ours
        QApplication.setPalette(ours)


_desktop = _Desktop()


def theme_called(name: str) -> Theme:
    """One of THEMES, or for "system" the one nearest the desktop's."""
    if name in theme.THEMES:
        return theme.THEMES[name]
    if _desktop.is_dark():  # even with a contrast theme, since our own contrast theme is white
        return theme.DARK
    hints = QGuiApplication.styleHints()
    # Qt reports a wish for high contrast from version 6.10 on.
    if hasattr(hints, "accessibility") and hints.accessibility().contrastPreference().name == "HighContrast":
        return theme.CONTRAST
    return theme.LIGHT


def restore_desktop_palette() -> None:
    """Go back to the desktop's palette, so that `theme_called` can see a change in it."""
    QApplication.setPalette(QPalette())


def apply_theme(colours: Theme, scale: float = 1.0) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.use(colours, scale)
    sheet = _style_sheet(theme.current())
    if sheet != app.styleSheet() or not _desktop.is_overridden():  # restyling every widget is slow
        with _collector_paused():
            # From one sheet straight to another, Qt restyles each widget again for each of its ancestors.
            app.setStyleSheet("")
            _desktop.override(_palette(colours))
            app.setStyleSheet(sheet)
        QPixmapCache.clear()


def empty_style_caches() -> None:
    """Free what Qt still caches for deleted widgets: the style sheet's images, and rules for their parts."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    QPixmapCache.clear()
    app.style().unpolish(app)
    app.style().polish(app)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Qt lists the widgets before it restyles them, so it crashes if Python frees one in the meantime."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def disabled_colour(colours: Theme) -> str:
    return theme.blend(colours.surface, colours.muted, 0.6).name()


def _style_sheet(colours: Theme) -> str:
    field_border = (
        colours.border if colours.high_contrast else theme.blend(colours.border, colours.muted, 0.4).name()
    )
    sheet = Template(resource("style.qss").read_text(encoding="utf-8").partition("*/")[2]).substitute(
        asdict(colours),
        icons=resource("art", "icons").as_posix(),
        shade="dark" if colours.dark else "light",
        small_text=f"{theme.small_text()}px",
        disabled=disabled_colour(colours),
        track=theme.blend(colours.sunken, colours.muted, 0.3).name(),
        field_border=field_border,
        accent_hover=theme.blend(colours.accent, colours.text, 0.25).name(),
    )
    return re.sub(r"(?<=[ -])(\d+)px", lambda size: f"{round(int(size[1]) * colours.scale)}px", sheet)


def _palette(colours: Theme) -> QPalette:
    roles = QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    texts = (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText)
    for role, colour in {
        **dict.fromkeys(texts, colours.text),
        roles.Base: colours.surface,
        roles.AlternateBase: colours.sunken,
        roles.ToolTipBase: colours.surface,
        roles.PlaceholderText: colours.muted,
        roles.Highlight: colours.accent,
        roles.HighlightedText: colours.on_accent,
    }.items():
        palette.setColor(role, QColor(colour))
    for role in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(disabled_colour(colours)))
    return palette
