// Pauses: on a timeline above the program's spans, as a histogram, and the longest as a table.
"use strict";

const PAUSE_KINDS = trace.pauses.kinds.map((series, i) => ({ ...series, color: ["blue", "red", "teal"][i], column: i + 2 }));
const KINDS_SEEN = PAUSE_KINDS.filter((kind) => kind.count);
const LANE_HEIGHT = 18;
const HOVER_REACH = 24;

const isInView = ([time, duration]) => time <= view.to && time + duration >= view.from;
const laneName = (lane) => (lane.name === null ? "other spans" : visible(lane.name));
const formatChange = (before, after) => `${formatBytes(before)} → ${formatBytes(after)}`;

function describePause(kind, [time, duration, before, after, promoted, heap, cause]) {
  const hasSizes = before + after > 0;
  return {
    title: [swatch(kind.color), kind.name],
    lines: [
      ["pause", formatDuration(duration)],
      ["at", formatMoment(time)],
      heap && ["heap", named(heap)],
      cause && ["cause", named(cause)],
      hasSizes && ["size", formatChange(before, after)],
      hasSizes && ["promoted", formatBytes(promoted)],
    ],
  };
}

function describeSpan(lane, [time, duration, detail, name]) {
  return {
    title: named(name ?? lane.name),
    lines: [
      detail && ["of", named(detail, "code")],
      ["took", formatDuration(duration)],
      ["at", formatMoment(time)],
      [`all ${formatCount(lane.count)} in this row`, formatDuration(lane.total)],
    ],
  };
}

// This and drawLane return what can be hovered: {left, right, y, describe}.
function drawPauses(plot, bottom) {
  const durations = PAUSE_KINDS.flatMap((kind) => kind.rows.map((row) => row[1]));
  const y = plot.addValueAxis(durationTicks(Math.min(...durations), Math.max(...durations)), logScale, bottom);
  // The rarer kinds go on top.
  return KINDS_SEEN.filter((kind) => !kind.isHidden).sort((a, b) => b.count - a.count).flatMap((kind) => {
    const marks = kind.rows.filter(isInView).map((row) => ({
      left: plot.x(row[0]), right: plot.x(row[0] + row[1]), y: tenths(y(row[1])), describe: () => describePause(kind, row),
    }));
    const stems = marks.map((mark) => box(mark.left - 0.5, mark.y, mark.right - mark.left + 1, bottom - mark.y));
    const heads = marks.map((mark) => `M${mark.left} ${mark.y}H${mark.right}`);
    const isCrowded = marks.length > (plot.right - plot.left) / 4;
    plot.add("path", { d: stems.join(""), fill: paint(kind.color), opacity: isCrowded ? 0.1 : 0.3 });
    plot.add("path", { class: "pauses", d: heads.join(""), stroke: paint(kind.color), "stroke-width": isCrowded ? 3 : 5, "stroke-linecap": "round" });
    return marks;
  });
}

function drawLane(plot, lane, top) {
  const y = top + LANE_HEIGHT / 2;
  const letters = [...laneName(lane)];
  const room = Math.floor((plot.left - 8) / 6.5);
  const label = letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
  plot.add("text", { class: "lane", x: plot.left - 8, y: y + 4, "text-anchor": "end" }, label, svg("title", {}, laneName(lane)));
  plot.add("path", { class: "grid", d: `M${plot.left} ${top + LANE_HEIGHT}H${plot.right}` });
  const marks = lane.rows.filter(isInView).map((row) => ({
    left: plot.x(row[0]), right: plot.x(row[0] + row[1]), y, describe: () => describeSpan(lane, row),
  }));
  const bars = marks.map((mark) => box(mark.left, y - 5, Math.max(mark.right - mark.left, 1.5), 10));
  plot.add("path", { class: "spans", d: bars.join(""), fill: paint("purple") });
  return marks;
}

function drawTimeline(width) {
  const lanesHeight = trace.lanes.length * LANE_HEIGHT;
  const plot = new TimePlot("Timeline of pauses and spans", width, (trace.pauses.count ? 180 : 38) + lanesHeight);
  const lanesTop = plot.bottom - lanesHeight;
  const marks = [
    ...(trace.pauses.count ? drawPauses(plot, lanesTop - (lanesHeight ? 8 : 0)) : []),
    ...trace.lanes.flatMap((lane, i) => drawLane(plot, lane, lanesTop + i * LANE_HEIGHT)),
  ];
  plot.onHover((x, y) => {
    const distance = (mark) => Math.hypot(x - clamp(x, mark.left, mark.right), y - mark.y);
    const mark = greatest(marks, (candidate) => -distance(candidate));
    if (!mark || distance(mark) > HOVER_REACH) return null;
    return { ...mark.describe(), outline: box(mark.left - 5, mark.y - 6, mark.right - mark.left + 10, 12) };
  });
  return plot.element;
}

function showTimeline(section) {
  if (!trace.pauses.count && !trace.lanes.length) return section.append(emptyState("The trace has no pauses and no compilations."));
  section.append(
    caption(
      trace.pauses.count ? "Each pause at the height of its length, on a logarithmic scale." : "The trace has no pauses.",
      trace.lanes.length > 0 && " The rows are spans that the program marked.",
      [...PAUSE_KINDS, ...trace.lanes].some(isThinned) && " Where they crowd, only the longest are drawn."),
    legend(KINDS_SEEN, redrawCharts),
    chart(drawTimeline));
}

// A bin is [from, to, a count for each kind...].
function drawHistogram(width) {
  const { histogram: bins, median, p99, worst, count } = trace.pauses;
  const plot = new Plot("Histogram of pauses", width, 290, 56);
  plot.top = 48;
  const decades = durationTicks(bins[0][0] || 80, bins.at(-1)[1] - 1);
  const x = logScale(decades[0][0], decades.at(-1)[0], plot.left, plot.right);
  const stride = Math.ceil((decades.length * 56) / (plot.right - plot.left));
  plot.addBottomAxis(decades.filter((_, i) => i % stride === 0), x);
  const total = (bin) => sum(KINDS_SEEN.map((kind) => bin[kind.column]));
  const y = plot.addValueAxis(countTicks(Math.max(1, ...bins.map(total))));
  plot.add("text", { x: plot.left - 8, y: plot.top - 14, "text-anchor": "end" }, "pauses");

  for (const bin of bins) {
    let bottom = plot.bottom;
    for (const kind of KINDS_SEEN.filter(({ column }) => bin[column])) {
      const height = Math.max(plot.bottom - y(bin[kind.column]), 2); // a lone outlier must show
      bottom -= height;
      plot.add("path", { class: "bin", fill: paint(kind.color), d: box(x(bin[0]), bottom, Math.max(x(bin[1]) - x(bin[0]) - 1, 1), height) });
    }
  }
  [["median", median], ["p99", p99], ["worst", worst[0][1][1]]].forEach(([name, duration], i) => {
    const [at, top] = [x(duration), 4 + 13 * (2 - i)];
    const fitsLeft = at > plot.left + 96;
    plot.add("path", { class: "mark", d: `M${at} ${top}V${plot.bottom}` });
    plot.add("text", { class: "mark-label", x: at + (fitsLeft ? -5 : 5), y: top + 9, "text-anchor": fitsLeft ? "end" : "start" }, `${name} ${formatDuration(duration)}`);
  });

  plot.onHover((at) => {
    const bin = bins.find(([from, to]) => x(from) <= at && at < x(to));
    return bin && {
      title: `${formatDuration(bin[0])} to ${formatDuration(bin[1])}`,
      lines: [
        ...KINDS_SEEN.map((kind) => bin[kind.column] && [[swatch(kind.color), kind.name], formatCount(bin[kind.column])]),
        ["of all pauses", formatPercent(total(bin) / count)],
      ],
      outline: box(x(bin[0]), plot.top, x(bin[1]) - x(bin[0]), plot.bottom - plot.top),
    };
  });
  return plot.element;
}

function showHistogram(section) {
  if (!trace.pauses.count) return section.append(emptyState("The trace has no pauses."));
  const counts = KINDS_SEEN.map((kind) => html("span", {}, swatch(kind.color), counted(kind.count, kind.name)));
  section.append(html("div", { class: "legend" }, counts), chart(drawHistogram));
}

function showWorst(section) {
  if (!trace.pauses.count) return section.append(emptyState("The trace has no pauses."));
  const pauses = trace.pauses.worst.map(([kind, [time, duration, , , , heap, cause]]) => ({ kind: PAUSE_KINDS[kind], time, duration, heap, cause }));
  const reveal = ({ time, duration }) => {
    const margin = Math.max(10 * duration, SHORTEST_VIEW);
    zoomTo({ from: Math.max(time - margin, wholeTrace.from), to: Math.min(time + duration + margin, wholeTrace.to) });
    byId("timeline").scrollIntoView({ block: "center" });
  };
  const moment = (pause) => html("button", { class: "link number", title: "Zoom to this pause", click: () => reveal(pause) }, formatMoment(pause.time));
  section.append(table([
    { title: "Kind", show: ({ kind }) => [swatch(kind.color), kind.name] },
    { title: "Heap", show: ({ heap }) => heap && named(heap), isOptional: true },
    { title: "Cause", show: ({ cause }) => cause && named(cause), isOptional: true },
    { title: "At", show: moment },
    { title: "Pause", value: (pause) => pause.duration, format: formatDuration },
  ], pauses, "Pause"));
}
