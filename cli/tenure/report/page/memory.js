// Memory over time: stacked parts under a line for RSS. A row is [time, parts...], and holds until
// the next, since a trace has counters only while memory changes.
"use strict";

// In the order of digest.c.
const MEMORY_PARTS = [
  { name: "heap", color: "blue", meaning: "malloc and tn_malloc" },
  { name: "zone", color: "teal", meaning: "Zones" },
  { name: "scratch", color: "mint", meaning: "Scratch areas" },
  { name: "gc", color: "orange", meaning: "Collected heaps" },
  { name: "code", color: "purple", meaning: "Machine code" },
  { name: "chunk pool", color: "slate", meaning: "Chunks kept for the next zone" },
  { name: "cushion", color: "mist", meaning: "Free but resident" },
];
const GENERATION_PARTS = [
  { name: "generation 0", color: "yellow", meaning: "New objects" },
  { name: "generation 1", color: "orange", meaning: "Survivors" },
  { name: "generation 2", color: "rust", meaning: "Old objects" },
];

const rowTotal = (row) => sum(row.slice(1));
const rowAt = (rows, time) => rows.findLast((row) => row[0] <= time);

function rowsInView(rows) {
  const first = Math.max(0, rows.findLastIndex((row) => row[0] < view.from));
  return rows.slice(first).filter((row) => row[0] <= view.to);
}

// Path commands along the heights, from the first row to the right edge.
function steps(plot, rows, heights) {
  return rows.map((row, i) => `${i ? `H${plot.x(row[0])}V` : `M${plot.x(row[0])} `}${tenths(heights[i])}`).join("") + `H${plot.right}`;
}

// `parts` are those shown, from the bottom up.
function drawLevels(label, width, height, series, parts, showsResident) {
  const plot = new TimePlot(label, width, height);
  const rows = rowsInView(series.rows);
  const resident = showsResident ? rowsInView(trace.resident.rows) : [];
  const stacked = (row, count) => sum(parts.slice(0, count).map((part) => row[part.column]));
  const peak = Math.max(0, ...rows.map((row) => stacked(row, parts.length)), ...resident.map(rowTotal));
  const y = plot.addValueAxis(byteTicks(peak));

  // Each area reaches down to the axis, and the lower ones cover it, which leaves no seams.
  for (let count = parts.length; count > 0 && rows.length; count--) {
    const outline = steps(plot, rows, rows.map((row) => y(stacked(row, count))));
    plot.add("path", { class: "area", fill: paint(parts[count - 1].color), d: `${outline}V${plot.bottom}H${plot.x(rows[0][0])}z` });
  }
  if (resident.length) plot.add("path", { class: "rss", d: steps(plot, resident, resident.map((row) => y(row[1]))) });

  plot.onHover((x) => {
    const time = plot.timeAt(x);
    const [row, rss] = [rowAt(rows, time), rowAt(resident, time)];
    if (x < plot.left || x > plot.right || !(row || rss)) return null;
    const lines = row ? parts.map((part) => [[swatch(part.color), part.name], formatBytes(row[part.column])]).reverse() : [];
    lines.push(row && ["total", formatBytes(stacked(row, parts.length))], rss && ["RSS", formatBytes(rss[1])]);
    return { title: formatMoment(time), lines, outline: `M${x} ${plot.top}V${plot.bottom}` };
  });
  return plot.element;
}

// Returns the parts that ever hold anything.
function partsInUse(series, parts) {
  return parts.map((part, i) => ({ ...part, column: i + 1 })).filter((part) => series.rows.some((row) => row[part.column]));
}

function showLevels(section, series, parts, height, remark) {
  const rss = { name: "RSS", color: "ink", shape: "line", meaning: "What the kernel counts as resident" };
  const label = section.firstChild.textContent;
  const thinning = isThinned(series) && ` ${formatCount(series.count)} samples are thinned to ${formatCount(series.rows.length)}, with their peaks.`;
  section.append(
    caption(remark, thinning),
    legend(trace.resident.count ? [...parts, rss] : parts, redrawCharts),
    chart((width) => drawLevels(label, width, height, series, parts.filter((part) => !part.isHidden), !rss.isHidden)));
}

function showMemory(section) {
  if (!trace.memory.count && !trace.resident.count) return section.append(emptyState("The trace has no samples of memory."));
  showLevels(section, trace.memory, partsInUse(trace.memory, MEMORY_PARTS), 230, "What Tenure holds, against the resident size of the process.");
}

function showGenerations(section) {
  if (!trace.mostHeaps) return section.append(emptyState("The trace has no objects in a collected heap."));
  const heaps = trace.mostHeaps > 1 ? `, summed over up to ${formatCount(trace.mostHeaps)} heaps at once` : "";
  // The oldest is the steadiest, so it goes at the bottom.
  showLevels(section, trace.generations, partsInUse(trace.generations, GENERATION_PARTS).reverse(), 180, `The part of gc that is in objects${heaps}.`);
}
