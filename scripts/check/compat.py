#!/usr/bin/env python3
"""Checks that the interface still has all that tests/compat/recorded/ promises."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from interface import Facts, read_interface

RECORDED = Path("tests/compat/recorded")

# The structs that may grow at their end: those whose size is passed along with them, and those that
# only the library makes.
MAY_GROW = re.compile(r"tn_(\w+_options|type_spec|usage|gc_stats|js_class"
                      r"|zone|mutator|handle|cage|fast_paths|gc_event|js_arguments)")


def load(subject: str) -> Facts:
    path = RECORDED / f"{subject}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {name: value for name, _, value in (line.partition(": ") for line in lines)}


def save(subject: str, facts: Facts) -> None:
    lines = (f"{name}: {value}\n" if value else f"{name}\n" for name, value in facts.items())
    RECORDED.mkdir(parents=True, exist_ok=True)
    (RECORDED / f"{subject}.txt").write_text("".join(lines), encoding="utf-8")


def number_in(layout: str) -> int:
    """A struct's size, or a field's offset."""
    return int(layout.split()[0])


def has_grown(name: str, old: str, new: str) -> bool:
    return bool(MAY_GROW.fullmatch(name)) and number_in(new) > number_in(old)


def breaks_in(subject: str, recorded: Facts, current: Facts) -> Iterator[str]:
    is_layout = subject == "layouts"
    for name, old in recorded.items():
        if name not in current:
            yield f"{name} is gone"
        elif current[name] != old and not (is_layout and has_grown(name, old, current[name])):
            yield f"{name} was '{old}', and is '{current[name]}'"

    # An older program leaves padding as it finds it, so no new field may lie there.
    for name in sorted(current.keys() - recorded.keys()) if is_layout else []:
        struct = name.partition(".")[0]
        if struct in recorded and number_in(current[name]) < number_in(recorded[struct]):
            yield f"{name} is new, and lies within the {recorded[struct]} that {struct} had"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build with the engine, no sanitizers")
    parser.add_argument("--record", action="store_true", help="promise the additions too")
    parser.add_argument("--force", action="store_true",
                        help="with --record, drop broken promises: for a new major version")
    arguments = parser.parse_args()

    interface = read_interface(arguments.build)
    faults = []
    for subject, current in interface.items():
        recorded = load(subject)
        if not recorded and not arguments.record:
            faults.append(f"{subject}: nothing is recorded in {RECORDED}")
        faults += (f"{subject}: {fault}" for fault in breaks_in(subject, recorded, current))
        added = [name for name in current if name not in recorded]
        if added and not arguments.record:
            print(f"{subject}: added, and yet to be recorded: {', '.join(added)}")
    for fault in faults:
        print(fault, file=sys.stderr)

    if faults and not (arguments.record and arguments.force):
        return 1
    if arguments.record:
        for subject, current in interface.items():
            save(subject, current)
    return 0


if __name__ == "__main__":
    sys.exit(main())
