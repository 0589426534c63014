"""Draws panels of horizontal bars as SVG."""

from collections.abc import Iterator, Sequence
from html import escape

from .model import TENURE
from .report import Panel, number

COLUMNS = 2
MARGIN = 16
PANEL_WIDTH = 400
TITLE_HEIGHT = 26
ROW_HEIGHT = 20
BAR_HEIGHT = 14
VALUE_WIDTH = 64
CHARACTER_WIDTH = 8
GAP = 6

# The chart brings its own background, so it is legible even where the page's theme is not the
# system's.
STYLE = """<style>
text { font: 13px sans-serif; fill: #1f2328 }
.title { font-weight: bold }
.page { fill: #ffffff; stroke: #d1d9e0 }
.peer { fill: #9aa4af }
.tenure { fill: #0969da }
.grid { stroke: #d1d9e0 }
.leader, .floor { stroke: #818b98 }
.floor { stroke-dasharray: 4 3 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .page { fill: #0d1117; stroke: #3d444d }
  .grid { stroke: #3d444d }
  .peer { fill: #656c76 }
  .tenure { fill: #4493f8 }
}
</style>"""


def document(title: str, width: int, height: int, body: Sequence[str]) -> str:
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        f"<title>{escape(title)}</title>",
        STYLE,
        f'<rect class="page" x="0.5" y="0.5" width="{width - 1}" height="{height - 1}" rx="6"/>',
    ]
    return "\n".join([*head, *body, "</svg>\n"])


def draw_panel(panel: Panel, left: int, top: int) -> Iterator[str]:
    yield f'<text class="title" x="{left}" y="{top + BAR_HEIGHT}">{escape(panel.title)}</text>'
    label_width = CHARACTER_WIDTH * max(map(len, panel.values)) + GAP
    axis = left + label_width
    scale = (PANEL_WIDTH - label_width - VALUE_WIDTH) / max(panel.values.values())
    for row, (name, value) in enumerate(panel.values.items()):
        y = top + TITLE_HEIGHT + row * ROW_HEIGHT
        baseline = y + BAR_HEIGHT - 2
        width = max(1, round(value * scale))
        kind = "tenure" if name == TENURE else "peer"
        yield f'<text x="{axis - GAP}" y="{baseline}" text-anchor="end">{escape(name)}</text>'
        yield f'<rect class="{kind}" x="{axis}" y="{y}" width="{width}" height="{BAR_HEIGHT}"/>'
        yield f'<text x="{axis + width + GAP}" y="{baseline}">{number(value)}</text>'


def draw(panels: Sequence[Panel]) -> str:
    panel_height = TITLE_HEIGHT + ROW_HEIGHT * max(len(each.values) for each in panels) + MARGIN
    width = MARGIN + PANEL_WIDTH * min(COLUMNS, len(panels))
    height = MARGIN + panel_height * -(-len(panels) // COLUMNS)
    body: list[str] = []
    for index, panel in enumerate(panels):
        row, column = divmod(index, COLUMNS)
        body += draw_panel(panel, MARGIN + column * PANEL_WIDTH, MARGIN + row * panel_height)
    return document("; ".join(each.title for each in panels), width, height, body)
