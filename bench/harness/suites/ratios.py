"""Tables and targets that compare contenders, for any suite."""

import statistics
from collections.abc import Sequence

from ..model import TENURE
from ..report import Panel, Report, Table, Target, number
from ..results import Result


def against(
    result: Result, measure: str, workload: str, peer: str, figure: str, at_most: float
) -> Target:
    ratio = result.ratio(workload, TENURE, peer, figure) if result.has(workload, peer) else None
    return Target(measure, ratio, at_most)


def mean_against(
    result: Result,
    measure: str,
    workloads: Sequence[str],
    peer: str,
    figure: str,
    at_most: float,
    contender: str = TENURE,
) -> Target:
    ratios = [
        result.ratio(name, contender, peer, figure)
        for name in workloads
        if result.has(name, contender) and result.has(name, peer)
    ]
    mean = statistics.geometric_mean(ratios) if ratios else None
    remark = "some workloads only" if len(ratios) < len(workloads) else ""
    return Target(measure, mean, at_most, remark=remark)


def worst_against(
    result: Result, measure: str, peer: str, figure: str, at_most: float, contender: str = TENURE
) -> Target:
    ratios = {
        name: result.ratio(name, contender, peer, figure)
        for name in result.samples
        if result.has(name, contender) and result.has(name, peer)
    }
    worst = max(ratios, key=ratios.__getitem__, default="")
    return Target(measure, ratios.get(worst), at_most, remark=worst)


def mean_target(
    result: Result, measure: str, peer: str, figure: str, remarks: Sequence[str] = ()
) -> Target:
    """Tenure is no worse than `peer` in the geometric mean."""
    ratio = result.mean_ratio(TENURE, peer, figure) if peer in result.peers else None
    partial = [] if result.complete else ["some workloads only"]
    return Target(measure, ratio, 1, remark="; ".join([*remarks, *partial]))


def fastest_peer(result: Result) -> str:
    return max(result.peers, key=lambda peer: result.mean_ratio(TENURE, peer, "seconds"))


def ratio_table(result: Result, title: str, figure: str, unit: str) -> Table:
    """The first peer's own figures, and everyone else's as ratios to them."""
    base = result.peers[0]
    others = [name for name in result.contenders if name != base]
    rows = [
        [
            workload,
            f"{number(result.median(workload, base, figure))} {unit}",
            *(number(result.ratio(workload, name, base, figure)) for name in others),
        ]
        for workload in result.samples
    ]
    means = [number(result.mean_ratio(name, base, figure)) for name in others]
    return Table([f"{title} ÷ {base}", base, *others], [*rows, ["geometric mean", "", *means]])


def time_and_memory(result: Result, targets: Sequence[Target]) -> Report:
    base = result.peers[0]
    tables, panels = [], []
    for title, figure, unit in (("Time", "seconds", "s"), ("Peak RSS", "peak_mib", "MiB")):
        tables.append(ratio_table(result, title, figure, unit))
        means = {name: result.mean_ratio(name, base, figure) for name in result.contenders}
        panels.append(Panel(f"{title} ÷ {base}, geometric mean", means))
    return Report(targets, tables, panels)
