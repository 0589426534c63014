// The Unicode Character Database, in the shapes that the tables are made from.

// The code points at which membership changes, in rising order. The first is a member.
export async function boundaries(folder) {
  const { default: ranges } = await import(`ucd/${folder}/ranges.mjs`);
  return ranges.flatMap(({ begin, end }) => [begin, end]);
}

// A map from a code point to another, or to a list of them. Later folders override earlier ones.
export async function mapping(...folders) {
  const modules = await Promise.all(folders.map((name) => import(`ucd/${name}/code-points.mjs`)));
  return new Map(modules.flatMap((module) => [...module.default]));
}

// The members of a property of strings, each as its code points.
export async function sequences(property) {
  const { default: strings } = await import(`ucd/Sequence_Property/${property}/index.mjs`);
  return strings.map((text) => [...text].map((character) => character.codePointAt(0)));
}
