// The case mappings. js/text/unicode_case.c describes the format.
import assert from 'node:assert';

import { mapping } from './database.mjs';
import { array, hex } from './source.mjs';

const MAX_EQUIVALENTS = 3;

const sortedKeys = (map) => [...map.keys()].sort((a, b) => a - b);

function runs(name, map) {
  const distance = (code) => ((map.get(code) ?? code) - code) & 0xffff;
  const items = [];
  let end = 0;
  for (const first of sortedKeys(map)) {
    assert.equal(map.get(first) >> 16, first >> 16);
    if (first < end)
      continue;
    const pair = [distance(first), distance(first + 1)];
    for (end = first + 2; distance(end) === pair[(end - first) % 2];)
      end++;
    items.push(`{${hex(first)}, ${end - first}, {${pair.map(hex).join(', ')}}}`);
  }
  return array('case_run', name, items);
}

// Maps each code point to the next of those with the same canonical form, round in a circle.
function circles(canonical) {
  const classes = new Map();
  for (const [code, form] of canonical)
    classes.set(form, new Set(classes.get(form)).add(code).add(form));
  const next = new Map();
  for (const members of classes.values()) {
    assert(members.size <= MAX_EQUIVALENTS + 1);
    sortedKeys(members).forEach((code, i, all) => {
      assert(!next.has(code));
      next.set(code, all[(i + 1) % all.length]);
    });
  }
  return next;
}

async function expansionsOf(folder) {
  return new Map([...await mapping(folder)].filter(([, codes]) => codes.length > 1));
}

function expansions(name, map) {
  const items = sortedKeys(map).map((code) => `{${hex(code)}, {${map.get(code).map(hex).join(', ')}}}`);
  return array('case_expansion', name, items);
}

export async function caseTables() {
  const upper = await mapping('Simple_Case_Mapping/Uppercase');
  const fold = await mapping('Case_Folding/C', 'Case_Folding/S');
  const upperExpansions = await expansionsOf('Special_Casing/Uppercase');
  const canonical = [...upper].filter(([code, form]) =>
    code <= 0xffff && !upperExpansions.has(code) && (code < 0x80 || form >= 0x80));
  return [
    runs('lower_runs', await mapping('Simple_Case_Mapping/Lowercase')),
    runs('upper_runs', upper),
    runs('fold_runs', fold),
    runs('fold_circle_runs', circles(fold)),
    runs('canonical_circle_runs', circles(canonical)),
    expansions('lower_expansions', await expansionsOf('Special_Casing/Lowercase')),
    expansions('upper_expansions', upperExpansions),
  ];
}
