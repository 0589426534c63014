// Builds elements. A string only ever becomes a text node or an attribute's value, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const paint = (color) => `var(--${color})`;

function populate(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value !== undefined) element.setAttribute(key, value);
  }
  element.append(...children.flat().filter((child) => child));
  return element;
}

// An attribute that is a function is a listener. Children that are empty or false are left out.
const html = (tag, attributes = {}, ...children) => populate(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const caption = (...text) => html("p", { class: "caption" }, ...text);
const emptyState = (text) => html("p", { class: "empty" }, text);
const swatch = (color, shape = "") => html("span", { class: `swatch ${shape}`, style: `background: ${paint(color)}` });

// Control characters would be invisible, so they are shown as their pictures.
function visible(name) {
  return name.replace(/[\0-\x1f]/g, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
}

// A name from the program.
const named = (name, style = "") => html("span", { class: `name ${style}` }, visible(name) || "(unnamed)");

// Each part is {name, color, shape?, meaning?}. A click sets its `isHidden`, and calls `redraw`.
function legend(parts, redraw) {
  return html("div", { class: "legend" }, parts.map((part) => {
    const click = (event) => {
      part.isHidden = !part.isHidden;
      event.currentTarget.setAttribute("aria-pressed", !part.isHidden);
      redraw();
    };
    return html("button", { click, "aria-pressed": true, title: part.meaning }, swatch(part.color, part.shape), part.name);
  }));
}

// Each line is [label, value], or false.
function showTip(pointer, title, lines) {
  const tip = byId("tip");
  tip.replaceChildren(
    html("strong", {}, title),
    ...lines.filter(Boolean).map((line) => html("div", {}, line.map((cell) => html("span", {}, cell)))));
  tip.hidden = false;
  const place = (at, size, room) => Math.max(4, at + 16 + size < room ? at + 16 : at - 16 - size);
  tip.style.left = `${place(pointer.clientX, tip.offsetWidth, document.documentElement.clientWidth)}px`;
  tip.style.top = `${place(pointer.clientY, tip.offsetHeight, innerHeight)}px`;
}

function hideTip() {
  byId("tip").hidden = true;
  for (const cursor of document.querySelectorAll(".cursor")) cursor.removeAttribute("d");
}

// A column is {title, show(row)} for text, or {title, value(row), format} for numbers, by which a
// click sorts. The one that sorts has bars. One that `isOptional` is left out of a narrow window.
function table(columns, rows, sorting) {
  const frame = html("div", { class: "scroll" });
  const style = (column) => `${column.value ? "number" : ""} ${column.isOptional ? "wide" : ""}`;

  function sortBy(key) {
    const sorted = [...rows].sort((a, b) => key.value(b) - key.value(a));
    const bar = (row) => html("div", { class: "bar", style: `width: ${(100 * key.value(row)) / (key.value(sorted[0]) || 1)}%` });
    const heading = (column) => html("th", { class: style(column), "aria-sort": column === key ? "descending" : undefined },
      column.value ? html("button", { click: () => sortBy(column) }, column.title) : column.title);
    const cell = (row, column) => html("td", { class: style(column) },
      column.value ? column.format(column.value(row)) : column.show(row), column === key && bar(row));
    frame.replaceChildren(html("table", {},
      html("thead", {}, html("tr", {}, columns.map(heading))),
      html("tbody", {}, sorted.map((row) => html("tr", {}, columns.map((column) => cell(row, column)))))));
  }

  sortBy(columns.find((column) => column.title === sorting));
  return frame;
}
