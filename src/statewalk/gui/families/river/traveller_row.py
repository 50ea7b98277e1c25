"""The fields of one traveller in the editor."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QLocale, QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QIcon, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QLayout,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.raster import bitmap
from statewalk.gui.families.river.sprites import TravellerSprite
from statewalk.gui.widgets.controls import Choice, check_box, column, label, row, tooltip
from statewalk.gui.widgets.fields import (
    Number,
    OnEdit,
    remove_button,
    text_field,
)
from statewalk.puzzles.code_parts import LARGEST_NUMBER
from statewalk.puzzles.river import (
    PICTURES,
    Traveller,
    TravellerSpec,
)
from statewalk.puzzles.river.spec import MOST_TRAVELLERS
from statewalk.support.i18n import _, pgettext, sentence

_PIXELS = 64

_WIDTHS = (58, None, 62, 38, 52, 52, 30)  # the name takes what is left
_PICTURE_COLUMN, _REMOVE_COLUMN = 63, 35  # with the gap beside each
_PORTRAIT = 28


class DecimalNumber(QDoubleSpinBox):
    """A value or a margin. It shows no more decimals than it needs."""

    def __init__(self, number: float, on_edit: OnEdit) -> None:
        super().__init__(decimals=15)
        self.setRange(-LARGEST_NUMBER, LARGEST_NUMBER)
        self.setValue(number)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(theme.px(72))
        self.valueChanged.connect(lambda: on_edit())

    def textFromValue(self, value: float) -> str:
        return (
            self.locale()
            .toString(value, "f", QLocale.FloatingPointPrecisionOption.FloatingPointShortest.value)
            .replace(self.locale().groupSeparator(), "")
        )


def portrait(spec: TravellerSpec, kind: int = 0) -> QIcon:
    """The traveller as the scene will draw it. `kind` is its place in the list."""
    named = spec if spec.name.strip() else TravellerSpec("?", picture=spec.picture)
    return _icon(TravellerSprite.of(Traveller.from_spec(named), kind))


@lru_cache(128)
def _icon(sprite: TravellerSprite) -> QIcon:
    figure = sprite.bounds(QPointF(), 1)
    width = 0.92 * _PIXELS / max(figure.width(), figure.height())
    feet = QPointF(_PIXELS / 2, (_PIXELS + figure.height() * width) / 2)
    pixmap = QPixmap(bitmap(QSizeF(_PIXELS, _PIXELS), 1, lambda painter: sprite.draw(painter, feet, width)))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or a list would tint it
    return icon


def _columns(*cells: QWidget) -> QLayout:
    box = row(*cells, spacing=5)
    box.setStretch(_WIDTHS.index(None), 1)
    for cell, width in zip(cells, _WIDTHS, strict=True):
        if width:
            cell.setFixedWidth(theme.px(width))
    return box


def headings() -> QLayout:
    weight = pgettext("of a traveller", "Weight")
    words = (_("Picture"), _("Name"), _("Count"), _("Rower"), weight, _("Time"), "")
    return _columns(*(label(text, "small", wrap=False) for text in words))


class PictureChoice(Choice):
    """A drop-down list of pictures with their names. When closed, it shows only the picture."""

    def __init__(self) -> None:
        names = {name: sentence(pgettext("traveller", name.replace("-", " "))) for name in PICTURES}
        super().__init__("", {"": _("By the name"), **names})
        self.setIconSize(QSize(1, 1) * theme.px(_PORTRAIT))
        self.setStyleSheet(f"QComboBox {{ padding: 0px 0px 0px {theme.px(5)}px; }}")
        self.setMaxVisibleItems(10)
        self.shown = QIcon()
        for index, name in enumerate(PICTURES, 1):
            self.setItemIcon(index, portrait(TravellerSpec(name, picture=name)))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.px(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        with QStylePainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            side = self.iconSize().height()
            self.shown.paint(painter, theme.px(6), (self.height() - side) // 2, side, side)


class TravellerRow(QWidget):
    """One traveller's fields. Rules refer to the row itself, so they survive a change of name."""

    def __init__(
        self, spec: TravellerSpec, on_edit: OnEdit, on_remove: Callable[["TravellerRow"], object]
    ) -> None:
        super().__init__()
        self._original = spec
        self._picture = PictureChoice()
        self._picture.show_value(spec.picture.strip().lower())
        self._picture.chosen.connect(lambda: on_edit())
        self.name = text_field("", on_edit)
        self._first_text = Traveller.from_spec(spec).label  # in the user's language
        self.name.setText(self._first_text)
        self.name.setCursorPosition(0)
        self._count = Number("", 1, MOST_TRAVELLERS, on_edit)
        self._rows = check_box("", lambda _checked: on_edit(), spec.rows)
        self._weight = Number("", 0, LARGEST_NUMBER, on_edit)
        self._time = Number("", 1, LARGEST_NUMBER, on_edit)
        self._count.show_value(spec.count)
        self._weight.show_value(spec.weight)
        self._time.show_value(spec.time)
        for narrow in (self._weight, self._time):
            narrow.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.remove = remove_button(lambda: on_remove(self))
        self._picture.setFixedHeight(self._count.sizeHint().height())
        cells = (self._picture, self.name, self._count, self._rows, self._weight, self._time, self.remove)
        self._starts_right = check_box(
            _("Starts on the right"), lambda _checked: on_edit(), spec.start == "right"
        )
        self._value = DecimalNumber(spec.value, on_edit)
        self.extras = QWidget()
        self.extras.setLayout(
            row(self._starts_right, None, label(_("Value"), wrap=False), self._value, spacing=5)
        )
        self.extras.setContentsMargins(theme.px(_PICTURE_COLUMN), 0, theme.px(_REMOVE_COLUMN), theme.px(4))
        self.setLayout(column(_columns(*cells), self.extras, spacing=3))

    @property
    def stored_name(self) -> str:
        """A name that is shown translated is stored as it was, so it keeps its picture."""
        return self._original.name if self.name.text() == self._first_text else self.name.text()

    def spec(self) -> TravellerSpec:
        name = self.stored_name
        return replace(
            self._original,
            name=name,
            count=self._count.value(),
            rows=self._rows.isChecked(),
            weight=self._weight.value(),
            time=self._time.value(),
            picture=self._picture.value,
            start="right" if self._starts_right.isChecked() else "left",
            value=self._value.value(),
            plural=self._original.plural if name == self._original.name else "",
        )

    @property
    def label(self) -> str:
        return Traveller.from_spec(self.spec()).label or _("(no name)")

    @property
    def portrait(self) -> QIcon:
        return self._picture.shown

    def refresh(self, kind: int) -> None:
        """Updates the picture and the accessible names. `kind` is the row's place in the list."""
        spec, who = self.spec(), self.label
        self._picture.shown = portrait(spec, kind)
        self._picture.setItemIcon(0, portrait(replace(spec, picture=""), kind))
        self._picture.update()
        self.name.setAccessibleName(_("Name of traveller {number}").format(number=kind + 1))
        for control, words in (
            (self._picture, _("Picture of {name}")),
            (self._count, _("Count of {name}")),
            (self._rows, _("{name} can row")),
            (self._weight, _("Weight of {name}")),
            (self._time, _("Minutes that {name} takes to cross")),
            (self._starts_right, _("{name} starts on the right")),
            (self._value, _("Value of {name}")),
        ):
            control.setAccessibleName(sentence(words.format(name=who)))
            control.setToolTip(tooltip(control.accessibleName()))
        self.remove.relabel(_("Remove {name}").format(name=who))
