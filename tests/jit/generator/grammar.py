"""Rules and their expansion.

A rule is a function, or templates with weights. In a template, @name expands the rule of that name;
@name:1 does so once, and repeats the text wherever the template has it again.
"""

import re
from collections.abc import Callable

from .scope import Scope

Action = Callable[[Scope, int], str]
Weights = dict[str, int]

# Text, then the holes: a rule, its tag or "", and the text that follows.
Template = tuple[str, list[tuple[str, str, str]]]

HOLE = re.compile(r"@(\w+)(:\d|)")

actions: dict[str, Action] = {}
branches: dict[str, list[Template]] = {}
leaves: dict[str, list[Template]] = {}


def parse(text: str) -> Template:
    first, *rest = HOLE.split(text)
    return first, list(zip(rest[0::3], rest[1::3], rest[2::3]))


def weigh(weights: Weights) -> list[Template]:
    return [template for text, weight in weights.items() for template in [parse(text)] * weight]


def define(name: str, templates: Weights, ends: Weights | None = None) -> None:
    """Adds to a rule. Where the depth has run out, only its `ends` are used, if it has any."""
    branches.setdefault(name, []).extend(weigh(templates) + weigh(ends or {}))
    if ends:
        leaves.setdefault(name, []).extend(weigh(ends))


def choice(name: str, *texts: str) -> None:
    define(name, dict.fromkeys(texts, 1))


def action(function: Action) -> Action:
    actions[function.__name__] = function
    return function


def expand(scope: Scope, name: str, depth: int) -> str:
    if name in actions:
        return actions[name](scope, depth)
    table = depth <= 0 and leaves.get(name) or branches[name]
    text, holes = table[int(scope.program.random() * len(table))]
    if not holes:
        return text
    if text or holes[0][2]:  # more than another name for a rule
        depth -= 1
        scope.cost += scope.repeats
    tagged: dict[str, str] = {}
    for rule, tag, following in holes:
        if not tag:
            text += expand(scope, rule, depth) + following
            continue
        if rule + tag not in tagged:
            tagged[rule + tag] = expand(scope, rule, depth)
        text += tagged[rule + tag] + following
    return text


@action
def fresh(scope: Scope, _: int) -> str:
    return scope.program.fresh("u")
