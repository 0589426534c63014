"""Octane 2, one process for each test. zlib is left out, since V8 compiles it as asm.js."""

import statistics
from pathlib import Path

from .. import engines
from ..engines import INTERPRETER, QUICKJS
from ..launch import launch
from ..model import TENURE, Job, Outcome, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result
from .ratios import mean_against, ratio_table, worst_against

DRIVERS = engines.SOURCES / "octane"

# Some tests need `this` to be the global object, which it is not in a module of node's.
NODE_AS_SCRIPT = ["-e", "vm.runInThisContext(fs.readFileSync(process.argv[1], 'utf8'))"]

# The files of each test, where they are not just NAME.js.
TESTS: dict[str, list[str]] = {
    "richards": [],
    "deltablue": [],
    "crypto": [],
    "raytrace": [],
    "earley-boyer": [],
    "regexp": [],
    "splay": [],
    "navier-stokes": [],
    "pdfjs": [],
    "mandreel": [],
    "gbemu": ["gbemu-part1", "gbemu-part2"],
    "code-load": [],
    "box2d": [],
    "typescript": ["typescript", "typescript-input", "typescript-compiler"],
}


def script(setup: Setup, name: str) -> Path:
    return engines.folder(setup) / "octane" / f"{name}.js"


def sources(packages: Path, name: str) -> list[Path]:
    """All that a test needs but the code that starts it."""
    octane = packages / "benchmark-octane" / "lib" / "octane"
    files = [octane / f"{file}.js" for file in ["base", *(TESTS[name] or [name])]]
    return [DRIVERS / "prelude.js", *files, *DRIVERS.glob(f"{name}.js")]


def prepare(setup: Setup) -> None:
    packages = engines.install_packages(setup)
    for name in TESTS:
        engines.write_bundle(script(setup, name), [*sources(packages, name), DRIVERS / "score.js"])


def measure(setup: Setup, job: Job) -> Outcome:
    """A test runs for a set time, so the time that its work takes is the inverse of its score."""
    outcome = launch(setup, job)
    return Outcome(outcome.output, {**outcome.figures, "time": 1 / outcome.figures["score"]})


def workloads(setup: Setup) -> list[Workload]:
    return [
        Workload(
            name,
            engines.under_each_engine(setup, script(setup, name), NODE_AS_SCRIPT),
            measure,
            expected_output=lambda: b"correct",
        )
        for name in TESTS
    ]


def score_table(result: Result) -> Table:
    scores = {name: result.medians(name, "score") for name in result.samples}
    scores["geometric mean"] = {
        engine: statistics.geometric_mean(row[engine] for row in scores.values())
        for engine in result.contenders
    }
    for name, runs in result.samples.items():
        if "latency_score" in runs[TENURE][0]:
            scores[f"{name}, latency"] = result.medians(name, "latency_score")
    rows = [[name, *map(number, row.values())] for name, row in scores.items()]
    return Table(["Score (higher is better)", *result.contenders], rows)


def targets(result: Result) -> list[Target]:
    mean, worst = "time ÷ QuickJS", "the worst test's time ÷"
    alone = "Octane, interpreted:"
    return [
        mean_against(result, f"Octane: {mean}", list(TESTS), QUICKJS, "time", 1 / 10),
        worst_against(result, f"Octane: {worst} the interpreter", INTERPRETER, "time", 1),
        mean_against(result, f"{alone} {mean}", list(TESTS), QUICKJS, "time", 1 / 1.6, INTERPRETER),
        worst_against(result, f"{alone} {worst} QuickJS", QUICKJS, "time", 1 / 0.9, INTERPRETER),
    ]


def report(result: Result) -> Report:
    base = result.peers[0]
    panels = [
        Panel(
            f"{title} ÷ {base}, geometric mean",
            {name: result.mean_ratio(name, base, figure) for name in result.contenders},
        )
        for title, figure in (("Time", "time"), ("Peak RSS", "peak_mib"))
    ]
    tables = [score_table(result), ratio_table(result, "Peak RSS", "peak_mib", "MiB")]
    return Report(targets(result), tables, panels)
