"""Measures or loads results, and reports them."""

import argparse
import os
import sys
import time
from pathlib import Path

from . import allocators, arguments, docs, machine, results, schedule
from .launch import system_program, tenure_variables
from .model import BenchError, Setup
from .report import Report, target_table
from .results import Result
from .selection import Selection, check_names, select
from .suites import SUITES


def check_ready(setup: Setup, selections: list[Selection]) -> None:
    """Finds what is missing now rather than minutes into the run."""
    jobs = [job for each in selections for work in each.workloads for job in work.jobs.values()]
    for program in {job.command[0] for job in jobs}:
        if not os.path.isabs(program):
            system_program(program)
        elif not os.path.exists(program):
            raise BenchError(f"{program} has not been built")
    for library in {job.preload for job in jobs}:
        allocators.prove(setup, library)
    for each in selections:
        SUITES[each.suite].prepare(setup)


def results_path(options: argparse.Namespace) -> Path:
    default = options.build / "bench" / "results" / time.strftime("%Y%m%d-%H%M%S.json")
    path: Path = options.json or default
    path.parent.mkdir(parents=True, exist_ok=True)
    path.open("a").close()
    return path


def measure(options: argparse.Namespace) -> dict[str, Result]:
    setup = Setup(options.build, dict(options.peer), dict(options.engine))
    if not os.path.exists(setup.built("launch")):
        raise BenchError(f"{setup.build} has no benchmarks: build it with -DTENURE_BENCH=ON")
    selections = select(setup, options.suite, options.only, options.peers)
    check_ready(setup, selections)
    path = results_path(options)
    print(f"Each suite is saved as it ends, in {path}", file=sys.stderr)

    settings = [f"With `{name}={value}`." for name, value in tenure_variables().items()]
    measured = {}
    for each in selections:
        contenders = list(dict.fromkeys(name for work in each.workloads for name in work.jobs))
        measured[each.suite] = Result(
            command=arguments.command_to_repeat(options, each.suite, contenders),
            machine=machine.describe(setup.build),
            notes=SUITES[each.suite].notes(setup) + settings,
            complete=each.complete,
            samples=schedule.run_suite(setup, each.suite, each.workloads, options.runs),
        )
        results.save(measured, path)
    return measured


def load(options: argparse.Namespace) -> dict[str, Result]:
    saved = results.load(options.load)
    check_names("suite", saved, SUITES)
    check_names("saved suite", options.suite, saved)
    for suite, result in saved.items():
        if SUITES[suite].needs_peers and min(map(len, result.samples.values())) < 2:
            raise BenchError(f"the results of {suite} lack a peer")
    return {name: saved[name] for name in options.suite or saved}


def report_on(suite: str, result: Result) -> Report:
    try:
        return SUITES[suite].report(result)
    except KeyError as error:
        raise BenchError(f"the results of {suite} lack {error}") from None


def show(measured: dict[str, Result], reports: dict[str, Report]) -> None:
    for suite, result in measured.items():
        title = f"## {suite}" if result.complete else f"## {suite} (some workloads only)"
        tables = [table.markdown() for table in reports[suite].tables]
        print(title, *tables, *result.notes, sep="\n\n", end="\n\n")
    targets = [target for report in reports.values() for target in report.targets]
    print("## targets", target_table(targets).markdown(), sep="\n\n")


def main() -> int:
    """A missed target is a result, not a failure: the status is 0."""
    options = arguments.parse()
    try:
        measured = load(options) if options.load else measure(options)
        reports = {suite: report_on(suite, result) for suite, result in measured.items()}
        show(measured, reports)
        if options.docs:
            docs.update(measured, reports)
    except (BenchError, OSError) as error:
        print(f"run.py: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
