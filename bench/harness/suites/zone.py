"""Zones and other arenas in one loop, bench/zone/loop.h."""

from ..launch import launch
from ..model import TENURE, Job, Setup, Workload
from ..report import Panel, Report
from ..results import Result
from .ratios import against, ratio_table

CONTENDERS = (TENURE, "bump", "pmr", "apr", "obstack")
BLOCKS_PER_RESET = {"reset-16": 16, "reset-1k": 1000, "reset-1m": 1_000_000}

# The runs are short, and the differences small.
LOOPS_PER_RUN = 3


def workloads(setup: Setup) -> list[Workload]:
    return [
        Workload(
            workload,
            {name: Job([setup.built(f"zone-{name}"), str(blocks)]) for name in CONTENDERS},
            launch,
            repeats=lambda runs: runs * LOOPS_PER_RUN,
        )
        for workload, blocks in BLOCKS_PER_RESET.items()
    ]


def report(result: Result) -> Report:
    targets = [
        against(result, f"Zone, reset every {blocks:,}: time ÷ bump", name, "bump", "block_ns", 1.2)
        for name, blocks in BLOCKS_PER_RESET.items()
    ]
    tables = [
        ratio_table(result, "Time per block", "block_ns", "ns"),
        ratio_table(result, "Peak RSS", "peak_mib", "MiB"),
    ]
    panels = [
        Panel(f"ns per block, reset every {blocks:,}", result.medians(name, "block_ns"))
        for name, blocks in BLOCKS_PER_RESET.items()
        if result.has(name)
    ]
    return Report(targets, tables, panels)
