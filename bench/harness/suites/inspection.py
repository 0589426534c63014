"""What profiling and tracing cost the real programs."""

import shutil
import statistics
from dataclasses import replace
from pathlib import Path

from ..model import TENURE, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result
from . import js_programs, programs

VARIABLES = {"profile": "TENURE_HEAP_PROFILE", "trace": "TENURE_TRACE"}
GROUPS = {"`malloc` programs": programs.COMMANDS, "JavaScript programs": js_programs.LIBRARIES}
MOST_COST = 1.03

# The costs are smaller than the difference between two runs.
ROUNDS_PER_RUN = 3


def folder(setup: Setup) -> Path:
    return Path(setup.built("inspected"))


def prepare(setup: Setup) -> None:
    js_programs.prepare(setup)
    shutil.rmtree(folder(setup), ignore_errors=True)
    folder(setup).mkdir()


def inspected(setup: Setup, workload: Workload) -> Workload:
    """Each run writes a new file: replacing one that is not yet on disk would wait for that."""
    plain, path = workload.jobs[TENURE], str(folder(setup) / "%p")
    jobs = {
        name: replace(plain, environment={**plain.environment, variable: f"{path}.{name}"})
        for name, variable in VARIABLES.items()
    }
    return replace(
        workload, jobs={TENURE: plain, **jobs}, repeats=lambda runs: runs * ROUNDS_PER_RUN
    )


def workloads(setup: Setup) -> list[Workload]:
    plain = [*programs.workloads(setup), *js_programs.workloads(setup)]
    return [inspected(setup, workload) for workload in plain]


def cost(result: Result, workload: str, mode: str) -> float:
    """The median of each round's ratio: the costs are smaller than the machine's drift."""
    rounds = zip(result.samples[workload][mode], result.samples[workload][TENURE])
    return statistics.median(on["seconds"] / off["seconds"] for on, off in rounds)


def report(result: Result) -> Report:
    targets, panels = [], []
    for title, names in GROUPS.items():
        measured = [name for name in names if result.has(name)]
        means = {
            mode: statistics.geometric_mean(cost(result, name, mode) for name in measured)
            for mode in result.peers
            if measured
        }
        targets += [
            Target(f"{title}: time with a {mode} ÷ without", means.get(mode), MOST_COST)
            for mode in VARIABLES
        ]
        if means:
            panels.append(Panel(f"{title.replace('`', '')}: time", {TENURE: 1, **means}))
    rows = [
        [
            name,
            f"{number(result.median(name, TENURE, 'seconds'))} s",
            *(number(cost(result, name, mode)) for mode in result.peers),
        ]
        for name in result.samples
    ]
    return Report(targets, [Table(["Time ÷ with neither", "neither", *result.peers], rows)], panels)
