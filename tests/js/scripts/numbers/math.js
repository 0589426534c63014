const signed = (...numbers) => numbers.map((x) => (Object.is(x, -0) ? "-0" : x)).join(" ");
print(signed(...[0.49999999999999994, 0.5, -0.5, -2.5, 2 ** 52 + 1, -0, NaN].map(Math.round)));
// expect: 0 1 -0 -2 4503599627370497 -0 NaN
print(signed(Math.floor(-0), Math.floor(-0.5), Math.floor(2147483648.5), Math.floor("1.5")));
// expect: -0 -1 2147483648 1
print(signed(Math.ceil(-0.5), Math.trunc(-0.5), Math.sign(-0), Math.abs(-2147483648)));
// expect: -0 -0 -0 2147483648
print(signed(Math.max(), Math.min(), Math.max(-0, 0), Math.max(0, -0), Math.min(0, -0)));
// expect: -Infinity Infinity 0 0 -0
print(signed(Math.max(1, NaN, 2), Math.min(NaN, 1), Math.max(-1, -2), Math.min(1.5, "1", 3)));
// expect: NaN NaN -1 1
print(Math.hypot(), Math.hypot(3e200, 4e200) / 1e200, Math.hypot(NaN, -Infinity), Math.cbrt(-3375));
// expect: 0 5 Infinity -15
print(Math.imul(0x7fffffff, 0x7fffffff), Math.clz32(0), Math.clz32(-1), Math.fround(1e39));
// expect: 1 32 0 Infinity
print(Math.pow(1, Infinity), Math.pow(NaN, 0), Math.sqrt(-1), Math.log10(1000), Math.log2(8));
// expect: NaN 1 NaN 3 3

let conversions = 0;
Math.max(NaN, { valueOf: () => conversions++ });
Math.hypot(Infinity, { valueOf: () => conversions++ });
print(conversions); // expect: 2

const samples = Array.from({ length: 100 }, Math.random);
print(samples.every((x) => x >= 0 && x < 1), new Set(samples).size); // expect: true 100
