"""One short-lived block by each of Tenure's manual means, in one loop, bench/pairs/loop.h."""

from ..allocators import under_each
from ..launch import launch
from ..model import TENURE, Job, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result
from .ratios import against

TITLES = {"scope": "A scratch scope, or `malloc`", "kind": "By kind, or `tn_malloc`"}


def workloads(setup: Setup) -> list[Workload]:
    mallocs = under_each(setup, [setup.built("pairs-malloc")])
    jobs = {
        "scope": {**mallocs, TENURE: Job([setup.built("pairs-scope")])},
        "kind": {
            TENURE: Job([setup.built("pairs-kind")]),
            "primary": Job([setup.built("pairs-primary")]),
        },
    }
    return [Workload(name, jobs[name], launch, repeats=lambda runs: 3 * runs) for name in jobs]


def report(result: Result) -> Report:
    targets: list[Target] = [
        against(result, f"Scratch scope: time ÷ {peer}", "scope", peer, "pair_ns", 0.5)
        for peer in ("mimalloc2", "mimalloc3")
    ]
    rows = []
    for workload in result.samples:
        times = result.medians(workload, "pair_ns")
        cells = [number(times[name]) if name in times else "" for name in result.contenders]
        rows.append([TITLES[workload], *cells])
    panels = [
        Panel(f"ns per pair: {name}", result.medians(name, "pair_ns")) for name in result.samples
    ]
    return Report(targets, [Table(["ns per pair", *result.contenders], rows)], panels)
