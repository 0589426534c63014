// Fills in the page.
"use strict";

function showHeading() {
  if (trace.process) document.title = `${visible(trace.process)}: Tenure report`;
  byId("process").append(named(trace.process ?? ""));
  const facts = [trace.pid && `process ${trace.pid}`, formatDuration(trace.end - trace.start), counted(trace.eventCount, "event")];
  byId("facts").append(facts.filter(Boolean).join(" · "));
  byId("notes").append(...trace.notes.map((note) => html("p", { class: "note" }, note)));
}

function showFigures() {
  const figure = (title, value, remark) => byId("figures").append(
    html("div", {}, html("dt", {}, title), html("dd", { class: "value" }, value), html("dd", { class: "caption" }, remark)));
  for (const [title, { rows }] of [["Peak RSS", trace.resident], ["Peak in Tenure", trace.memory]]) {
    const peak = greatest(rows, rowTotal);
    if (peak) figure(title, formatBytes(rowTotal(peak)), `at ${formatMoment(peak[0])}`);
  }
  const { count, total, median, p99, worst } = trace.pauses;
  figure("Pauses", formatCount(count), count > 0 && `${formatDuration(total)} in all`);
  if (!count) return;
  const [kind, [time, duration]] = worst[0];
  figure("Median pause", formatDuration(median), `mean ${formatDuration(total / count)}`);
  figure("p99 pause", formatDuration(p99), "covers 99% of them");
  figure("Worst pause", formatDuration(duration), `${PAUSE_KINDS[kind].name.split(" ")[0]}, at ${formatMoment(time)}`);
}

showHeading();
showFigures();
showMemory(byId("memory"));
showGenerations(byId("generations"));
showTimeline(byId("timeline"));
showHistogram(byId("histogram"));
showWorst(byId("worst"));
showBlocks(byId("blocks"));
showTypes(byId("types"));
showSites(byId("sites"));

if (document.querySelector("#zoom ~ * .chart")) zoomTo(wholeTrace);
else redrawCharts();
addEventListener("resize", redrawCharts);
addEventListener("scroll", hideTip);
