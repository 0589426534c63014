// A value is found whichever way it is held: as an int or a double, a rope or a flat string.
const half = 0.5, long = "a".repeat(40);
const values = [half + half, -0, NaN, , long + "b", 10n ** 20n, null, 1];
print(values.indexOf(1), values.lastIndexOf(half * 2), values.indexOf(0), values.includes(-0));
print(values.indexOf(NaN), values.includes(NaN), values.indexOf(undefined), values.includes(undefined));
print(values.indexOf("a" + long.slice(1) + "b"), values.indexOf(100n ** 10n), values.indexOf("1"));
print(values.indexOf(1, 1), values.indexOf(1, -1), values.indexOf(1, Infinity), values.indexOf(1, -99));
print(values.lastIndexOf(1, -2), values.lastIndexOf(1, undefined), values.lastIndexOf(1, -99));
print(values.findLast((x) => typeof x === "bigint") > 0, values.findLastIndex((x) => x === undefined));

const big = Array(140000).fill(0);
big[70000] = 5;
print(big.indexOf(5), big.lastIndexOf(5), big.indexOf(5, 70001), big.lastIndexOf(5, 69999));
big.copyWithin(1, 0);
print(big.indexOf(5), big.lastIndexOf(5), big.slice(2).indexOf(5));

// expect: 0 7 1 true
// expect: -1 true -1 true
// expect: 4 5 -1
// expect: 7 7 -1 0
// expect: 0 0 -1
// expect: true 3
// expect: 70000 70000 -1 -1
// expect: 70001 70001 69999
