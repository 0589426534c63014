// The int32 paths give way to doubles at every edge.
const show = v => (Object.is(v, -0) ? "-0" : String(v));
const max = 2147483647, min = -2147483648;
const apply = (f, ...pairs) => print(pairs.map(([a, b]) => show(f(a, b))).join(" "));
apply((a, b) => a + b, [max, 1], [min, -1], [0.5, 0.5], ["1", 2]);
apply((a, b) => a - b, [min, 1], [0, 0], [-0, 0]);
apply((a, b) => a * b, [0, -1], [-1, 0], [65536, 65536], [0, 0]);
apply((a, b) => a / b, [0, -1], [min, -1], [6, 3], [1, 0], [0, 0]);
apply((a, b) => a % b, [-4, 2], [min, -1], [5, 0], [-5, 3], [2 ** 53, 7], [5.5, 2]);
apply((a, b) => a >>> b, [-1, 0], [-1, 33], [2 ** 32 + 5, 0]);
apply((a, b) => a | b, [2 ** 63, 1], [-(2 ** 64) - 2 ** 12, 0], [NaN, 2], [Infinity, 0]);
apply(a => -a, [0], [min], [1.5]);
apply(a => ++a, [max], ["1"]);
apply((a, b) => a === b, [NaN, NaN], [0, -0], [1, 0.5 + 0.5], [1, "1"]);
apply(a => { switch (a) { case 0: return "zero"; case 1: return "one"; case 2: case 3: case 4: case 5: return "more"; } },
      [-0], [0.5 + 0.5], ["1"], [1.5]);

// expect: 2147483648 -2147483649 1 12
// expect: -2147483649 0 -0
// expect: -0 -0 4294967296 0
// expect: -0 2147483648 2 Infinity NaN
// expect: -0 -0 NaN -2 4 1.5
// expect: 4294967295 2147483647 5
// expect: 1 -4096 2 0
// expect: -0 2147483648 -1.5
// expect: 2147483648 2
// expect: false true true false
// expect: zero one undefined undefined
