// What the charts share: redrawing, axes, and one zoomable range of time.
"use strict";

const trace = JSON.parse(byId("trace").textContent);
const SHORTEST_VIEW = 1000;
const wholeTrace = { from: trace.start, to: Math.max(trace.end, trace.start + SHORTEST_VIEW) };
let view = wholeTrace;

const redrawCharts = () => document.querySelectorAll(".chart").forEach((frame) => frame.redraw());

// `draw(width)` returns an svg element. It is first called by the frame's `redraw`.
function chart(draw) {
  const frame = html("div", { class: "chart" });
  frame.redraw = () => frame.replaceChildren(draw(Math.max(frame.clientWidth, 240)));
  return frame;
}

function zoomTo(range) {
  view = range;
  byId("zoom").replaceChildren(range === wholeTrace
    ? "Drag across a chart to zoom"
    : html("button", { class: "link", click: () => zoomTo(wholeTrace) }, "Show the whole trace"));
  hideTip();
  redrawCharts();
}

const linearScale = (from, to, start, end) => (value) => start + ((value - from) / (to - from)) * (end - start);

function logScale(from, to, start, end) {
  const scale = linearScale(Math.log(from), Math.log(to), start, end);
  return (value) => scale(Math.log(Math.max(value, from)));
}

const tenths = (pixels) => Math.round(pixels * 10) / 10;
const box = (x, y, width, height) => `M${tenths(x)} ${tenths(y)}h${tenths(width)}v${tenths(height)}h${-tenths(width)}z`;
const isThinned = (series) => series.count > series.rows.length;

// An svg element with an area for data, between `left`, `right`, `top` and `bottom`.
class Plot {
  constructor(label, width, height, left) {
    Object.assign(this, { left, right: width - 8, top: 16, bottom: height - 22 });
    this.element = svg("svg", { width, height, role: "img", "aria-label": label, pointerleave: hideTip });
  }

  add(tag, attributes, ...children) {
    return this.element.appendChild(svg(tag, attributes, ...children));
  }

  // Returns the scale, which spans the ticks.
  addValueAxis(ticks, makeScale = linearScale, bottom = this.bottom) {
    const y = makeScale(ticks[0][0], ticks.at(-1)[0], bottom, this.top);
    for (const [value, label] of ticks) {
      this.add("path", { class: "grid", d: `M${this.left} ${y(value)}H${this.right}` });
      this.add("text", { x: this.left - 8, y: y(value) + 4, "text-anchor": "end" }, label);
    }
    return y;
  }

  addBottomAxis(ticks, x) {
    for (const [value, label] of ticks) {
      const anchor = x(value) + 3.5 * label.length > this.right + 8 ? "end" : "middle";
      this.add("path", { class: "grid", d: `M${x(value)} ${this.top}V${this.bottom + 4}` });
      this.add("text", { x: x(value), y: this.bottom + 17, "text-anchor": anchor }, label);
    }
  }

  locate(pointer) {
    const { left, top } = this.element.getBoundingClientRect();
    return [pointer.clientX - left, pointer.clientY - top];
  }

  // `describe(x, y)` returns {title, lines, outline} for what is there, if anything.
  onHover(describe) {
    const cursor = this.add("path", { class: "cursor" });
    const hover = (pointer) => {
      const found = describe(...this.locate(pointer));
      if (!found) return hideTip();
      cursor.setAttribute("d", found.outline);
      showTip(pointer, found.title, found.lines);
    };
    populate(this.element, { pointermove: hover, pointerdown: hover }, []);
  }
}

// A plot of the range in view. All have the same margins, so that their times line up.
class TimePlot extends Plot {
  constructor(label, width, height) {
    super(label, width, height, width < 600 ? 64 : 116);
    const scale = linearScale(view.from, view.to, this.left, this.right);
    this.x = (time) => tenths(scale(clamp(time, view.from, view.to)));
    this.timeAt = linearScale(this.left, this.right, view.from, view.to);
    this.addBottomAxis(timeTicks(view.from, view.to, (this.right - this.left) / 80), this.x);
    this.zoomOnDrag();
  }

  zoomOnDrag() {
    const at = (pointer) => clamp(this.locate(pointer)[0], this.left, this.right);
    let start, selection;
    const cancel = () => {
      selection?.remove();
      selection = undefined;
    };
    populate(this.element, {
      class: "zoomable",
      dblclick: () => zoomTo(wholeTrace),
      pointercancel: cancel,
      pointerdown: (pointer) => {
        if (pointer.button !== 0) return;
        start = at(pointer);
        selection = this.add("path", { class: "selection" });
        this.element.setPointerCapture(pointer.pointerId);
      },
      pointermove: (pointer) => selection?.setAttribute("d", box(start, this.top, at(pointer) - start, this.bottom - this.top)),
      pointerup: (pointer) => {
        const isDrag = selection && Math.abs(at(pointer) - start) > 4;
        cancel();
        if (!isDrag) return;
        const [from, to] = [start, at(pointer)].sort((a, b) => a - b).map(this.timeAt);
        zoomTo({ from, to: Math.max(to, from + SHORTEST_VIEW) });
      },
    }, []);
  }
}
