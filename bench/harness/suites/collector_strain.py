"""Workloads that aim at a collector's weak spots: its barrier, its sizing and its holes."""

from ..launch import launch
from ..model import TENURE, Setup, Workload
from ..report import Panel, Report, Target
from ..results import Result
from .managers import jobs_for
from .pauses import COLUMNS, figure_table, own, pause_tables, stall_target
from .ratios import against

TIMED = ("table", "phases")
FRAG_COLUMNS = {"running_per_live": "RSS ÷ live", "shrunk_per_live": "RSS ÷ live, on request"}


def workloads(setup: Setup) -> list[Workload]:
    jobs = {name: jobs_for(setup, name) for name in (*TIMED, "frag")}
    return [
        Workload(name, each, launch, on_request=set(each) - {TENURE, "boehm"})
        for name, each in jobs.items()
    ]


def targets(result: Result) -> list[Target]:
    listed = []
    for name in TIMED:
        time = against(result, f"{name}: time ÷ boehm", name, "boehm", "seconds", 1)
        listed += [stall_target(result, name, 10), time]
    return [
        *listed,
        Target("frag: RSS ÷ live, running on", own(result, "frag", "running_per_live"), 2),
        Target("frag: RSS ÷ live, compacted", own(result, "frag", "shrunk_per_live"), 1.25),
    ]


def report(result: Result) -> Report:
    timing = {figure: COLUMNS[figure] for figure in ("seconds", "stall_ms")}
    tables = [
        figure_table(result, name, FRAG_COLUMNS if name == "frag" else None)
        for name in result.samples
    ]
    panels = [
        Panel(f"{name}: {title}", result.medians(name, figure))
        for name in result.samples
        for figure, title in (FRAG_COLUMNS if name == "frag" else timing).items()
    ]
    return Report(targets(result), [*tables, *pause_tables(result, list(result.samples))], panels)
