"""What each malloc costs in instructions, in memory that it keeps, and at start-up."""

from dataclasses import replace

from ..allocators import GLIBC, under_each
from ..callgrind import count_per_turn
from ..launch import launch
from ..model import TENURE, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result
from .ratios import against

# A start takes about a millisecond, so one run says little.
STARTS_PER_RUN = 50

# The workload, its name in the tables, and the most that may stay resident.
RELEASES = (
    ("release-local", "after freeing 1 GiB", 16),
    ("release-remote", "after another thread frees it", 16),
    ("release-bursts", "after ten bursts", 96),
)


def workloads(setup: Setup) -> list[Workload]:
    def resident(name: str) -> Workload:
        program, *mode = name.split("-")
        return Workload(name, under_each(setup, [setup.built(program), *mode]), launch, timed=False)

    # A peer given by path may reserve more address space than Valgrind grants, as snmalloc does.
    pair = under_each(replace(setup, peer_libraries={}), [setup.built("pair")])
    return [
        Workload("instructions", pair, count_per_turn, repeats=lambda runs: 1, timed=False),
        *(resident(name) for name, _, _ in RELEASES),
        resident("idle"),
        Workload(
            "startup", under_each(setup, ["true"]), launch, lambda runs: runs * STARTS_PER_RUN
        ),
    ]


def release_targets(result: Result) -> list[Target]:
    targets = []
    helpers = []
    for workload, title, at_most in RELEASES:
        runs = result.samples.get(workload, {}).get(TENURE, [])
        resident = result.median(workload, TENURE, "resident_mib") if runs else None
        targets.append(Target(f"Resident {title}", resident, at_most, " MiB"))
        helpers += [run["helper_threads"] for run in runs]
    return [*targets, Target("Helper threads meanwhile", max(helpers, default=None), 0, "")]


def targets(result: Result) -> list[Target]:
    extra_mib = None
    if result.has("startup", GLIBC):
        peaks = result.medians("startup", "peak_mib")
        extra_mib = peaks[TENURE] - peaks[GLIBC]
    per_pair = "Instructions per pair ÷ mimalloc2"
    return [
        against(result, per_pair, "instructions", "mimalloc2", "instructions", 1.1),
        *release_targets(result),
        against(result, "500 idle threads: resident ÷ glibc", "idle", GLIBC, "resident_mib", 1),
        against(result, "Starting `true`: time ÷ glibc", "startup", GLIBC, "seconds", 1.15),
        Target("Starting `true`: RSS over glibc", extra_mib, 0.5, " MiB"),
    ]


def report(result: Result) -> Report:
    measures = [
        ("Instructions per 32-byte pair", "instructions", "instructions", 1),
        *((f"MiB {title}", name, "resident_mib", 1) for name, title, _ in RELEASES),
        ("MiB with 500 idle threads", "idle", "resident_mib", 1),
        ("Start-up, ms", "startup", "seconds", 1000),
        ("Start-up, MiB", "startup", "peak_mib", 1),
    ]
    panels = [
        Panel(
            title, {name: scale * each for name, each in result.medians(workload, figure).items()}
        )
        for title, workload, figure, scale in measures
        if result.has(workload)
    ]
    cells = [{name: number(each) for name, each in panel.values.items()} for panel in panels]
    rows = [
        [panel.title, *(row.get(name, "") for name in result.contenders)]
        for panel, row in zip(panels, cells)
    ]
    table = Table(["Footprint", *result.contenders], rows)
    charted = [panel for panel in panels if panel.title != "Start-up, MiB"]
    return Report(targets(result), [table], charted)
