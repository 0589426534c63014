"""The collector workloads of bench/gc, in C, Java and Go."""

import shutil
import subprocess
from functools import cache

from ..launch import launch
from ..model import TENURE, BenchError, Job, Setup, Workload
from ..report import Panel, Report, Table, number
from ..results import Result
from .ratios import against

LIMITS_MIB = {"trees": 200, "splay": 500, "cache": 1280, "frag": None}
TIME_TARGETS = {"trees": 0.45, "splay": 1.1, "cache": 0.85}
JAVA_COLLECTORS = {
    "g1": "-XX:+UseG1GC",
    "parallel": "-XX:+UseParallelGC",
    "shenandoah": "-XX:+UseShenandoahGC",
}

COLUMNS = {
    "seconds": "Time, s",
    "cpu_seconds": "CPU, s",
    "stall_ms": "Worst stall, ms",
    "peak_mib": "Peak RSS, MiB",
}
FRAG_COLUMNS = {"running_per_live": "RSS ÷ live", "shrunk_per_live": "RSS ÷ live, on request"}


def tool(name: str) -> str:
    """From PATH, like the compiler that the build found."""
    path = shutil.which(name)
    if path is None:
        raise BenchError(f"{name} is not installed; bench/packages.txt lists the packages")
    return path


@cache
def first_line(*command: str) -> str:
    """Empty if the command fails."""
    process = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return process.stdout.partition("\n")[0] if process.returncode == 0 else ""


def java_collectors() -> dict[str, str]:
    java = tool("java")
    return {
        name: flag for name, flag in JAVA_COLLECTORS.items() if first_line(java, flag, "--version")
    }


def jobs_for(setup: Setup, workload: str, limit_mib: int | None) -> dict[str, Job]:
    jobs = {
        name: Job([setup.built(f"{workload}-{name}"), str(limit_mib or 0)])
        for name in (TENURE, "boehm", "glibc")
    }
    for name, flag in java_collectors().items():
        options = [flag, f"-Xmx{limit_mib}m"] if limit_mib else [flag]
        jobs[name] = Job([tool("java"), *options, "-cp", setup.built("java"), workload.title()])
    environment = {"GOMEMLIMIT": f"{limit_mib}MiB"} if limit_mib else {}
    jobs["go"] = Job([setup.built("gc-go"), workload], environment)
    return jobs


def workloads(setup: Setup) -> list[Workload]:
    return [Workload(name, jobs_for(setup, name, mib), launch) for name, mib in LIMITS_MIB.items()]


def notes(setup: Setup) -> list[str]:
    java = first_line(tool("java"), "--version")
    go = first_line(tool("go"), "version", setup.built("gc-go")).rpartition(" ")[2]
    lacking = [name for name in JAVA_COLLECTORS if name not in java_collectors()]
    return [
        f"Java is {java}, and Go is {go}.",
        *(f"This JDK has no {name} collector, so it was skipped." for name in lacking),
    ]


def table(result: Result, workload: str) -> Table:
    base = result.peers[0]
    columns = COLUMNS | FRAG_COLUMNS if workload == "frag" else COLUMNS
    rows = [
        [
            name,
            number(result.ratio(workload, name, base, "seconds")),
            *(number(result.median(workload, name, figure)) for figure in columns),
        ]
        for name in result.contenders
    ]
    return Table([workload, f"Time ÷ {base}", *columns.values()], rows)


def report(result: Result) -> Report:
    targets = [
        against(result, f"Collector, {name}: time ÷ boehm", name, "boehm", "seconds", at_most)
        for name, at_most in TIME_TARGETS.items()
    ]
    timing = {figure: COLUMNS[figure] for figure in ("seconds", "stall_ms")}
    panels = [
        Panel(f"{workload}: {title}", result.medians(workload, figure))
        for workload in result.samples
        for figure, title in (FRAG_COLUMNS if workload == "frag" else timing).items()
    ]
    return Report(targets, [table(result, workload) for workload in result.samples], panels)
