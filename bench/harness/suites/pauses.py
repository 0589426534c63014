"""The targets and tables that the collector suites share."""

import statistics
from collections.abc import Mapping, Sequence

from ..model import TENURE
from ..report import Table, Target, number
from ..results import Result

COLUMNS = {
    "seconds": "Time, s",
    "cpu_seconds": "CPU, s",
    "stall_ms": "Worst stall, ms",
    "window_percent": "Least of 10 ms left, %",
    "peak_mib": "Peak RSS, MiB",
}
# An operation of trees is longer than a stall of the others.
TREES_COLUMNS = {figure: title for figure, title in COLUMNS.items() if figure != "window_percent"}

# The figure that gives the share within the bound, and a name for the rest.
YOUNG = ("young_within_1ms_percent", "young collections over 1 ms")
SLICES = ("slice_within_1ms_percent", "slices over 1 ms")
PAUSES = ("pause_within_2ms_percent", "pauses over 2 ms")


def own(result: Result, workload: str, figure: str, contender: str = TENURE) -> float | None:
    """The median of the runs that have `figure`, if any does."""
    runs = result.samples.get(workload, {}).get(contender, [])
    values = [run[figure] for run in runs if figure in run]
    return statistics.median(values) if values else None


def cell(value: float | None) -> str:
    return "" if value is None else number(value)


def percent_over(result: Result, workload: str, figure: str) -> float | None:
    within = own(result, workload, figure)
    return None if within is None else round(100 - within, 6)


def share_target(result: Result, workload: str, kind: tuple[str, str]) -> Target:
    figure, name = kind
    return Target(f"{workload}: {name}", percent_over(result, workload, figure), 1, "%")


def stall_target(result: Result, workload: str, at_most_ms: float) -> Target:
    return Target(f"{workload}: worst stall", own(result, workload, "stall_ms"), at_most_ms, " ms")


def figure_table(result: Result, workload: str, extra: Mapping[str, str] | None = None) -> Table:
    columns = {**(TREES_COLUMNS if workload.startswith("trees") else COLUMNS), **(extra or {})}
    base = "boehm" if result.has(workload, "boehm") else TENURE
    rows = [
        [
            name,
            number(result.ratio(workload, name, base, "seconds")),
            *(cell(own(result, workload, figure, name)) for figure in columns),
        ]
        for name in result.samples[workload]
    ]
    return Table([workload, f"Time ÷ {base}", *columns.values()], rows)


def pause_tables(result: Result, workloads: Sequence[str]) -> list[Table]:
    """One table, or none if none of `workloads` ran."""
    counts = {"young_count": "Young", "slice_count": "Slices", "full_count": "Full"}
    shares = dict([YOUNG, SLICES, PAUSES])
    rows = [
        [
            name,
            *(f"{result.median(name, TENURE, figure):,.0f}" for figure in counts),
            *(cell(percent_over(result, name, figure)) for figure in shares),
        ]
        for name in workloads
        if result.has(name)
    ]
    titles = [*counts.values(), *(f"{title.capitalize()}, %" for title in shares.values())]
    return [Table(["Tenure's pauses", *titles], rows)] if rows else []
