"""Runs a suite's jobs in shuffled rounds, and checks that they all print the same."""

import os
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from .model import BenchError, Outcome, Setup, Workload
from .progress import Progress
from .results import Samples

# A core for each, and no more than two, since one may hold over a GiB.
UNTIMED_AT_ONCE = min(2, len(os.sched_getaffinity(0)))


def plan_heats(workloads: Sequence[Workload], runs: int) -> list[tuple[Workload, list[str]]]:
    """A heat runs each contender of one workload once, back to back, so that all of them meet the
    machine in much the same state. A workload's heats are spread evenly over the suite's time."""
    timetable = [
        ((turn + random.random()) / workload.repeats(runs), workload)
        for workload in workloads
        for turn in range(workload.repeats(runs))
    ]
    timetable.sort(key=lambda entry: entry[0])
    return [(each, random.sample(list(each.jobs), len(each.jobs))) for _, each in timetable]


def run_job(setup: Setup, workload: Workload, contender: str) -> Outcome:
    try:
        return workload.measure(setup, workload.jobs[contender])
    except BenchError as error:
        raise BenchError(f"{workload.name} under {contender}: {error}") from None


def run_heat(setup: Setup, workload: Workload, contenders: Sequence[str]) -> list[Outcome]:
    run = partial(run_job, setup, workload)
    if workload.timed:
        return [run(contender) for contender in contenders]
    with ThreadPoolExecutor(UNTIMED_AT_ONCE) as pool:
        return list(pool.map(run, contenders))


def run_suite(setup: Setup, name: str, workloads: Sequence[Workload], runs: int) -> Samples:
    samples: Samples = {each.name: {contender: [] for contender in each.jobs} for each in workloads}
    references = {
        each.name: ("was expected", each.expected_output().strip())
        for each in workloads
        if each.expected_output
    }
    heats = plan_heats(workloads, runs)
    with Progress(name, len(heats)) as progress:
        for workload, contenders in heats:
            progress.begin(workload.name)
            for contender, outcome in zip(contenders, run_heat(setup, workload, contenders)):
                output = outcome.output.strip()
                first = (f"under {contender}", output)
                source, wanted = references.setdefault(workload.name, first)
                if output != wanted:
                    raise BenchError(
                        f"{workload.name} printed {output[:200]!r} under {contender}, "
                        f"but {wanted[:200]!r} {source}"
                    )
                samples[workload.name][contender].append(outcome.figures)
    return samples
