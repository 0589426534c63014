// The map of blocks: address space as rows of cells, each filled as far as it is in use.
"use strict";

const BLOCK_KINDS = new Map([
  ["s", { name: "small heap blocks", color: "blue" }],
  ["m", { name: "medium heap blocks", color: "sky" }],
  ["l", { name: "large heap blocks", color: "indigo" }],
  ["z", { name: "zones", color: "teal" }],
  ["y", { name: "young generations", color: "yellow" }],
  ["o", { name: "generation 2", color: "rust" }],
  ["b", { name: "large or pinned objects", color: "orange" }],
  ["c", { name: "code", color: "purple" }],
  ["r", { name: "Tenure's records", color: "slate" }],
  ["d", { name: "free but resident", color: "mist", isFree: true }],
  [".", { name: "free and returned", color: "page", isFree: true }],
]);
const OTHER_BLOCKS = { name: "other", color: "mint" };
const FULL = 9;

// A list of {kind, fill, address} for each region. `fill` is from 0 to 1.
function cellsOf(map) {
  return map.regions.map(({ start, kinds, fills }) => {
    const base = /^0x[0-9a-f]{1,16}$/i.test(start) ? BigInt(start) : null;
    return Array.from(kinds, (letter, i) => ({
      kind: BLOCK_KINDS.get(letter) ?? OTHER_BLOCKS,
      fill: (Number(fills[i]) || 0) / FULL,
      address: base === null ? "" : `0x${(base + BigInt(i) * BigInt(map.cell)).toString(16)}`,
    }));
  });
}

// Rows of cells. A region starts a row, or among many regions follows a gap.
function layOut(regions, columns) {
  const runs = regions.length <= 16 ? regions : [regions.flatMap((cells) => [...cells, null]).slice(0, -1)];
  return runs.flatMap((run) => Array.from({ length: Math.ceil(run.length / columns) }, (_, i) => run.slice(i * columns, (i + 1) * columns)));
}

function drawMap(width, regions, cellBytes) {
  const left = width < 600 ? 0 : 116;
  const roomy = Math.sqrt(((width - left) * 360) / sum(regions.map((cells) => cells.length)));
  const columns = 16 * Math.max(1, Math.round((width - left) / clamp(roomy, 6, 18) / 16));
  const pitch = (width - left) / columns;
  const rowHeight = Math.round(pitch);
  const rows = layOut(regions, columns);
  const plot = new Plot("Map of blocks", width, rows.length * rowHeight + 4, left);
  const columnLeft = (column) => Math.round(left + column * pitch);
  const cellBox = (row, column, share = 1) => {
    const height = Math.ceil((rowHeight - 1) * share);
    return box(columnLeft(column), (row + 1) * rowHeight - height, columnLeft(column + 1) - columnLeft(column) - 1, height);
  };

  const shapes = new Map();
  rows.forEach((cells, row) => {
    if (left && row % Math.ceil(16 / rowHeight) === 0)
      plot.add("text", { class: "address", x: 0, y: (row + 0.5) * rowHeight + 5 }, cells.find(Boolean).address);
    cells.forEach((cell, column) => {
      if (!cell) return;
      if (!shapes.has(cell.kind)) shapes.set(cell.kind, { whole: "", used: "" });
      shapes.get(cell.kind).whole += cellBox(row, column);
      if (cell.fill) shapes.get(cell.kind).used += cellBox(row, column, cell.fill);
    });
  });
  for (const [kind, { whole, used }] of shapes) {
    plot.add("path", { class: "cells", d: whole, fill: paint(kind.color), opacity: kind.isFree ? 1 : 0.25 });
    plot.add("path", { d: used, fill: paint(kind.color) });
  }

  plot.onHover((x, y) => {
    const [row, column] = [Math.floor(y / rowHeight), Math.floor((x - left) / pitch)];
    const cell = rows[row]?.[column];
    return cell && {
      title: [swatch(cell.kind.color), cell.kind.name],
      lines: [
        cell.address && ["address", cell.address],
        ["size", formatBytes(cellBytes)],
        !cell.kind.isFree && ["in use", `about ${Math.round(100 * cell.fill)}%`],
      ],
      outline: cellBox(row, column),
    };
  });
  return plot.element;
}

function summarizeMap(cells, cellBytes) {
  const use = (some) => formatPercent(sum(some.map((cell) => cell.fill)) / some.length);
  const occupied = cells.filter((cell) => !cell.kind.isFree);
  const sparse = occupied.filter((cell) => cell.fill < 0.5);
  const keys = [...BLOCK_KINDS.values(), OTHER_BLOCKS].map((kind) => {
    const own = cells.filter((cell) => cell.kind === kind);
    const figures = ` ${formatBytes(own.length * cellBytes)}${kind.isFree ? "" : `, ${use(own)} used`}`;
    return own.length > 0 && html("span", {}, swatch(kind.color), kind.name, html("span", { class: "caption" }, figures));
  });
  return [
    caption(
      `A cell is ${formatBytes(cellBytes)} of address space, filled as far as it is in use: pale cells are fragmentation.`,
      occupied.length > 0 && ` Blocks take ${formatBytes(occupied.length * cellBytes)} and are about ${use(occupied)} used;` +
        ` ${formatBytes(sparse.length * cellBytes)} is in cells under half full.`),
    html("div", { class: "legend" }, keys),
  ];
}

function showBlocks(section) {
  const maps = trace.blocks.rows;
  if (!maps.length) return section.append(emptyState("The trace has no map of blocks."));
  const slider = html("input", { type: "range", min: 0, max: maps.length - 1, value: maps.length - 1, "aria-label": "Moment of the map" });
  const moment = html("output");
  const summary = html("div");
  const picture = chart((width) => {
    const [time, , map] = maps[slider.value];
    const regions = cellsOf(map);
    moment.value = `${slider.valueAsNumber + 1} of ${maps.length}, at ${formatMoment(time)}`;
    summary.replaceChildren(...summarizeMap(regions.flat(), map.cell));
    return drawMap(width, regions, map.cell);
  });
  slider.addEventListener("input", picture.redraw);
  slider.hidden = maps.length === 1;
  section.append(html("div", { class: "controls" }, moment, slider), picture, summary);
}
