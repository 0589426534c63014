"""Runs the workloads of bench/gc under each memory manager, in C, Java and Go."""

import shutil
import subprocess
from functools import cache

from ..model import TENURE, BenchError, Job, Setup

MAIN_WORKLOADS = ("trees", "splay", "cache")
# 0 is no limit.
LIMITS_MIB = {"trees": 200, "splay": 500, "cache": 1280, "table": 400, "phases": 300, "frag": 0}
JAVA_COLLECTORS = {
    "g1": "-XX:+UseG1GC",
    "parallel": "-XX:+UseParallelGC",
    "shenandoah": "-XX:+UseShenandoahGC",
}
COLLECTORS = ("boehm", *JAVA_COLLECTORS, "go")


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


def c_job(setup: Setup, program: str, manager: str, limit_mib: int = 0) -> Job:
    return Job([setup.built(f"{program}-{manager}"), str(limit_mib)])


def jobs_for(setup: Setup, workload: str) -> dict[str, Job]:
    limit_mib = LIMITS_MIB[workload]
    jobs = {name: c_job(setup, workload, name, limit_mib) for name in (TENURE, "boehm", "glibc")}
    for name, flag in java_collectors().items():
        options = [flag, f"-Xmx{limit_mib}m"] if limit_mib else [flag]
        jobs[name] = Job([tool("java"), *options, "-cp", setup.built("java"), workload.title()])
    environment = {"GOMEMLIMIT": f"{limit_mib}MiB"} if limit_mib else {}
    jobs["go"] = Job([setup.built("gc-go"), workload], environment)
    return jobs


def notes(setup: Setup) -> list[str]:
    java = first_line(tool("java"), "--version")
    go = first_line(tool("go"), "version", setup.built("gc-go")).rpartition(" ")[2]
    lacking = [name for name in JAVA_COLLECTORS if name not in java_collectors()]
    return [
        f"Java is {java}, and Go is {go}.",
        *(f"This JDK has no {name} collector, so it was skipped." for name in lacking),
    ]
