// Text that matches the start of a needle everywhere is searched by hashing, in both widths.
// stress: 0
const needle = 'a'.repeat(200) + 'b', run = 'a'.repeat(5000);
const wide = text => ('\u0100' + text).slice(1);
for (const [haystack, sought] of [[`${run}b\u0100${run}b`, needle], [`${run}b.${run}b`, wide(needle)], [`${run}\u0100.${run}\u0100`, needle.replace('b', '\u0100')]])
  print(haystack.indexOf(sought), haystack.indexOf(sought, 4801), haystack.lastIndexOf(sought), haystack.lastIndexOf(sought, 9801), haystack.split(sought).length);
// expect: 4800 9802 9802 4800 3
// expect: 4800 9802 9802 4800 3
// expect: 4800 9802 9802 4800 3
print(`${run}\u0162`.indexOf(needle), `b${run}\u0100`.lastIndexOf('a'.repeat(200) + 'c'), run.lastIndexOf('b'));
// expect: -1 -1 -1

// The compiler hashes only the ends of a huge literal, and must still tell these apart.
const end = 'x'.repeat(300000), [one, two, again] = eval(`['${end}1${end}', '${end}2${end}', '${end}1${end}']`);
print(one === two, one === again, two[300000]);
// expect: false true 2
