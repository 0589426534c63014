"""What a suite has to say, and its Markdown, which is aligned so that it suits a terminal too."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


def number(value: float) -> str:
    """Three significant digits, but no more than two decimals and never an exponent."""
    if value == 0:
        return "0"
    digits = math.floor(math.log10(value)) + 1 if value >= 1 else 1
    return f"{value:,.{max(0, 3 - digits)}f}"


@dataclass(frozen=True)
class Target:
    measure: str
    value: float | None  # None if what it needs was not run
    at_most: float
    unit: str = "×"
    remark: str = ""

    def row(self) -> list[str]:
        limit = f"{round(self.at_most, 3):g}{self.unit}"
        if self.value is None:
            return [self.measure, limit, "", "not measured"]
        met = self.value <= self.at_most
        figure = number(self.value)
        if not met and float(figure.replace(",", "")) <= self.at_most:
            figure = f"{self.value:.4f}"  # rounding would hide the miss
        remark = f" ({self.remark})" if self.remark else ""
        return [self.measure, limit, figure + self.unit + remark, "met" if met else "**missed**"]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: bool = True  # in all columns but the first

    def markdown(self) -> str:
        widths = [max(3, *map(len, column)) for column in zip(self.header, *self.rows)]

        def line(cells: Sequence[str]) -> str:
            padded = (
                cell.rjust(width) if index and self.numeric else cell.ljust(width)
                for index, (cell, width) in enumerate(zip(cells, widths))
            )
            return f"| {' | '.join(padded)} |"

        rule = [
            "-" * (width - 1) + (":" if index and self.numeric else "-")
            for index, width in enumerate(widths)
        ]
        return "\n".join(map(line, [self.header, rule, *self.rows]))


@dataclass(frozen=True)
class Panel:
    """One bar chart, in which lower is better."""

    title: str
    values: Mapping[str, float]  # by contender


@dataclass(frozen=True)
class Plot:
    """One chart of time against worst stall."""

    title: str
    points: Mapping[str, tuple[float, float]]  # seconds and milliseconds, by contender
    highlighted: Sequence[str]
    floor_ms: float | None


@dataclass(frozen=True)
class Report:
    targets: Sequence[Target]
    tables: Sequence[Table]
    panels: Sequence[Panel]
    plots: Sequence[Plot] = ()


def target_table(targets: Sequence[Target]) -> Table:
    rows = [target.row() for target in targets]
    return Table(["Target", "At most", "Tenure", "Verdict"], rows, numeric=False)
