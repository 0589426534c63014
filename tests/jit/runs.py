"""Running a batch of generated programs in one process, and splitting up what it prints."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

HARNESS = (Path(__file__).resolve().parent / "harness.js").read_text()
MARKER = re.compile(r"^program (\d+)\n", re.MULTILINE)
EVENT = re.compile(r"^(compiled|deoptimized|invalidated) (?!.*harness)", re.MULTILINE)
TRACE = re.compile(r"^(compiled|deoptimized|invalidated|program) .*\n", re.MULTILINE)
TIMEOUT_SECONDS = 60

ENVIRONMENT = {
    "TENURE_LIMIT": "2G",
    "ASAN_OPTIONS": "abort_on_error=1",
    "UBSAN_OPTIONS": "abort_on_error=1:print_stacktrace=1",
}


@dataclass(frozen=True)
class Mode:
    name: str
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)

    def command_line(self, path: Path) -> str:
        settings = [f"{name}={value}" for name, value in self.environment.items()]
        return shlex.join([*settings, *self.command, str(path)])


@dataclass(frozen=True)
class Run:
    transcripts: dict[int, str]  # by seed, of the programs that ended
    events: dict[int, set[str]]  # by seed: what the JIT did to the program's own functions
    trouble: str  # why the process failed, if it did


def write_script(programs: dict[int, str], shows_messages: bool) -> str:
    """The harness and the programs, as one file that needs nothing else."""
    text = HARNESS + ("" if shows_messages else "harnessShowsMessages = false;\n")
    text += "harnessRun([\n"
    for seed, source in programs.items():
        quoted = source.replace("\\", "\\\\").replace("`", "\\`").replace("${", "\\${")
        text += f'["{seed}", `{quoted}`],\n'
    return text + "]);\n"


def split(output: str) -> dict[int, str]:
    parts = MARKER.split(output)
    return dict(zip(map(int, parts[1::2]), parts[2::2]))


def run(mode: Mode, script: str) -> Run:
    try:
        done = subprocess.run([*mode.command, "-"], input=script.encode(), capture_output=True,
                              env=ENVIRONMENT | dict(os.environ) | mode.environment,
                              timeout=TIMEOUT_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return Run({}, {}, f"it ran for more than {TIMEOUT_SECONDS} seconds")
    errors = done.stderr.decode(errors="replace")
    events = {seed: set(EVENT.findall(text)) for seed, text in split(errors).items()}
    status = done.returncode
    trouble = f"status {status}: {TRACE.sub('', errors)[-1500:]}" if status else ""
    return Run(split(done.stdout.decode(errors="replace")), events, trouble)


def difference(seed: int, expected: Run, found: Run) -> str:
    """Says how a program's second run departs from its first; or nothing."""
    if seed not in expected.transcripts:
        return "it did not end in the interpreter: " + expected.trouble
    if seed not in found.transcripts:
        return "it did not end: " + found.trouble
    if expected.transcripts[seed] == found.transcripts[seed]:
        return ""
    wanted, got = (each.transcripts[seed].split("\n") for each in (expected, found))
    at = next(i for i, pair in enumerate(zip([*wanted, None], [*got, None])) if pair[0] != pair[1])
    return f"observation {at + 1} is {got[at:at + 1]}, not {wanted[at:at + 1]}"
