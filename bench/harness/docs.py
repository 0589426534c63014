"""Rewrites each suite's part of docs/performance.md, and its charts."""

import textwrap
from collections.abc import Mapping

from . import chart, scatter
from .model import BENCH_FOLDER, BenchError
from .report import Report, target_table
from .results import Result

DOCS = BENCH_FOLDER.parent / "docs"
PAGE = DOCS / "performance.md"


def section(suite: str, result: Result, report: Report) -> str:
    provenance = " ".join([f"Measured on {result.machine}.", *result.notes])
    plots = f"![Time against worst stall, for every contender](charts/{suite}-stalls.svg)"
    return "\n\n".join(
        [
            target_table(report.targets).markdown(),
            *([plots] if report.plots else []),
            f"![Bar charts of the figures in the tables below](charts/{suite}.svg)",
            *(table.markdown() for table in report.tables),
            textwrap.fill(provenance, 100, break_on_hyphens=False),
            f"```sh\n{result.command}\n```",
        ]
    )


def replace_section(page: str, suite: str, text: str) -> str:
    begin, end = f"<!-- begin {suite} -->", f"<!-- end {suite} -->"
    before, _, rest = page.partition(begin)
    _, found, after = rest.partition(end)
    if not found:
        raise BenchError(f"{PAGE} lacks the markers {begin} and {end}")
    return f"{before}{begin}\n\n{text}\n\n{end}{after}"


def update(results: Mapping[str, Result], reports: Mapping[str, Report]) -> None:
    """Writes nothing unless it can write everything."""
    page = PAGE.read_text(encoding="utf-8")
    files = {}
    for suite, result in results.items():
        if not result.complete:
            raise BenchError(f"the docs need every workload of {suite}, and some were left out")
        page = replace_section(page, suite, section(suite, result, reports[suite]))
        files[DOCS / "charts" / f"{suite}.svg"] = chart.draw(reports[suite].panels)
        if reports[suite].plots:
            files[DOCS / "charts" / f"{suite}-stalls.svg"] = scatter.draw(reports[suite].plots)
    (DOCS / "charts").mkdir(exist_ok=True)
    for path, text in {**files, PAGE: page}.items():
        path.write_text(text, encoding="utf-8")
