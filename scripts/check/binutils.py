"""What object files and libraries define and need."""

import os
import re
import subprocess
from pathlib import Path


def _output(*command: str | Path) -> str:
    environment = {**os.environ, "LC_ALL": "C"}
    return subprocess.check_output(command, text=True, env=environment)


def _symbols(path: Path, which: str) -> set[str]:
    table = ["--dynamic"] if path.suffix == ".so" else []
    listing = _output("nm", "--portability", "--extern-only", which, *table, path)
    return {line.split()[0] for line in listing.splitlines() if not line.endswith(":")}


def defined_symbols(path: Path) -> set[str]:
    return _symbols(path, "--defined-only")


def undefined_symbols(path: Path) -> set[str]:
    return _symbols(path, "--undefined-only")


def needed_libraries(path: Path) -> set[str]:
    return set(re.findall(r"\(NEEDED\).*\[(.*)\]", _output("readelf", "--dynamic", path)))


def soname(path: Path) -> str:
    return "".join(re.findall(r"\(SONAME\).*\[(.*)\]", _output("readelf", "--dynamic", path)))


def has_engine(build: Path) -> bool:
    """Whether the build was configured with the JavaScript engine."""
    return (build / "js").is_dir()
