"""Runs one job, and separates its figures from its output."""

import os
import re
import shlex
import shutil
import subprocess

from .model import BENCH_FOLDER, BenchError, Job, Outcome, Setup

TIMEOUT_SECONDS = 300
FIGURE = re.compile(rb"^figure (\w+) (-?[0-9.]+)\n", re.MULTILINE)


def system_program(name: str) -> str:
    """Passes over PATH, where a version manager's script may stand in for the program."""
    path = shutil.which(name, path=os.defpath)
    if path is None:
        raise BenchError(f"{name} is not installed; bench/packages.txt lists the packages")
    return path


def tenure_variables() -> dict[str, str]:
    """The only part of the user's environment that reaches a job."""
    return {name: value for name, value in os.environ.items() if name.startswith("TENURE_")}


def launch(setup: Setup, job: Job, timeout_seconds: int = TIMEOUT_SECONDS) -> Outcome:
    program, *arguments = job.command
    if not os.path.isabs(program):
        program = system_program(program)
    try:
        process = subprocess.run(
            [setup.built("launch"), job.preload, program, *arguments],
            cwd=BENCH_FOLDER / "programs",
            env={"PATH": os.defpath, **tenure_variables(), **job.environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout_seconds,
        )
    except subprocess.TimeoutExpired:
        raise BenchError(f"{shlex.join(job.command)} ran for over {timeout_seconds} s") from None

    output = FIGURE.sub(b"", process.stdout)
    if process.returncode != 0:
        said = (process.stderr or output).decode(errors="replace").strip()[-2000:]
        raise BenchError(
            f"{shlex.join(job.command)} ended with status {process.returncode}: {said}"
        )
    figures = {name.decode(): float(value) for name, value in FIGURE.findall(process.stdout)}
    figures["seconds"] -= figures.pop("waited_seconds", 0)
    return Outcome(output, figures)
