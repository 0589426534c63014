"""What it costs each JavaScript engine to run an empty script."""

from .. import engines
from ..engines import QUICKJS
from ..launch import launch
from ..model import TENURE, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result
from .ratios import against

STARTS_PER_RUN = 20


def workloads(setup: Setup) -> list[Workload]:
    jobs = engines.under_each_engine(setup, engines.SOURCES / "empty.js")
    return [Workload("empty", jobs, launch, lambda runs: runs * STARTS_PER_RUN)]


def report(result: Result) -> Report:
    peaks = result.medians("empty", "peak_mib")
    times = {name: 1000 * each for name, each in result.medians("empty", "seconds").items()}
    panels = [Panel("Time, ms", times), Panel("Peak RSS, MiB", peaks)]
    rows = [[panel.title, *map(number, panel.values.values())] for panel in panels]
    targets = [
        against(result, "An empty script: time ÷ QuickJS", "empty", QUICKJS, "seconds", 1.5),
        Target("An empty script: peak RSS", peaks[TENURE], 5, " MiB"),
    ]
    return Report(targets, [Table(["An empty script", *result.contenders], rows)], panels)
