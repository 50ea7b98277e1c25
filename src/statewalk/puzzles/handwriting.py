"""States as people write them by hand: any brackets or none, any spacing, either case."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from statewalk.search.puzzle import State
from statewalk.support.text import folded

_PART = re.compile(r"""[^\s,;、:()\[\]{}⟨⟩〈〉"'‘’“”`]+""")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")


def tuple_text(values: Iterable[object]) -> str:
    return f"({','.join(map(str, values))})"


def parts(text: str) -> tuple[str, ...]:
    """What stands between the punctuation, in lower case: “<3, 3, L>” is 3, 3 and l."""
    text = folded(text).strip().rstrip(".。")
    if text.startswith("<") and text.endswith(">") and "," in text:
        text = text[1:-1]
    return tuple(_PART.findall(text))


def numbers(words: Iterable[str]) -> tuple[int, ...] | None:
    """None unless every one is a whole number."""
    found = [_WHOLE_NUMBER.fullmatch(word) for word in words]
    return tuple(int(each[0]) for each in found if each) if all(found) else None


def as_data(text: str) -> Any:
    """JSON, or the same as Python prints it. None if it is neither."""
    for attempt in (text, text.replace("'", '"')):
        try:
            return json.loads(attempt)
        except (ValueError, RecursionError):
            continue
    return None


class StateIndex:
    """Finds states by their texts. A loosely written text counts only if it can mean just one state."""

    def __init__(self, states: Iterable[State], texts: Callable[[State], Iterable[str]]) -> None:
        self._exact: dict[str, State] = {}
        self._loose: dict[tuple[str, ...], set[State]] = {}
        for state in states:
            for text in texts(state):
                self._exact.setdefault(text.strip(), state)
                self._loose.setdefault(parts(text), set()).add(state)

    def find(self, text: str) -> State | None:
        if text in self._exact:
            return self._exact[text]
        meant = self._loose.get(parts(text), ())
        return next(iter(meant)) if len(meant) == 1 else None
