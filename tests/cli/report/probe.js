// Added to a page by test_page.py, to use it as a reader would.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);
const rows = (selector) => all(`${selector} tbody tr`).map((row) => [...row.cells].map((cell) => cell.textContent));

// Sends the event to a chart, at shares of the width and height of `selector`. Returns the tip.
function point(type, selector, across = 0.5, down = 0.5) {
  const target = document.querySelector(selector);
  const { left, top, width, height } = target.getBoundingClientRect();
  const place = { clientX: left + across * width, clientY: top + down * height };
  target.closest("svg").dispatchEvent(new PointerEvent(type, { pointerId: 1, ...place }));
  return document.querySelector("#tip").hidden ? null : texts("#tip strong, #tip div > span");
}

function answer(result) {
  for (const picture of all("svg")) {
    for (let step = 0; step <= 20; step++) point("pointermove", `#${picture.closest("section").id} svg`, step / 20, (step % 7) / 7);
  }
  if (/NaN|Infinity|undefined|\[object/.test(document.querySelector("main").innerHTML)) console.error("a value is missing");
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) console.error("the page is too wide");
  document.body.dataset.answer = encodeURIComponent(JSON.stringify(result));
}
