"""The main collector workloads with two threads, with fibers, ten times as big and unlimited."""

from dataclasses import replace

from ..launch import launch
from ..model import TENURE, Job, Outcome, Setup, Workload
from ..report import Panel, Report, Target
from ..results import Result
from .collector import SETTINGS
from .managers import LIMITS_MIB, MAIN_WORKLOADS, c_job
from .pauses import COLUMNS, PAUSES, figure_table, own, pause_tables, share_target, stall_target
from .ratios import against, mean_against

SHARING = [f"{name}-{way}" for way in ("threads", "fibers") for name in ("splay", "cache")]
UNLIMITED = [f"{name}-unlimited" for name in MAIN_WORKLOADS]
BIG_CACHE = "cache-10x"
BIG_CACHE_OPERATIONS = 20_000_000
BIG_CACHE_COLUMNS = {"operation_ns": "User ns per operation", "growth": "÷ normal size"}


def few(runs: int) -> int:
    return (runs + 2) // 3


def like_glibc(setup: Setup, name: str, workload: Workload) -> Workload:
    """Checks `workload` against one run of the plain workload `name`."""
    plain = c_job(setup, name, "glibc")
    return replace(workload, expected_output=lambda: launch(setup, plain).output)


def with_threads(setup: Setup, name: str) -> Workload:
    program, limit_mib = f"{name}-threads", LIMITS_MIB[name]
    jobs = {each: c_job(setup, program, each, 2 * limit_mib) for each in (TENURE, "boehm")}
    if name == "trees":
        jobs["throughput"] = replace(jobs[TENURE], environment=SETTINGS["throughput"])
        jobs["one-thread"] = c_job(setup, name, TENURE, limit_mib)
        return Workload(program, jobs, launch)
    return like_glibc(setup, name, Workload(program, jobs, launch, on_request={"boehm"}))


def with_fibers(setup: Setup, name: str) -> Workload:
    program = f"{name}-fibers"
    jobs = {TENURE: c_job(setup, program, TENURE, LIMITS_MIB[name])}
    return like_glibc(setup, name, Workload(program, jobs, launch))


def launch_after_normal_size(setup: Setup, job: Job) -> Outcome:
    normal = launch(setup, c_job(setup, "cache", TENURE, LIMITS_MIB["cache"]))
    big = launch(setup, job)
    growth = big.figures["operation_ns"] / normal.figures["operation_ns"]
    return Outcome(big.output, {**big.figures, "growth": growth})


def big_cache_output() -> bytes:
    """Operation i sums two lists, each of the 16 numbers from i on."""
    count = BIG_CACHE_OPERATIONS
    return b"checksum %d" % (2 * (16 * count * (count - 1) // 2 + count * sum(range(16))))


def unlimited(setup: Setup, name: str) -> Workload:
    jobs = {each: c_job(setup, name, each) for each in (TENURE, "boehm")}
    return Workload(f"{name}-unlimited", jobs, launch, few)


def workloads(setup: Setup) -> list[Workload]:
    big = {TENURE: c_job(setup, BIG_CACHE, TENURE, 10 * LIMITS_MIB["cache"])}
    return [
        *(with_threads(setup, name) for name in MAIN_WORKLOADS),
        *(with_fibers(setup, name) for name in ("splay", "cache")),
        Workload(BIG_CACHE, big, launch_after_normal_size, few, expected_output=big_cache_output),
        *(unlimited(setup, name) for name in MAIN_WORKLOADS),
    ]


def targets(result: Result) -> list[Target]:
    trees = "trees-threads"
    threads = against(result, f"{trees}: time ÷ boehm", trees, "boehm", "seconds", 0.5)
    if result.has(trees, "one-thread"):
        ratio = result.ratio(trees, TENURE, "one-thread", "seconds")
        threads = replace(threads, remark=f"{ratio:.2f}× one thread")
    unbounded = f"{trees}: time, throughput ÷ boehm"
    growth = own(result, BIG_CACHE, "growth")
    return [
        threads,
        mean_against(result, unbounded, [trees], "boehm", "seconds", 0.5, "throughput"),
        *(share_target(result, name, PAUSES) for name in SHARING),
        stall_target(result, BIG_CACHE, 5),
        Target(f"{BIG_CACHE}: user time per operation ÷ cache's", growth, 1.3),
        mean_against(result, "No limit: mean peak RSS ÷ boehm", UNLIMITED, "boehm", "peak_mib", 1),
    ]


def report(result: Result) -> Report:
    tables = [
        figure_table(result, name, BIG_CACHE_COLUMNS if name == BIG_CACHE else None)
        for name in result.samples
    ]
    charted = {"trees-threads": "seconds", **dict.fromkeys(UNLIMITED, "peak_mib")}
    panels = [
        Panel(f"{name}: {COLUMNS[figure]}", result.medians(name, figure))
        for name, figure in charted.items()
        if result.has(name)
    ]
    return Report(targets(result), [*tables, *pause_tables(result, [*SHARING, BIG_CACHE])], panels)
