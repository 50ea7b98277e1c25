"""Translation of every sentence meant for people."""

import gettext
from collections.abc import Sequence

from statewalk.support.paths import resource

LANGUAGES = {"en": "English", "ja": "日本語"}

_catalogue = gettext.NullTranslations()


def set_language(languages: Sequence[str] | None = None) -> None:
    """Use the first of `languages` that we have; by default, those the environment names."""
    global _catalogue
    _catalogue = gettext.translation("statewalk", resource("locale"), languages, fallback=True)


def language() -> str:
    return _catalogue.info().get("language", "en")


def _(text: str) -> str:
    # gettext keeps the catalogue's header under the empty string.
    return _catalogue.gettext(text) if text else text


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def N_(text: str) -> str:
    """Mark a constant for extraction. Pass it through `_` when it is shown."""
    return text


def listed(items: Sequence[str], *, any_one: bool = False) -> str:
    """'a', 'a and b', 'a, b and c'; or, for `any_one`, 'a, b or c'."""
    if len(items) < 2:
        return "".join(items)
    others = pgettext("between items of a list", ", ").join(items[:-1])
    words = _("{others} or {last}") if any_one else _("{others} and {last}")
    return words.format(others=others, last=items[-1])


def sentence(text: str) -> str:
    """Capitalise the first letter and leave the rest as it is."""
    return text[:1].upper() + text[1:]


set_language()
