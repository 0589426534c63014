// Keys that differ only in a few high or low bits are all told apart, in maps and sparse objects.
// stress: 200
const families = [(i) => i << 20, (i) => i * 2 ** 40, (i) => i + 0.5, (i) => BigInt(i) << 100n];
for (const key of families) {
  const map = new Map(), object = {};
  for (let i = 0; i < 1000; i++) map.set(key(i), i), object[key(i)] = i;
  for (let i = 0; i < 1000; i += 2) map.delete(key(i)), delete object[key(i)];
  let right = 0;
  for (let i = 0; i < 1000; i++)
    right += [map.get(key(i)), object[key(i)]].every((found) => found === (i % 2 ? i : undefined));
  print(right);
}
// expect: 1000
// expect: 1000
// expect: 1000
// expect: 1000
