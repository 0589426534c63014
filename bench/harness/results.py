"""The figures of every run of a suite, their statistics, and their JSON form."""

import json
import math
import statistics
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from .model import TENURE, BenchError, Figures

# Workload, then contender, then run.
Samples = dict[str, dict[str, list[Figures]]]


@dataclass(frozen=True)
class Result:
    """Each workload's contenders are Tenure, then any peers."""

    command: str
    machine: str
    notes: list[str]
    complete: bool  # no workload was left out
    samples: Samples

    @property
    def contenders(self) -> list[str]:
        return list(dict.fromkeys(name for runs in self.samples.values() for name in runs))

    @property
    def peers(self) -> list[str]:
        return [name for name in self.contenders if name != TENURE]

    def has(self, workload: str, contender: str = TENURE) -> bool:
        return contender in self.samples.get(workload, {})

    def median(self, workload: str, contender: str, figure: str) -> float:
        return statistics.median(run[figure] for run in self.samples[workload][contender])

    def medians(self, workload: str, figure: str) -> dict[str, float]:
        return {name: self.median(workload, name, figure) for name in self.samples[workload]}

    def ratio(self, workload: str, contender: str, peer: str, figure: str) -> float:
        return self.median(workload, contender, figure) / self.median(workload, peer, figure)

    def mean_ratio(self, contender: str, peer: str, figure: str) -> float:
        return statistics.geometric_mean(
            self.ratio(workload, contender, peer, figure) for workload in self.samples
        )


def save(results: Mapping[str, Result], path: Path) -> None:
    suites = {name: asdict(result) for name, result in results.items()}
    path.write_text(json.dumps({"suites": suites}, indent=1) + "\n")


def is_well_formed(result: Result) -> bool:
    return (
        len(result.samples) > 0
        and all(list(runs)[:1] == [TENURE] for runs in result.samples.values())
        and all(
            runs and all(math.isfinite(value) for run in runs for value in run.values())
            for by_contender in result.samples.values()
            for runs in by_contender.values()
        )
    )


def load(path: Path) -> dict[str, Result]:
    try:
        suites = json.loads(path.read_bytes())["suites"]
        results = {name: Result(**fields) for name, fields in suites.items()}
        if all(map(is_well_formed, results.values())):
            return results
    except ValueError as error:
        raise BenchError(f"{path} is not JSON: {error}") from None
    except (LookupError, TypeError, AttributeError, StopIteration):
        pass
    raise BenchError(f"{path} does not hold results as this harness writes them")
