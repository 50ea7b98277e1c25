"""Translation of every sentence meant for people."""

import gettext
import os
from collections.abc import Sequence

from statewalk.support.paths import resource

LANGUAGES = {"en": "English", "ja": "日本語"}

_catalogue = gettext.NullTranslations()


def set_language(chosen: str = "", system: Sequence[str] = ()) -> None:
    """Use the language that LANGUAGE names, else the chosen one, else the system's, else the locale's."""
    global _catalogue
    wanted = os.environ.get("LANGUAGE", "").split(":") if os.environ.get("LANGUAGE") else [chosen, *system]
    # English has no catalogue. gettext stops at "C", and so does not pass on to a later language.
    names = ["C" if name.startswith("en") else name.replace("-", "_") for name in wanted if name]
    _catalogue = gettext.translation("statewalk", resource("locale"), names or None, fallback=True)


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
