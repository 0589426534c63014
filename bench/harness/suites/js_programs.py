"""Unmodified npm libraries, each with a driver from bench/js/programs."""

from functools import partial
from pathlib import Path

from .. import engines
from ..engines import INTERPRETER, NODE, QUICKJS
from ..launch import launch
from ..model import Setup, Workload
from ..report import Report
from ..results import Result
from .ratios import mean_against, time_and_memory, worst_against

DRIVERS = engines.SOURCES / "programs"
LIBRARIES = {
    "acorn": "acorn/dist/acorn.js",
    "decimal": "decimal.js/decimal.js",
    "handlebars": "handlebars/dist/handlebars.js",
    "js-yaml": "js-yaml/dist/browser/js-yaml.umd.min.js",
    "lodash": "lodash/lodash.js",
    "marked": "marked/lib/marked.umd.js",
    "moment": "moment/moment.js",
    "pako": "pako/dist/browser/pako.umd.min.js",
    "terser": "terser/dist/bundle.min.js",
    "typescript": "typescript/lib/typescript.js",
}


def script(setup: Setup, name: str) -> Path:
    return engines.folder(setup) / "programs" / f"{name}.js"


def prepare(setup: Setup) -> None:
    packages = engines.install_packages(setup)
    for name, library in LIBRARIES.items():
        driver = [DRIVERS / "generate.js", DRIVERS / f"{name}.js"]
        parts = [DRIVERS / "prelude.js", packages / library, *driver]
        engines.write_bundle(script(setup, name), parts)


def expected_output(name: str) -> bytes:
    return (DRIVERS / f"{name}.js").read_bytes().partition(b"// expect: ")[2].splitlines()[0]


def workloads(setup: Setup) -> list[Workload]:
    return [
        Workload(
            name,
            engines.under_each_engine(setup, script(setup, name)),
            launch,
            expected_output=partial(expected_output, name),
        )
        for name in LIBRARIES
    ]


def report(result: Result) -> Report:
    names = list(LIBRARIES)
    time, memory = "time ÷ QuickJS", "peak RSS ÷ node"
    title, alone = "JS programs:", "JS programs, interpreted:"
    targets = [
        mean_against(result, f"{title} {time}", names, QUICKJS, "seconds", 1 / 2.2),
        worst_against(result, f"{title} the worst ÷ the interpreter", INTERPRETER, "seconds", 1.05),
        mean_against(result, f"{title} {memory}", names, NODE, "peak_mib", 0.5),
        mean_against(result, f"{alone} {time}", names, QUICKJS, "seconds", 1 / 1.5, INTERPRETER),
        mean_against(result, f"{alone} {memory}", names, NODE, "peak_mib", 0.5, INTERPRETER),
    ]
    return time_and_memory(result, targets)
