"""How each textbook or course sets the switches. docs/reference/presets.md gives the sources."""

from collections.abc import Mapping

from msgspec import Struct, field

from statewalk.support.i18n import N_

OWN_PRESET = "statewalk"
PRESET_SWITCHES = ("goal_test", "duplicates", "ties", "mark", "children")

_BEST_FIRST = ("ucs", "greedy", "astar")
_BOUNDED = ("dls", "iddfs", "idastar")


class Conventions(Struct, frozen=True):
    """The switches as they are in force for one search. None where a switch does not apply to it."""

    goal_test: str
    duplicates: str
    ties: str | None
    mark: str | None
    children: str
    weight: float
    depth: int | None
    shuffle: int | None  # the seed, if a node's children are tried in random order

    @property
    def marks_pushed(self) -> bool:
        return self.mark == "push"

    @property
    def tries_last_first(self) -> bool:
        return self.children == "last"

    def preset_switches(self) -> dict[str, str | None]:
        return {switch: getattr(self, switch) for switch in PRESET_SWITCHES}


class Preset(Struct, frozen=True):
    title: str
    summary: str
    goal_test: str = "select"
    duplicates: str = "reached"
    ties: str = "oldest"
    mark: str = "expand"
    children: str = "first"
    # Where some algorithms differ from the above. A later entry wins.
    exceptions: Mapping[tuple[str, ...], Mapping[str, str]] = field(
        default_factory=lambda: {_BOUNDED: {"duplicates": "path"}}
    )
    compass: tuple[str, ...] = ()  # the order of the steps on a grid, if it is not the puzzle's

    def setting(self, switch: str, algorithm: str) -> str:
        value: str = getattr(self, switch)
        for algorithms, settings in self.exceptions.items():
            if algorithm in algorithms:
                value = settings.get(switch, value)
        return value


PRESETS = {
    OWN_PRESET: Preset(
        N_("Statewalk’s own"),
        N_("Repeats are dropped unless they are cheaper, and ties go to the lowest h."),
        goal_test="generate",
        ties="lowest-h",
    ),
    "aima": Preset(
        N_("AIMA, 4th edition"),
        N_("Russell and Norvig: a table of reached states, but depth-first searches only avoid cycles."),
        goal_test="generate",
        exceptions={("dfs", *_BOUNDED): {"duplicates": "path"}},
    ),
    "aima3": Preset(
        N_("AIMA, 3rd edition"),
        N_("Russell and Norvig’s search.py: an explored set, and no state is expanded twice."),
        goal_test="generate",
        mark="push",
        exceptions={
            ("dfs",): {"children": "last"},
            _BEST_FIRST: {"duplicates": "expanded", "ties": "alphabetical"},
            _BOUNDED: {"duplicates": "none"},
        },
    ),
    "poole-mackworth": Preset(
        N_("Poole & Mackworth"),
        N_("The generic searcher: no path is pruned, and equal paths leave as from a stack."),
        duplicates="none",
        ties="stack",
        exceptions={},
    ),
    "poole-mackworth-mpp": Preset(
        N_("P & M, with pruning"),
        N_("Poole and Mackworth’s multiple-path pruning: an explored set, and ties go to the newest."),
        duplicates="expanded",
        ties="newest",
    ),
    "cs188": Preset(
        N_("Berkeley CS188"),
        N_("The Pacman project: a closed set, a late goal test, and DFS tries the last child first."),
        duplicates="expanded",
        children="last",
        compass=("up", "down", "right", "left"),
    ),
    "cs50": Preset(
        N_("Harvard CS50 AI"),
        N_("No state joins the frontier twice, the goal test is late, and DFS tries the last child first."),
        mark="push",
        children="last",
    ),
    "columbiax": Preset(
        N_("ColumbiaX AI"),
        N_("No state joins the frontier twice, the goal test is late, and DFS tries the first child first."),
        mark="push",
    ),
}
