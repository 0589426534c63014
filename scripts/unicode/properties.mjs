// The sets behind \p{...}. js/text/unicode_properties.c describes the format.
import propertyNames from 'unicode-canonical-property-names-ecmascript';
import propertyAliases from 'unicode-property-aliases-ecmascript';
import valueAliases from 'unicode-property-value-aliases-ecmascript';

import { boundaries } from './database.mjs';
import { array, encodeNumber, string } from './source.mjs';

// Each name with its aliases. The database's name for a folder comes first.
function spellings(names, aliases) {
  return [...new Set(names)].sort().map((name) => {
    const others = [...aliases].filter(([, target]) => target === name).map(([alias]) => alias);
    return [...new Set([name, ...others])];
  });
}

function valuesOf(property) {
  const aliases = valueAliases.get(property);
  // No character has this script, so ECMAScript does not know it.
  return spellings([...aliases.values()].filter((name) => name !== 'Katakana_Or_Hiragana'), aliases);
}

export async function propertyTables() {
  let runs = '';
  async function offsetOf(folder) {
    const edges = await boundaries(folder);
    const text = `${edges.map((edge, i) => encodeNumber(edge - (edges[i - 1] ?? 0))).join('')}.`;
    if (!runs.includes(text))
      runs += text;
    return String(runs.indexOf(text));
  }
  async function offsets(name, folder, values) {
    const items = [];
    for (const [value] of values)
      items.push(await offsetOf(`${folder}/${value}`));
    return array('uint16_t', name, items);
  }
  const names = (name, values) => string(name, values.map((all) => `${all.join(' ')},`).join(''));

  const binary = spellings([...propertyNames].filter((name) => !valueAliases.has(name)),
                           propertyAliases);
  const categories = valuesOf('General_Category');
  const scripts = valuesOf('Script');
  const directory = [
    names('binary_names', binary),
    await offsets('binary_offsets', 'Binary_Property', binary),
    names('category_names', categories),
    await offsets('category_offsets', 'General_Category', categories),
    names('script_names', scripts),
    await offsets('script_offsets', 'Script', scripts),
    await offsets('script_extension_offsets', 'Script_Extensions', scripts),
  ];
  return [...directory, string('property_runs', runs)];
}
