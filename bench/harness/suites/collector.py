"""The three main collector workloads, under every setting and every peer."""

from dataclasses import replace

from ..launch import launch
from ..model import TENURE, Job, Setup, Workload
from ..report import Panel, Plot, Report, Table, Target
from ..results import Result
from .managers import COLLECTORS, MAIN_WORKLOADS, jobs_for
from .pauses import (
    COLUMNS,
    SLICES,
    YOUNG,
    cell,
    figure_table,
    own,
    pause_tables,
    share_target,
    stall_target,
)
from .ratios import against, mean_against

SETTINGS = {"throughput": {"TENURE_GC_PAUSE_GOAL": "0"}, "no-helper": {"TENURE_THREADS": "1"}}
TIME_TARGETS = {"trees": 0.45, "splay": 0.85, "cache": 0.85}
SHORT_OPERATIONS = ("splay", "cache")
FLOOR = "floor"
FLOOR_ARGUMENTS: dict[str, list[str]] = {FLOOR: [], "floor-growing": ["grow"]}


def workloads(setup: Setup) -> list[Workload]:
    def with_settings(name: str) -> Workload:
        jobs = jobs_for(setup, name)
        tenure = jobs[TENURE]
        settings = {key: replace(tenure, environment=each) for key, each in SETTINGS.items()}
        return Workload(name, {TENURE: tenure, **settings, **jobs}, launch)

    def floor(name: str, arguments: list[str]) -> Workload:
        jobs = {TENURE: Job([setup.built(FLOOR), *arguments])}
        return Workload(name, jobs, launch, expected_output=lambda: b"")

    floors = [floor(name, arguments) for name, arguments in FLOOR_ARGUMENTS.items()]
    return [*map(with_settings, MAIN_WORKLOADS), *floors]


def mean_time(result: Result, contender: str, peer: str, at_most: float) -> Target:
    setting = "" if contender == TENURE else f", {contender}"
    measure = f"Mean time{setting} ÷ {peer}"
    return mean_against(result, measure, MAIN_WORKLOADS, peer, "seconds", at_most, contender)


def throughput_target(result: Result) -> Target:
    means = {peer: mean_time(result, "throughput", peer, 1) for peer in COLLECTORS}
    best = max(means, key=lambda peer: means[peer].value or 0)
    remark = "; ".join(filter(None, [best, means[best].remark]))
    measure = "Mean time, throughput ÷ the fastest collector"
    return replace(means[best], measure=measure, remark=remark)


def stall_against_best(result: Result, workload: str) -> Target:
    peers = [peer for peer in COLLECTORS if result.has(workload, peer)]
    best = min(peers, key=lambda peer: result.median(workload, peer, "stall_ms"), default="")
    measure = f"{workload}: worst stall ÷ the smoothest collector's"
    return replace(against(result, measure, workload, best, "stall_ms", 1 / 3), remark=best)


def targets(result: Result) -> list[Target]:
    listed = [
        against(result, f"{name}: time ÷ boehm", name, "boehm", "seconds", at_most)
        for name, at_most in TIME_TARGETS.items()
    ]
    listed += [
        mean_time(result, TENURE, "boehm", 0.55),
        mean_time(result, TENURE, "g1", 0.9),
        mean_time(result, "no-helper", "boehm", 0.7),
        throughput_target(result),
    ]
    for name in SHORT_OPERATIONS:
        listed += [
            share_target(result, name, YOUNG),
            share_target(result, name, SLICES),
            stall_target(result, name, 5),
            stall_against_best(result, name),
        ]
    return listed


def floor_table(result: Result) -> Table:
    figures = ("stall_ms", "window_percent")
    rows = [
        [name, *(cell(own(result, name, figure)) for figure in figures)]
        for name in FLOOR_ARGUMENTS
        if result.has(name)
    ]
    return Table(["The machine's floor", *(COLUMNS[figure] for figure in figures)], rows)


def plot(result: Result, workload: str) -> Plot:
    stalls = result.medians(workload, "stall_ms")
    seconds = result.medians(workload, "seconds")
    points = {name: (seconds[name], stalls[name]) for name in seconds}
    return Plot(workload, points, [TENURE, *SETTINGS], own(result, FLOOR, "stall_ms"))


def report(result: Result) -> Report:
    ran = [name for name in MAIN_WORKLOADS if result.has(name)]
    tables = [*(figure_table(result, name) for name in ran), *pause_tables(result, ran)]
    if any(map(result.has, FLOOR_ARGUMENTS)):
        tables.append(floor_table(result))
    panels = [
        Panel(f"{name}: {COLUMNS[figure]}", result.medians(name, figure))
        for name in ran
        for figure in ("seconds", "cpu_seconds")
    ]
    plots = [plot(result, name) for name in SHORT_OPERATIONS if name in ran]
    return Report(targets(result), tables, panels, plots)
