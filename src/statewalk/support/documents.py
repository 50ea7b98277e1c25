"""Versioned TOML and JSON documents: checked against a schema when read, and written whole or not at all."""

import errno
import os
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from statewalk.support.errors import NewerFormat, StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt

T = TypeVar("T")

# Python's TOML reader takes quadratic time over a key such as a.b.c.d…
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){40}""")


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The schema of a table in a document."""


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML, with its keys in lower case."""
    if found := _ENDLESS_KEY.search(text):
        message = _("Line {number}: this key has too many dots in it.")
        raise StatewalkError(message.format(number=text.count("\n", 0, found.start()) + 1))
    try:
        table: dict[str, Any] = _tidied(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise StatewalkError(_("This is not valid TOML: {reason}.").format(reason=error)) from error
    return table


def _tidied(value: Any, owner: str = "") -> Any:
    if isinstance(value, int) and value.bit_length() > 64:  # past TOML's limit, and perhaps too long to print
        raise StatewalkError(_("{key}: a number here is far too large.").format(key=excerpt(owner)))
    if isinstance(value, list):
        return [_tidied(item, owner) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {}
    for key, item in value.items():
        if key.lower() in lowered:
            raise StatewalkError(_("“{key}” is given twice.").format(key=excerpt(key)))
        lowered[key.lower()] = _tidied(item, key)
    return lowered


def parse_json(text: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise StatewalkError(_("This is not valid JSON: {reason}.").format(reason=error)) from error


def toml_text(table: Mapping[str, Any]) -> str:
    import tomlkit  # slow to import, and needed only for writing

    return tomlkit.dumps(table)


def without_format(table: Mapping[str, Any], newest: int) -> dict[str, Any]:
    """Check a document's version before anything else, since a newer one may have keys that we lack."""
    rest = dict(table)
    version = checked({"format": rest.pop("format", 1)}, _Versioned).format
    if version > newest:
        message = _(
            "This is format {found}, from a newer Statewalk. This version reads up to format {newest}."
        )
        raise NewerFormat(message.format(found=version, newest=newest))
    if version < 1:
        raise StatewalkError(_("{key} must be at least 1.").format(key="format"))
    return rest


class _Versioned(Table, frozen=True):
    format: int


def checked(table: object, schema: type[T]) -> T:
    try:
        return msgspec.convert(table, schema, strict=False)
    except msgspec.ValidationError as error:
        raise StatewalkError(_in_plain_words(str(error))) from error


def _in_plain_words(complaint: str) -> str:
    problem, _at, path = complaint.partition(" - at `$")
    place = re.sub(r"\[(\d+)\]", lambda index: f" #{int(index[1]) + 1}", path.strip(".`")).replace(".", ", ")
    if found := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        words = _("There is no key called “{key}”.").format(key=excerpt(found[1]))
    elif found := re.match(r"Object missing required field `(.*)`", problem):
        words = _("The key “{key}” is missing.").format(key=found[1])
    else:
        words = _("This value cannot be used ({reason}).").format(reason=problem.replace("`", ""))
    return f"{place}: {words}" if place else words


def write_whole(path: Path, content: str | bytes, *, make_folder: bool = False, sync: bool = True) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one as it was.

    Without `sync` the write is quick and survives the program being killed, but not a power cut.
    """
    target = Path(os.path.realpath(path))  # write through a link, and not over it
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                with suppress(OSError):  # a USB stick may have no modes
                    draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise StatewalkError(message.format(file=path, reason=error.strerror)) from error


def set_aside(path: Path) -> str:
    """Move a damaged file out of the way without overwriting anything, and say what was done."""
    aside = path.with_name(f"{path.name}.damaged-{os.urandom(4).hex()}")
    try:
        path.rename(aside)
    except OSError as error:
        raise StatewalkError(_("{file} is damaged, and cannot be moved aside.").format(file=path)) from error
    return _("A damaged file was set aside as {file}.").format(file=aside)
