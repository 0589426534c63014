"""What the rules know of the program so far, and of the place where they are expanded."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

Item = TypeVar("Item")


@dataclass
class Function:
    name: str
    form: str  # plain, generator or async
    parameters: list[str]  # their kinds
    cost: int
    is_called: bool = False  # by a later function


class Program:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed).random
        self.is_strict = self.random() < 0.5
        self.name_count = 0
        self.fixtures: dict[str, str] = {}  # the definitions of the globals that are used
        self.functions: list[Function] = []
        self.math_names: list[str] = []

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def fresh(self, prefix: str) -> str:
        self.name_count += 1
        return f"{prefix}{self.name_count}"


@dataclass
class Scope:
    """One function's body. A variable's kind is what it holds until something changes.

    The kinds are int, num, str, obj, arr and typed; pure_int and pure_num, which only ever hold
    numbers; counter, which is read-only; and sum, which is read only at the end.
    """

    program: Program
    form: str = "plain"
    result: str = "int"
    is_leaf: bool = False  # it may call no function of the program's
    is_quiet: bool = False  # it makes no observation, and so may have no call at all
    variables: list[tuple[str, str]] = field(default_factory=list)  # kind, name
    labels: list[tuple[str, bool]] = field(default_factory=list)  # name, whether of a loop
    nesting: int = 0
    repeats: int = 1  # how often this place may run in one call
    cost: int = 0  # the rules that one call may run, counting repeats
    subject: str = ""  # what a change is about

    def variable(self, *kinds: str) -> str | None:
        names = [name for kind, name in self.variables if kind in kinds]
        return self.program.pick(names) if names else None

    def declare(self, kind: str) -> str:
        name = self.program.fresh("i" if kind == "counter" else "v")
        self.variables.append((kind, name))
        return name
