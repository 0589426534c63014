"""Narrows the suites down to what the command line asks for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from .model import TENURE, BenchError, Setup, Workload
from .suites import SUITES


@dataclass(frozen=True)
class Selection:
    suite: str
    workloads: Sequence[Workload]
    complete: bool


def check_names(kind: str, wanted: Iterable[str], known: Iterable[str]) -> None:
    choices = list(dict.fromkeys(known))
    for name in wanted:
        if name not in choices:
            raise BenchError(f"no {kind} '{name}' here; choose from {', '.join(choices)}")


def keep_peers(workloads: Iterable[Workload], peers: Collection[str]) -> list[Workload]:
    """Drops a workload that has none of them, since its output could not be checked."""
    narrowed = (
        replace(
            each, jobs={name: job for name, job in each.jobs.items() if name in {TENURE, *peers}}
        )
        for each in workloads
    )
    return [each for each in narrowed if len(each.jobs) > 1]


def select(
    setup: Setup, suites: Sequence[str], only: Sequence[str], peers: Sequence[str]
) -> list[Selection]:
    """An empty list of names stands for all of them."""
    check_names("suite", suites, SUITES)
    offered = {name: SUITES[name].workloads(setup) for name in suites or SUITES}
    check_names("workload", only, (each.name for listed in offered.values() for each in listed))
    chosen = {
        suite: [each for each in listed if not only or each.name in only]
        for suite, listed in offered.items()
    }
    contenders = [name for listed in chosen.values() for each in listed for name in each.jobs]
    check_names("peer", peers, (name for name in contenders if name != TENURE))
    kept = {suite: keep_peers(listed, peers or contenders) for suite, listed in chosen.items()}
    return [
        Selection(suite, listed, len(listed) == len(offered[suite]))
        for suite, listed in kept.items()
        if listed
    ]
