"""Finds the suite's tests, and reads what each asks for in its front matter."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDERS = ("annexB", "built-ins", "language")

# The front matter is YAML, but its few keys that matter here have only these forms.
FRONT_MATTER = re.compile(r"/\*---(.*?)---\*/", re.DOTALL)
LIST = re.compile(r"^(features|flags|includes):[ \t]*(?:\[([^]]*)\]|((?:\n *- .*)+))", re.MULTILINE)
NEGATIVE = re.compile(r"^negative:[ \t]*((?:\n +\w+: .*)+)", re.MULTILINE)


@dataclass(frozen=True)
class Negative:
    """The error that a test must end in."""

    phase: str  # parse, resolution or runtime
    type: str


@dataclass(frozen=True)
class Case:
    path: Path
    features: list[str]
    flags: list[str]
    includes: list[str]
    negative: Negative | None

    def modes(self) -> list[str]:
        if "module" in self.flags:
            return ["module"]
        if "onlyStrict" in self.flags:
            return ["strict"]
        if "noStrict" in self.flags or "raw" in self.flags:
            return ["sloppy"]
        return ["sloppy", "strict"]

    def harness_files(self) -> list[str]:
        if "raw" in self.flags:
            return []
        for_async = ["doneprintHandle.js"] if "async" in self.flags else []
        return list(dict.fromkeys(["assert.js", "sta.js", *for_async, *self.includes]))


def read_case(path: Path) -> Case:
    front = FRONT_MATTER.search(path.read_text(encoding="utf-8", errors="replace"))
    if not front:
        raise ValueError(f"{path} has no front matter")
    lists = {
        key: re.findall(r"\w[\w.-]*", inline or block)
        for key, inline, block in LIST.findall(front[1])
    }
    negative = NEGATIVE.search(front[1])
    return Case(
        path,
        lists.get("features", []),
        lists.get("flags", []),
        lists.get("includes", []),
        Negative(**dict(re.findall(r"(phase|type): *(\w+)", negative[1]))) if negative else None,
    )


def files_under(path: Path) -> Iterator[str]:
    if path.is_file():
        yield str(path)
    for folder, _, names in os.walk(path):
        yield from (f"{folder}/{name}" for name in names)


def find_tests(root: Path, picks: list[str]) -> list[str]:
    """The tests in `picks`, which are files or folders in `root`, as paths from `root`."""
    tests: set[str] = set()
    for pick in picks or FOLDERS:
        files = files_under(Path(os.path.normpath(root / pick)))
        found = [
            file.removeprefix(f"{root}/")
            for file in files
            if file.startswith(f"{root}/") and file.endswith(".js") and "_FIXTURE" not in file
        ]
        if not found:
            raise ValueError(f"{root} has no tests in {pick}")
        tests.update(found)
    return sorted(tests)
