#!/usr/bin/env python3
"""Checks that the libraries export just what include/ declares, and what else they need."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from binutils import defined_symbols, has_engine, needed_libraries

DECLARATION = re.compile(r"^TN_API\b[^;]*?\b(tn_\w+)\s*([(\[;]|__attribute__)", re.MULTILINE)

# libtenure needs only libc. Each further shared library would delay the engine's start.
LIBC = {"libc.so.6"}
LOADERS = {"ld-linux-x86-64.so.2", "ld-linux-aarch64.so.1"}  # in every process already
ENGINE_NEEDS = LIBC | LOADERS | {"libm.so.6", "libgmp.so.10"}


def public_symbols() -> set[str]:
    headers = (path.read_text(encoding="utf-8") for path in Path("include/tenure").rglob("*.h"))
    return {name for text in headers for name, _ in DECLARATION.findall(text)}


def drop_in_symbols() -> set[str]:
    text = Path(__file__).with_name("drop-in-symbols.txt").read_text(encoding="utf-8")
    return set(re.sub(r"#.*", "", text).split())


def export_faults(library: Path, expected: set[str]) -> Iterator[str]:
    exported = defined_symbols(library)
    yield from (f"{library.name}: lacks {symbol}" for symbol in sorted(expected - exported))
    yield from (f"{library.name}: exports {symbol}" for symbol in sorted(exported - expected))


def need_faults(path: Path, allowed: set[str]) -> Iterator[str]:
    return (f"{path.name}: needs {needed}" for needed in sorted(needed_libraries(path) - allowed))


def faults(build: Path) -> Iterator[str]:
    engine = {name for name in public_symbols() if name.startswith(("tn_js_", "tn_impl_js_"))}
    memory = public_symbols() - engine
    libraries = [
        ("libtenure.a", memory, LIBC),
        ("libtenure.so", memory, LIBC),
        ("libtenure-malloc.so", memory | drop_in_symbols(), LIBC),
    ]
    if has_engine(build):
        needs = ENGINE_NEEDS | {"libtenure.so.1"}
        libraries += [("libtenure-js.a", engine, needs), ("libtenure-js.so", engine, needs)]
        yield from need_faults(build / "bin" / "tnjs", ENGINE_NEEDS)
    for name, symbols, needs in libraries:
        yield from export_faults(build / "lib" / name, symbols)
        yield from need_faults(build / "lib" / name, needs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build, without sanitizers")
    sys.exit("\n".join(faults(parser.parse_args().build)) or 0)
