"""What there is to run."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

TENURE = "tenure"
BENCH_FOLDER = Path(__file__).resolve().parent.parent

Figures = dict[str, float]


class BenchError(Exception):
    """A failure whose message is all that the user needs."""


@dataclass(frozen=True)
class Setup:
    build: Path
    peer_libraries: Mapping[str, Path]
    peer_engines: Mapping[str, Path]

    def built(self, name: str) -> str:
        return str(self.build / "bench" / name)


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    preload: str = ""


@dataclass(frozen=True)
class Outcome:
    output: bytes  # the same for every contender
    figures: Figures


@dataclass(frozen=True)
class Workload:
    name: str
    jobs: Mapping[str, Job]  # by contender, Tenure first
    measure: Callable[[Setup, Job], Outcome]
    # How often each job runs, given --runs.
    repeats: Callable[[int], int] = lambda runs: runs
    # Jobs that are not timed may share the machine.
    timed: bool = True
    # Contenders that run only when --peers names them.
    on_request: Collection[str] = ()
    # What each run must print besides its figures. With it, the workload needs no peer.
    expected_output: Callable[[], bytes] | None = None
