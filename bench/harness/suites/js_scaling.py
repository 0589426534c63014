"""Operations that an engine can easily make quadratic, at one size and at ten times that."""

from functools import partial
from pathlib import Path

from .. import engines
from ..launch import launch
from ..model import TENURE, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result

SCRIPTS = engines.SOURCES / "scaling"
NAMES = ("append", "queue", "keys", "map")
SIZES = {"": 100_000, "-10x": 1_000_000}

# Linear work gives 10, and quadratic work 100. The larger size also misses the caches more.
MOST_GROWTH = 20

# A `shift` that moves the whole array, as in QuickJS, would take many minutes.
TENURE_ONLY = "queue"


def script(setup: Setup, workload: str) -> Path:
    return engines.folder(setup) / "scaling" / f"{workload}.js"


def prepare(setup: Setup) -> None:
    for name in NAMES:
        for suffix, size in SIZES.items():
            parts = [SCRIPTS / f"{name}.js", SCRIPTS / "measure.js"]
            engines.write_bundle(script(setup, name + suffix), parts, f"var SIZE = {size};\n")


def workload(setup: Setup, name: str, suffix: str) -> Workload:
    jobs = engines.under_each_engine(setup, script(setup, name + suffix))
    if name == TENURE_ONLY:
        jobs = {TENURE: jobs[TENURE]}
    expected = partial(str.encode, str(SIZES[suffix]))
    return Workload(name + suffix, jobs, launch, expected_output=expected)


def workloads(setup: Setup) -> list[Workload]:
    return [workload(setup, name, suffix) for name in NAMES for suffix in SIZES]


def growth(result: Result, name: str) -> dict[str, float]:
    if not result.has(name) or not result.has(f"{name}-10x"):
        return {}
    small, large = (result.medians(name + suffix, "work_ms") for suffix in SIZES)
    return {engine: large[engine] / small[engine] for engine in small}


def report(result: Result) -> Report:
    def row(title: str, values: dict[str, float]) -> list[str]:
        cells = (number(values[name]) if name in values else "" for name in result.contenders)
        return [title, *cells]

    growths = {f"`{name}`: time at ten times the size": growth(result, name) for name in NAMES}
    times = [row(name, result.medians(name, "work_ms")) for name in result.samples]
    return Report(
        [Target(title, values.get(TENURE), MOST_GROWTH) for title, values in growths.items()],
        [Table(["Time, ms", *result.contenders], times)],
        [Panel(title.replace("`", ""), values) for title, values in growths.items() if values],
    )
