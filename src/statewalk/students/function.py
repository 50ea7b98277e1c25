"""Finds a student's heuristic in its file, and calls it with the arguments that it asks for."""

import ast
import inspect
import math
import re
from collections.abc import Callable
from decimal import Decimal
from numbers import Real
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from statewalk.puzzles.user_code import run_file
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, read_text

_Function = ast.FunctionDef | ast.Lambda

_HEURISTIC_NAME = re.compile(r"heuristic|manhattan|misplaced|hamming|conflict|euclid|^h(\d|_)", re.I)
_OTHER_NAME = re.compile(
    r"^(_|is_|to_|main|test|print|show|display|read|parse|swap$|move$|expand|flatten)"
    r"|(^|_)solv|search|a_?star|[bd]fs|neighbo|successor|children|(find|get)_(blank|zero|pos)|_path$",
    re.I,
)
_Call = Callable[[Any, Any], Any]

_NODE_FIELDS = {"state", "board", "tiles"}
_PROBLEM_FIELDS = {"goal", "goal_state", "goalState"}
_WIDTH_NAME = re.compile(r"n|size|side|width|dim|cols|columns", re.I)


class SourceFile:
    """What a file says about its functions, read without running it."""

    def __init__(self, file: Path) -> None:
        self.file = file
        try:
            self.tree = ast.parse(read_text(file))
        except (StatewalkError, SyntaxError, ValueError, RecursionError):
            self.tree = ast.Module([], [])  # running the file will name the fault
        self._functions: dict[str, _Function] = {}
        for statement in self.tree.body:
            match statement:
                case ast.FunctionDef(name=name):
                    self._functions[name] = statement
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                    self._functions[name] = function

    @property
    def names(self) -> list[str]:
        """The file's own functions, which leaves out those that it imports."""
        return list(self._functions)

    @property
    def uses_numpy(self) -> bool:
        imports = (node for node in ast.walk(self.tree) if isinstance(node, ast.Import | ast.ImportFrom))
        return any("numpy" in ast.unparse(node) for node in imports)

    def mentions(self, number: int) -> bool:
        """Whether the number is written anywhere but in a range(), where it would be a size."""
        nodes = list(ast.walk(self.tree))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        sizes = {size for call in calls if getattr(call.func, "id", None) == "range" for size in call.args}
        return any(isinstance(node, ast.Constant) and node.value == number for node in set(nodes) - sizes)

    def attributes(self, parameter: str) -> set[str]:
        """What the file reads from a variable of this name: `state`, if it has `node.state`."""
        return {
            node.attr
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == parameter
        }

    def required(self, name: str) -> list[str]:
        """A function's parameters that have no default."""
        return _required(self._functions[name])

    def calls(self, caller: str, name: str) -> bool:
        """Whether one function uses another."""
        used = (node.id for node in ast.walk(self._functions[caller]) if isinstance(node, ast.Name))
        return name != caller and name in used

    def lacks(self, name: str) -> str:
        """The message for a function that is not there."""
        message = _("{file} has no function called {name}.")
        if self.names:
            message = _("{file} has no function called {name}. It has: {names}.")
        return message.format(file=self.file.name, name=excerpt(name), names=", ".join(self.names))

    def only_heuristic(self) -> str:
        """The name of the one function that looks like a heuristic, and not like a helper or a search."""
        takes_state = [name for name in self.names if _takes_a_state(self._functions[name])]
        likely = [
            name for name in takes_state if _HEURISTIC_NAME.search(name) or not _OTHER_NAME.search(name)
        ]
        found = [name for name in likely if not any(self._is_helper(name, other) for other in likely)]
        found = found or likely or takes_state or self.names
        if not found:
            raise StatewalkError(
                _("{file} must define a function h(state, goal).").format(file=self.file.name)
            )
        if len(found) > 1:
            message = _("{file} has several functions: {names}. Choose one (--function NAME), or call it h.")
            raise StatewalkError(message.format(file=self.file.name, names=", ".join(found)))
        return found[0]

    def _is_helper(self, name: str, caller: str) -> bool:
        """Whether `name` only serves `caller`. Manhattan, called by linear conflict, is a heuristic too."""
        is_heuristic_too = _HEURISTIC_NAME.search(name) and self.required(name) == self.required(caller)
        return self.calls(caller, name) and not is_heuristic_too


def _required(function: _Function) -> list[str]:
    names = [parameter.arg for parameter in function.args.posonlyargs + function.args.args]
    return names[: len(names) - len(function.args.defaults)]


def _takes_a_state(function: _Function) -> bool:
    parameters = function.args
    return (
        bool(parameters.posonlyargs or parameters.args or parameters.vararg) and len(_required(function)) <= 2
    )


class StudentFunction:
    """Making it runs the file. `width` is the board's, if the states are tiles."""

    def __init__(self, source: SourceFile, name: str | None, width: int | None) -> None:
        self.source, self._width = source, width
        defined = run_file(source.file)
        self.name = name or ("h" if callable(defined.get("h")) else source.only_heuristic())
        self._call = self._with_its_arguments(self._look_up(defined))

    def reload(self) -> None:
        """Run the file again, to drop whatever earlier calls left in its global variables."""
        self._call = self._with_its_arguments(self._look_up(run_file(self.source.file)))

    def __call__(self, state: Any, goal: Any) -> float:
        value = self._call(state, goal)
        return value if type(value) is int and abs(value) < 1e18 else self._as_number(value)

    def _look_up(self, defined: dict[str, Any]) -> Callable[..., Any]:
        function: Callable[..., Any] | None = defined.get(self.name)
        if callable(function):
            return function
        raise StatewalkError(self.source.lacks(self.name))

    def _with_its_arguments(self, function: Callable[..., Any]) -> _Call:
        try:
            signature = inspect.signature(function)
        except ValueError:  # some built-in functions have none
            return function
        takes_two = _accepts(signature, 2)
        if not takes_two and not _accepts(signature, 1):
            message = _("{file}: {name} must take one argument or two, as in h(state) or h(state, goal).")
            raise StatewalkError(message.format(file=self.source.file.name, name=self.name))
        if self._width is None:
            return function if takes_two else lambda state, goal: function(state)
        parameters = list(signature.parameters.values())
        first = self._wrapper(parameters[0], _NODE_FIELDS)
        second = self._second_argument(parameters[:2][-1]) if takes_two else None
        if second is None:
            return lambda state, goal: function(first(state))
        return lambda state, goal: function(first(state), second(goal))

    def _second_argument(self, parameter: inspect.Parameter) -> Callable[[Any], Any] | None:
        """A function from the goal to the second argument, or None to leave the parameter at its default."""
        is_setting = isinstance(parameter.default, int | float | str | dict)  # as in size=3 or cache={}
        if is_setting and parameter.name != "goal":
            return None
        if _WIDTH_NAME.fullmatch(parameter.name):
            return lambda goal: self._width
        reads = self.source.attributes(parameter.name)
        is_anothers_object = parameter.name == "problem" and reads and not reads & {"index", *_PROBLEM_FIELDS}
        if is_anothers_object and parameter.default is None:
            return None
        return self._wrapper(parameter, _PROBLEM_FIELDS)

    def _wrapper(self, parameter: inspect.Parameter, fields: set[str]) -> Callable[[Any], Any]:
        """Textbook code takes a node and a problem, and reads `node.state` and `problem.goal`."""
        is_textbook = parameter.name.lower() in ("n", "node", "problem", "puzzle")
        if is_textbook and (wanted := fields & self.source.attributes(parameter.name)):
            return lambda board: SimpleNamespace(**dict.fromkeys(wanted, board))
        return lambda board: board

    def _as_number(self, value: Any) -> float:
        if getattr(value, "size", None) == 1:  # NumPy's numbers, and the arrays of one that np.where leaves
            value = value.item()
        if isinstance(value, Real | Decimal):
            try:
                number = float(value)
            except OverflowError:
                number = -math.inf if value < 0 else math.inf
            if not math.isnan(number):
                return number
        message = (
            _("{file}: h returned {value}, which is not a number. Is a return statement missing?")
            if value is None
            else _("{file}: h returned {value}, which is not a number.")
        )
        raise StatewalkError(message.format(file=self.source.file.name, value=excerpt(repr(value))))


def _accepts(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*[None] * count)
    except TypeError:
        return False
    return True
