// The properties of strings. js/text/unicode_properties.c describes the format.
import assert from 'node:assert';

import { sequences } from './database.mjs';
import { array, encodeNumber, hex, string } from './source.mjs';

// RGI_Emoji is their union.
const PROPERTIES = [
  'Basic_Emoji', 'Emoji_Keycap_Sequence', 'RGI_Emoji_Flag_Sequence', 'RGI_Emoji_Modifier_Sequence',
  'RGI_Emoji_Tag_Sequence', 'RGI_Emoji_ZWJ_Sequence',
];

// A range is one number: its first code point, above the count of those that follow.
const SPAN_BITS = 11;
const firstOf = (range) => range >>> SPAN_BITS;
const sizeOf = (range) => range % (1 << SPAN_BITS) + 1;

// Joins the products that differ only at `place`, where their ranges touch.
function joinAt(products, place) {
  const joined = [];
  const latest = new Map();
  for (const product of products.toSorted((a, b) => (a[place] ?? 0) - (b[place] ?? 0))) {
    const others = String(product.map((range, i) => (i === place ? '' : range)));
    const before = latest.get(others);
    if (before && firstOf(before[place]) + sizeOf(before[place]) === firstOf(product[place]))
      before[place] += sizeOf(product[place]);
    else
      joined.push(latest.set(others, [...product]).get(others));
  }
  return joined;
}

export async function sequenceTables() {
  const members = await Promise.all(PROPERTIES.map(sequences));
  assert.deepEqual(members.flat().map(String).sort(), (await sequences('RGI_Emoji')).map(String).sort());
  const longest = Math.max(...members.flat().map((codes) => codes.length));
  const places = [...Array(longest).keys()];
  const properties = members.map((all) =>
    places.reduceRight(joinAt, all.map((codes) => codes.map((code) => code * 2 ** SPAN_BITS))));

  // The commonest ranges get the shortest numbers.
  const uses = new Map();
  for (const range of properties.flat(2))
    uses.set(range, (uses.get(range) ?? 0) + 1);
  const ranges = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a) || a - b);

  let text = '';
  const offsets = [];
  for (const products of properties) {
    offsets.push(String(text.length));
    const numbers = products.flatMap((each) => [each.length, ...each.map((range) => ranges.indexOf(range))]);
    text += `${numbers.map(encodeNumber).join('')}.`;
  }
  return [
    `enum { MAX_SEQUENCE_LENGTH = ${longest}, RANGE_SPAN_BITS = ${SPAN_BITS} };\n`,
    string('sequence_names', PROPERTIES.map((name) => `${name},`).join('')),
    array('uint16_t', 'sequence_offsets', offsets),
    array('uint32_t', 'sequence_ranges', ranges.map(hex)),
    string('sequence_products', text),
  ];
}
