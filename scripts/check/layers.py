#!/usr/bin/env python3
"""Checks that includes and calls point downward, in the tree at the working directory."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from binutils import defined_symbols, has_engine, undefined_symbols

# From the bottom up. Layers in one row are siblings, and none may use another.
ROWS = [["base"], ["os"], ["pool"], ["heap", "zone", "gc", "code"], ["inspect"], ["preload", "cpp"]]
ENGINE = "platform text asm regexp syntax bytecode runtime interp builtins jit naming api".split()
ROWS += [[f"js/{layer}"] for layer in ENGINE]
RANKS = {layer: rank for rank, row in enumerate(ROWS) for layer in row}

# A public header belongs to the layer that it or its folder is named for,
# except for these and the C++ ones.
HEADER_LAYERS = {"scratch": "zone", "list": "zone", "workers": "pool", "tenure": "inspect",
                 "js": "js/api"}

# These see what is outside them as any user does.
PUBLIC_ONLY = ["include", "js", "cli/tnjs", "examples", "bench"]

# It means libc's malloc. Under the drop-in, it is handed glibc's functions in place of these.
CALLS_SYSTEM_ALLOCATOR = Path("src/heap/debug.c")

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"]+)', re.MULTILINE)


def sources(folder: str) -> list[Path]:
    paths = Path(folder).rglob("*")
    return sorted(path for path in paths if path.suffix in (".c", ".h", ".cpp", ".hpp"))


def layer_of(path: Path) -> str:
    if path.parts[0] == "include":
        name = Path(path.parts[2]).stem
        return "cpp" if path.suffix == ".hpp" else HEADER_LAYERS.get(name, name)
    if path.parts[0] == "js":
        return f"js/{path.parts[1]}"
    return path.parts[1] if path.parts[0] == "src" else path.parts[0]


def may_use(user: Path, used: Path) -> bool:
    upper, lower = layer_of(user), layer_of(used)
    return upper == lower or (lower in RANKS and RANKS[lower] < RANKS[upper])


def includes(path: Path) -> Iterator[Path]:
    """The project's own files that `path` includes."""
    for name in INCLUDE.findall(path.read_text(encoding="utf-8")):
        candidates = (Path(folder, name) for folder in (str(path.parent), "include", "js", "src"))
        found = next(filter(Path.is_file, candidates), None)
        if found:
            yield Path(os.path.relpath(found))


def find_objects(build: Path) -> dict[Path, Path]:
    """By source."""
    objects = {}
    for source in Path("src").glob("*/*.c"):
        target = "tenure_preload" if layer_of(source) == "preload" else "tenure_core"
        objects[source] = build / "CMakeFiles" / f"{target}.dir" / f"{source}.o"
    if has_engine(build):
        folder = build / "js" / "CMakeFiles" / "tenure_js.dir"
        for source in (path for path in sources("js") if path.suffix != ".h"):
            built = folder / f"{source.relative_to('js')}.o"
            if built.parent.exists():  # a build has the assembler of one CPU
                objects[source] = built
    return objects


def call_faults(build: Path) -> Iterator[str]:
    objects = find_objects(build)
    homes = {name: source for source, path in objects.items() for name in defined_symbols(path)}
    for source, path in sorted(objects.items()):
        for name in sorted(undefined_symbols(path) & homes.keys()):
            if source == CALLS_SYSTEM_ALLOCATOR and layer_of(homes[name]) == "preload":
                continue
            if not may_use(source, homes[name]):
                yield f"{source}: uses {name} from {homes[name]}, which is not below it"


def faults(build: Path) -> Iterator[str]:
    layered = sources("src") + sources("js") + sources("include")
    strays = [path for path in layered if layer_of(path) not in RANKS]
    if strays:
        yield from (f"{path}: belongs to no layer in {__file__}" for path in strays)
        return
    for path in layered:
        for included in includes(path):
            if not may_use(path, included):
                yield f"{path}: includes {included}, which is not below it"
    for folder in PUBLIC_ONLY:
        for path in sources(folder):
            for included in includes(path):
                if included.parts[0] in {"src", "js"} - {folder}:
                    yield f"{path}: includes {included}, which is not public"
    yield from call_faults(build)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build, without sanitizers")
    sys.exit("\n".join(faults(parser.parse_args().build)) or 0)
