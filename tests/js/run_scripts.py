#!/usr/bin/env python3
"""Runs JavaScript tests, and compares what each does with what its comments say.

  // expect: TEXT         the next line of standard output
  // expect error: TEXT   the script ends in an uncaught error, whose report contains TEXT
  // flags: FLAG...       for the engine
  // env: NAME=VALUE...   for the engine; TZ is UTC otherwise
  // stress: N            collect only before every Nth allocation; 0 leaves out the modes that do
  // no slices: REASON    leave out the mode that verifies the heap at every allocation

Files in a folder named fixtures are for tests to import.
"""

import argparse
import difflib
import os
import re
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

# Each mode's flags for the engine. A name that ends in "stress" also collects all the time.
MODES: dict[str, list[str]] = {
    "plain": ["--no-jit"],
    "stress": ["--no-jit"],
    "slices": [],
    "eager": ["--jit", "eager"],
    "deopt": ["--jit", "eager,deopt=13"],
    "eager-stress": ["--jit", "eager"],
}
DIRECTIVE = re.compile(r"// (expect error|expect|flags|env|stress|no slices): ?([^\r\n]*)")

DEFAULTS = {
    "TZ": "UTC",
    # A script that runs away then fails alone, and leaves the machine its memory.
    "TENURE_LIMIT": "4G",
    # By default, a sanitizer exits with the status of an uncaught error.
    "ASAN_OPTIONS": "abort_on_error=1",
    "UBSAN_OPTIONS": "abort_on_error=1:print_stacktrace=1",
}


@dataclass(frozen=True)
class Script:
    path: Path
    lines: list[str]
    errors: list[str]
    flags: list[str]
    environment: dict[str, str]
    stress_period: int
    modes: tuple[str, ...]


def read_script(path: Path) -> Script:
    found = DIRECTIVE.findall(path.read_bytes().decode(errors="replace"))
    lines, errors, flags, settings, periods, unsliced = (
        [text for name, text in found if name == wanted]
        for wanted in ("expect", "expect error", "flags", "env", "stress", "no slices")
    )
    try:
        environment = dict(each.split("=", 1) for each in shlex.split(" ".join(settings)))
        period = int(periods[-1]) if periods else 1
        left_out = ("stress", "slices") if not period else ("slices",) if unsliced else ()
        modes = tuple(mode for mode in MODES if not mode.endswith(left_out))
        return Script(path, lines, errors, shlex.split(" ".join(flags)), environment, period, modes)
    except ValueError as error:
        raise ValueError(f"{path}: cannot read its flags, env or stress: {error}") from None


def find_scripts(path: Path) -> list[Path]:
    found = [path] if path.is_file() else sorted(
        each
        for each in path.rglob("*")
        if each.suffix in (".js", ".mjs") and "fixtures" not in each.relative_to(path).parts
    )
    if not found:
        raise ValueError(f"there are no scripts in {path}")
    return found


def collector_settings(script: Script, mode: str) -> dict[str, str]:
    if mode.endswith("stress"):
        return {"TENURE_GC_STRESS": str(script.stress_period), "TENURE_GC_VERIFY": "1"}
    if mode == "slices":
        return {"TENURE_GC_STRESS_SLICES": "1", "TENURE_GC_VERIFY": "1"}
    return {}


def faults(script: Script, status: int, output: str, report: str) -> list[str]:
    found = []
    if not script.lines and not script.errors:
        found.append("the script expects nothing")
    if status < 0:
        found.append(f"crashed: {signal.strsignal(-status)}")
    elif status != (1 if script.errors else 0):
        found.append(f"ended with status {status}")
    found += [f"the error report lacks: {text}" for text in script.errors if text not in report]
    lines = output.removesuffix("\n").split("\n") if output else []
    found += difflib.unified_diff(script.lines, lines, "expected", "printed", n=1, lineterm="")
    return [*found[:40], *report.splitlines()[:60]] if found else []


def check(script: Script, mode: str, engine: Path, timeout_seconds: float) -> str | None:
    """What went wrong, after the command that repeats it."""
    settings = {**script.environment, **collector_settings(script, mode)}
    command = [str(engine), *MODES[mode], *script.flags]
    try:
        # From its own folder, so that its name is the same in every stack trace.
        run = subprocess.run(
            [*command, script.path.name],
            cwd=script.path.parent,
            env={**os.environ, **DEFAULTS, **settings},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout_seconds,
        )
        output, report = (each.decode(errors="replace") for each in (run.stdout, run.stderr))
        found = faults(script, run.returncode, output, report)
    except subprocess.TimeoutExpired:
        found = [f"still running after {timeout_seconds:g} s"]
    words = [*map("=".join, settings.items()), *command, str(script.path)]
    return "\n    ".join([f"FAILED ({mode}) {shlex.join(words)}", *found]) if found else None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("paths", type=Path, nargs="*", default=[HERE / "scripts"], metavar="PATH",
        help="a script, or a folder of them")
    add("--engine", type=Path, default=HERE.parents[1] / "build/bin/tnjs", metavar="PATH")
    add("--mode", choices=MODES, action="append", help="only this one; may be repeated")
    add("-j", "--jobs", type=int, default=1, metavar="N")
    add("--timeout", type=float, default=120, metavar="SECONDS", help="for each run")
    return parser.parse_args()


def main(arguments: argparse.Namespace) -> int:
    engine = arguments.engine.absolute()
    if not engine.is_file():
        raise ValueError(f"no engine at {arguments.engine}: run make, or give --engine")
    scripts = [read_script(each) for path in arguments.paths for each in find_scripts(path)]
    modes = arguments.mode or MODES

    def first_failure(script: Script) -> str | None:
        wanted = (mode for mode in modes if mode in script.modes)
        checks = (check(script, mode, engine, arguments.timeout) for mode in wanted)
        return next(filter(None, checks), None)

    failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for failure in filter(None, pool.map(first_failure, scripts)):
            print(failure, flush=True)
            failed += 1
    print(f"{len(scripts) - failed} of {len(scripts)} scripts passed ({', '.join(modes)})")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(parse_arguments()))
    except (OSError, ValueError) as error:
        sys.exit(f"run_scripts.py: {error}")
