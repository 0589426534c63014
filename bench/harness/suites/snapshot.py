"""A heap snapshot, at one size and at ten times that."""

from functools import partial

from ..launch import launch
from ..model import TENURE, Job, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result

COUNTS = {"snapshot": 1_000_000, "snapshot-10x": 10_000_000}

# Linear work gives 10, and quadratic work 100. The larger size also misses the caches more.
MOST_GROWTH = 20


def workloads(setup: Setup) -> list[Workload]:
    return [
        Workload(
            name,
            {TENURE: Job([setup.built("snapshot"), str(count)])},
            launch,
            expected_output=partial(str.encode, f"checksum {count}"),
        )
        for name, count in COUNTS.items()
    ]


def report(result: Result) -> Report:
    times = {name: result.median(name, TENURE, "snapshot_seconds") for name in result.samples}
    shares = {name: result.median(name, TENURE, "extra_share") for name in result.samples}
    growth = times["snapshot-10x"] / times["snapshot"] if result.complete else None
    targets = [
        Target("Snapshot: time at ten times the size", growth, MOST_GROWTH),
        Target("Snapshot: extra memory ÷ the objects", shares.get("snapshot-10x"), 0.25),
    ]
    rows = [[f"{COUNTS[name]:,}", number(times[name]), number(shares[name])] for name in times]
    table = Table(["Objects", "Seconds", "Extra memory ÷ the objects"], rows)
    return Report(targets, [table], [Panel("Seconds", times)])
