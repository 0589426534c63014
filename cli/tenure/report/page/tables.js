// The top types and allocation sites.
"use strict";

function showTypes(section) {
  const heaps = trace.types.filter((heap) => heap.types.length).sort((a, b) => b.bytes - a.bytes);
  if (!heaps.length) return section.append(emptyState("The trace has no types. They are counted among objects that survive a collection."));
  const content = html("div");
  const show = ({ heap, time, types }) => content.replaceChildren(
    caption("Survivors of a collection in ", named(heap), ` at ${formatMoment(time)}; estimated in a large heap.`),
    table([
      { title: "Type", show: (type) => named(type.name, "code") },
      { title: "Objects", value: (type) => type.count, format: formatCount },
      { title: "Average", value: (type) => (type.count ? type.bytes / type.count : 0), format: formatBytes, isOptional: true },
      { title: "Size", value: (type) => type.bytes, format: formatBytes },
    ], types, "Size"));
  if (heaps.length > 1) {
    const options = heaps.map(({ heap, bytes }) => html("option", {}, `${visible(heap)} (${formatBytes(bytes)})`));
    section.append(html("div", { class: "controls" },
      html("select", { "aria-label": "Heap", change: (event) => show(heaps[event.target.selectedIndex]) }, options),
      trace.hasMoreHeaps && caption("Smaller heaps are left out.")));
  }
  section.append(content);
  show(heaps[0]);
}

function stackOf({ stack: [leaf = "(no stack)", ...callers] }) {
  if (!callers.length) return named(leaf, "code");
  return html("details", {}, html("summary", {}, named(leaf)), html("ol", {}, callers.map((frame) => html("li", {}, named(frame)))));
}

function showSites(section) {
  if (!trace.sites?.sites.length) return section.append(emptyState("The trace has no sampled allocation sites."));
  const { time, sites } = trace.sites;
  section.append(
    caption(`Estimated from samples, at ${formatMoment(time)}. Open a site for its callers.`),
    table([
      { title: "Site", show: stackOf },
      { title: "From", show: (site) => html("span", { class: "number" }, visible(site.allocator)) },
      { title: "Allocated", value: (site) => site.allocated, format: formatBytes },
      { title: "In use", value: (site) => site.inUse, format: formatBytes },
    ], sites, sites.some((site) => site.inUse) ? "In use" : "Allocated"));
}
