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


def narrow(workload: Workload, peers: Collection[str]) -> Workload:
    wanted = {TENURE, *(peers or set(workload.jobs) - set(workload.on_request))}
    jobs = {name: job for name, job in workload.jobs.items() if name in wanted}
    return replace(workload, jobs=jobs)


def keep_peers(
    listed: Iterable[Workload], peers: Collection[str], may_run_alone: bool
) -> list[Workload]:
    """Drops a workload whose output could not be checked. Drops a whole suite that has none of
    `peers`, unless Tenure `may_run_alone`."""
    narrowed = [narrow(each, peers) for each in listed]
    if not may_run_alone and all(len(each.jobs) == 1 for each in narrowed):
        return []
    return [each for each in narrowed if len(each.jobs) > 1 or each.expected_output]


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
    named = bool(suites or only)
    kept = {
        suite: keep_peers(listed, peers, named and not SUITES[suite].needs_peers)
        for suite, listed in chosen.items()
    }
    return [
        Selection(suite, listed, len(listed) == len(offered[suite]))
        for suite, listed in kept.items()
        if listed
    ]
