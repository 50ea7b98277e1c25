"""Users' text: reading it from a file, and quoting it in a message."""

import re
import unicodedata
from hashlib import sha256
from pathlib import Path

from statewalk.support.errors import StatewalkError, Unreadable
from statewalk.support.i18n import _

MEGABYTE = 1024 * 1024
_EXCERPT_LENGTH = 40
_FOLDED_AT_ONCE = 200
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_DIRECTION_OVERRIDES = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_UNDECODED = re.compile(r"[\ud800-\udfff]")  # how Python passes on bytes that are not UTF-8


def read_text(path: Path, megabytes: int = 1) -> str:
    return decoded(read_bytes(path, megabytes), megabytes)


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise Unreadable(_("The file cannot be read: {reason}.").format(reason=error.strerror)) from error
    if len(data) > megabytes * MEGABYTE:
        raise too_large(megabytes)
    return data


def decoded(data: bytes, megabytes: int = 1) -> str:
    if len(data) > megabytes * MEGABYTE:
        raise too_large(megabytes)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise StatewalkError(
            _("The file is not UTF-8 text. Save it again with the UTF-8 encoding.")
        ) from error


def too_large(megabytes: int) -> StatewalkError:
    return StatewalkError(_("The file is larger than the limit of {size} MB.").format(size=megabytes))


def folded(text: str) -> str:
    """Lower case, with full-width digits, letters and spaces made ordinary."""
    # In pieces, because normalising takes quadratic time over a long run of combining marks.
    pieces = (text[first : first + _FOLDED_AT_ONCE] for first in range(0, len(text), _FOLDED_AT_ONCE))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).lower()


def printable(text: str) -> str:
    """On one line, without control characters, direction overrides or bytes that cannot be encoded."""
    return _UNDECODED.sub("\ufffd", _CONTROLS.sub(" ", _DIRECTION_OVERRIDES.sub("", text)))


def one_line(text: str, longest: int = 400) -> str:
    """The text cut to a length, with a space for each character that cannot be shown."""
    shown = "".join(char if char.isprintable() else " " for char in text[:longest])
    return shown + "…" * (len(text) > longest)


def excerpt(text: str) -> str:
    """Short enough to quote inside a message."""
    return one_line(text.strip(), _EXCERPT_LENGTH)


def short_hash(data: str | bytes) -> str:
    """Stands for the data in a file's name or a key. It is stored, so it must never change."""
    return sha256(data.encode() if isinstance(data, str) else data).hexdigest()[:20]


def csv_cell(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    # A spreadsheet would run text that begins like a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
