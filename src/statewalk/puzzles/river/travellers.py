"""A kind of traveller: its picture, and what to call one or several."""

import re

from msgspec import Struct

from statewalk.puzzles.river.spec import PICTURES, TravellerSpec
from statewalk.support.exact import Cost, exact
from statewalk.support.i18n import N_, _, pgettext
from statewalk.support.text import printable

_PICTURE_FOR = {
    "cannibal": "ogre", "adult": "man", "human": "hiker", "person": "walker", "child": "boy", "son": "boy",
    "daughter": "girl", "big monkey": "monkey", "small monkey": "small-monkey", "policeman": "officer",
    "grain": "beans", "corn": "beans",
}  # fmt: skip
_IRREGULAR_PLURALS = {
    "wolf": "wolves", "wife": "wives", "thief": "thieves", "goose": "geese", "sheep": "sheep",
    "beans": "beans", "child": "children", "person": "people", "man": "men", "woman": "women",
    "mouse": "mice", "policeman": "policemen",
}  # fmt: skip
_NUMBER_WORDS = (
    N_("one"), N_("two"), N_("three"), N_("four"), N_("five"),
    N_("six"), N_("seven"), N_("eight"), N_("nine"),
)  # fmt: skip


def number_word(count: int) -> str:
    return _(_NUMBER_WORDS[count - 1]) if 1 <= count <= len(_NUMBER_WORDS) else f"{count:,}"


class Traveller(Struct, frozen=True):
    name: str
    count: int
    rows: bool
    weight: int
    time: int
    picture: str | None
    team: int | None
    plural: str
    starts_right: bool
    value: Cost

    @classmethod
    def from_spec(cls, spec: TravellerSpec) -> "Traveller":
        name = spec.name.strip()
        kind = _split_tag(name)[0].lower()
        picture = spec.picture.strip().lower() or _PICTURE_FOR.get(kind, kind)
        known = picture if picture in PICTURES else None
        plural = printable(spec.plural).strip() or _english_plural(name)
        starts_right, value = spec.start == "right", exact(spec.value)
        return cls(
            name, spec.count, spec.rows, spec.weight, spec.time, known, spec.team, plural, starts_right, value
        )

    @property
    def label(self) -> str:
        """The name in the user's language, if it is one that the library uses."""
        kind, tag = _split_tag(self.name)
        return pgettext("traveller", kind) + tag

    @property
    def tag(self) -> str:
        """'A' for 'wife A'."""
        return _split_tag(self.name)[1].strip()

    @property
    def untagged(self) -> str:
        return _split_tag(self.name)[0]

    def some(self, count: int) -> str:
        """'the goat', 'one cannibal', 'two missionaries'."""
        if self.count == 1:
            return self.every()
        phrase = _("one {name}") if count == 1 else _("{count} {names}")
        return phrase.format(count=number_word(count), name=self.label, names=self.plural_label())

    def at_least_one(self) -> str:
        """'the goat', 'at least one cannibal'."""
        return self.every() if self.count == 1 else _("at least one {name}").format(name=self.label)

    def every(self) -> str:
        """'the goat', 'the cannibals'; a proper name such as 'wife A' takes no article."""
        if self.count == 1 and (self.name != self.name.lower() or _split_tag(self.name)[1]):
            return self.label
        return _("the {name}").format(name=self.label if self.count == 1 else self.plural_label())

    def plural_label(self) -> str:
        return self.plural if self.label == self.name else self.label


def _split_tag(name: str) -> tuple[str, str]:
    """'wife A' is a wife with the tag ' A'."""
    found = re.search(r" (?:[A-Z]|[0-9]{1,3})$", name)
    return (name[: found.start()], found[0]) if found else (name, "")


def _english_plural(name: str) -> str:
    head, space, last = name.rpartition(" ")
    if not (last.isascii() and last.isalpha()):
        return name
    if last in _IRREGULAR_PLURALS:
        return head + space + _IRREGULAR_PLURALS[last]
    if re.search(r"[^aeiou]y$", last):
        return name[:-1] + "ies"
    return name + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s")
