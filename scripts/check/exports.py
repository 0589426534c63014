#!/usr/bin/env python3
"""Checks that the libraries export just what include/ declares, and need only libc."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from binutils import defined_symbols, needed_libraries

DECLARATION = re.compile(r"^TN_API\b[^;]*?\b(tn_\w+)\s*([(\[;]|__attribute__)", re.MULTILINE)


def public_symbols() -> set[str]:
    headers = (path.read_text(encoding="utf-8") for path in Path("include/tenure").rglob("*.h"))
    return {name for text in headers for name, _ in DECLARATION.findall(text)}


def drop_in_symbols() -> set[str]:
    text = Path(__file__).with_name("drop-in-symbols.txt").read_text(encoding="utf-8")
    return set(re.sub(r"#.*", "", text).split())


def faults(build: Path) -> Iterator[str]:
    public = public_symbols()
    for name, expected in (
        ("libtenure.a", public),
        ("libtenure.so", public),
        ("libtenure-malloc.so", public | drop_in_symbols()),
    ):
        library = build / "lib" / name
        exported = defined_symbols(library)
        yield from (f"{name}: lacks {symbol}" for symbol in sorted(expected - exported))
        yield from (f"{name}: exports {symbol}" for symbol in sorted(exported - expected))
        for needed in sorted(needed_libraries(library) - {"libc.so.6"}):
            yield f"{name}: needs {needed}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build, without sanitizers")
    sys.exit("\n".join(faults(parser.parse_args().build)) or 0)
