"""Allocation patterns under each malloc. Their sources are in bench/patterns."""

from ..allocators import under_each
from ..launch import launch
from ..model import TENURE, Setup, Workload
from ..report import Report, Target
from ..results import Result
from .ratios import fastest_peer, mean_target, time_and_memory

PATTERNS = ("pair", "mixed", "server", "producer", "large", "realloc")


def workloads(setup: Setup) -> list[Workload]:
    return [Workload(name, under_each(setup, [setup.built(name)]), launch) for name in PATTERNS]


def report(result: Result) -> Report:
    fastest = fastest_peer(result)
    worst, pattern, best = max(
        (result.ratio(pattern, TENURE, peer, "seconds"), pattern, peer)
        for pattern in result.samples
        for peer in result.peers
    )
    targets = [
        mean_target(result, "Patterns: time ÷ the fastest peer", fastest, "seconds", [fastest]),
        Target("Worst pattern: time ÷ its best peer", worst, 1.3, remark=f"{pattern}, {best}"),
    ]
    return time_and_memory(result, targets)
