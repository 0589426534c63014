"""Draws plots of time against worst stall as SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from .chart import CHARACTER_WIDTH, GAP, MARGIN, TITLE_HEIGHT, document
from .report import Plot

WIDTH = 340
HEIGHT = 320
AXIS_WIDTH = 56
AXIS_HEIGHT = 40
LINE_HEIGHT = 14
RADIUS = 4


@dataclass(frozen=True)
class Box:
    """One line of text, or a dot, around the height `y`."""

    left: float
    right: float
    y: float

    def touches(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and abs(self.y - other.y) < LINE_HEIGHT


@dataclass(frozen=True)
class Scales:
    most_seconds: float
    decades: range  # of milliseconds

    def x(self, seconds: float) -> int:
        return round(WIDTH * seconds / self.most_seconds)

    def y(self, stall_ms: float) -> int:
        return round(HEIGHT * (self.decades[-1] - math.log10(stall_ms)) / (len(self.decades) - 1))


def scales_for(plot: Plot) -> Scales:
    seconds, stalls = zip(*plot.points.values())
    logs = [math.log10(each) for each in (*stalls, plot.floor_ms) if each]
    decades = range(math.floor(min(logs)), math.floor(max(logs)) + 2)
    return Scales(math.ceil(max(seconds) * 1.1), decades)


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    """`y` is the middle of the line."""
    return f'<text x="{x:g}" y="{y + 4:g}" text-anchor="{anchor}">{escape(words)}</text>'


def line(kind: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{kind}" x1="{x1:g}" y1="{y1:g}" x2="{x2:g}" y2="{y2:g}"/>'


def draw_axes(scales: Scales) -> Iterator[str]:
    for decade in scales.decades:
        y = scales.y(10**decade)
        yield line("grid", 0, y, WIDTH, y)
        yield text(-GAP, y, f"{10**decade:,g}", "end")
    for seconds in range(0, int(scales.most_seconds) + 1, math.ceil(scales.most_seconds / 8)):
        x = scales.x(seconds)
        yield line("grid", x, 0, x, HEIGHT)
        yield text(x, HEIGHT + LINE_HEIGHT, str(seconds), "middle")
    yield text(WIDTH / 2, HEIGHT + AXIS_HEIGHT - GAP, "Time, s", "middle")


def place_label(name: str, x: int, y: int, taken: Sequence[Box]) -> Box:
    """Beside its dot, or else as little above or below as will keep it clear."""
    width, reach = CHARACTER_WIDTH * len(name), RADIUS + GAP
    places = [
        Box(left, left + width, y + shift)
        for shift in sorted(range(-HEIGHT, HEIGHT, RADIUS), key=abs)
        for left in (x + reach, x - reach - width)
        if 0 <= left <= WIDTH - width and 0 <= y + shift <= HEIGHT - RADIUS
    ]
    return min(places, key=lambda place: sum(map(place.touches, taken)))


def draw_plot(plot: Plot) -> Iterator[str]:
    scales = scales_for(plot)
    title = escape(f"{plot.title}: worst stall, ms")
    yield f'<text class="title" x="0" y="{-LINE_HEIGHT}">{title}</text>'
    yield from draw_axes(scales)
    dots = {name: (scales.x(time), scales.y(stall)) for name, (time, stall) in plot.points.items()}
    taken = [Box(x - RADIUS, x + RADIUS, y) for x, y in dots.values()]
    if plot.floor_ms:
        y = scales.y(plot.floor_ms)
        taken.append(place_label("idle loop", 0, y + LINE_HEIGHT // 2 + 1, taken))
        yield line("floor", 0, y, WIDTH, y)
        yield text(taken[-1].left, taken[-1].y, "idle loop")
    for name, (x, y) in dots.items():
        label = place_label(name, x, y, taken)
        taken.append(label)
        edge, anchor = (label.left, "start") if label.left > x else (label.right, "end")
        if abs(label.y - y) > RADIUS:
            yield line("leader", x, y, edge, label.y)
        kind = "tenure" if name in plot.highlighted else "peer"
        yield f'<circle class="{kind}" cx="{x}" cy="{y}" r="{RADIUS}"/>'
        yield text(edge, label.y, name, anchor)


def draw(plots: Sequence[Plot]) -> str:
    step, top = AXIS_WIDTH + WIDTH + MARGIN, MARGIN + TITLE_HEIGHT
    body = []
    for index, plot in enumerate(plots):
        shift = f"translate({AXIS_WIDTH + index * step} {top})"
        body += [f'<g transform="{shift}">', *draw_plot(plot), "</g>"]
    title = f"Time against worst stall: {', '.join(plot.title for plot in plots)}"
    return document(title, step * len(plots), top + HEIGHT + AXIS_HEIGHT + MARGIN, body)
