// Numbers as text, and round numbers for axes. Times are nanoseconds, and sizes are bytes.
"use strict";

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"].map((name, i) => [1024 ** i, name]);
const TIME_UNITS = ["ns", "µs", "ms", "s"].map((name, i) => [1000 ** i, name]);

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const greatest = (items, measure) => items.reduce((a, b) => (measure(b) > measure(a) ? b : a), items[0]);
const unitFor = (units, value) => units.findLast(([size]) => size <= value) ?? units[0];

const formatCount = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const threeDigits = (value) => formatCount(value < 100 ? +value.toPrecision(3) : Math.round(value));
const formatPercent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

function formatIn(units, value) {
  const [size, name] = unitFor(units, value);
  return `${threeDigits(value / size)} ${name}`;
}

const formatBytes = (bytes) => formatIn(BYTE_UNITS, bytes);
const formatDuration = (time) => formatIn(TIME_UNITS, time);
const formatMoment = (time) => (time < 1e9 ? `${(time / 1e6).toFixed(2)} ms` : `${(time / 1e9).toFixed(3)} s`);

// The least of 1, 2, 5, 10, 20... that is at least `rough`.
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
}

// A tick is [value, label].
function timeTicks(from, to, count) {
  const step = roundStep(Math.max((to - from) / count, 1));
  const [size, name] = unitFor(TIME_UNITS, to);
  const decimals = Math.max(0, Math.ceil(Math.log10(size / step)));
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step)
    .map((time) => [time, `${(time / size).toFixed(decimals)} ${name}`]);
}

// From 0 to the first that is at least `peak`.
function ticksFromZero(peak, step, format) {
  return Array.from({ length: Math.ceil(peak / step) + 1 }, (_, i) => [i * step, format(i * step)]);
}

function byteTicks(peak) {
  const top = Math.max(peak, 1024);
  const [size, name] = unitFor(BYTE_UNITS, top);
  return ticksFromZero(top, roundStep(top / size / 5) * size, (bytes) => `${threeDigits(bytes / size)} ${name}`);
}

function countTicks(peak) {
  return ticksFromZero(peak, roundStep(Math.max(peak / 5, 1)), formatCount);
}

// Powers of ten, from below `shortest` to above `longest`.
function durationTicks(shortest, longest) {
  const low = Math.ceil(Math.log10(Math.max(shortest, 10))) - 1;
  const high = Math.max(Math.floor(Math.log10(longest)), low) + 1;
  return Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i))
    .map((time) => [time, formatDuration(time)]);
}
