// Code that has seen only small ints meets the edges of each operator.
const show = x => Object.is(x, -0) ? '-0' : String(x);
function after(f, ...edges) {
  for (let i = 1; i < 30; i++) f(i * 6, 3);
  let first;
  for (let round = 0; round < 12; round++) {
    const results = edges.map(pair => show(f(...pair))).join(' ');
    if (results !== (first ??= results)) return `${first}, and then ${results}`;
  }
  return first;
}
const MAX = 2 ** 31 - 1, MIN = -(2 ** 31);

print(after((a, b) => a + b, [MAX, 1], [MIN, -1], [0.5, 1], [-0, -0], [null, true], ['a', 1]));
// expect: 2147483648 -2147483649 1.5 -0 1 a1
print(after((a, b) => a - b, [MIN, 1], [0, MIN], [-0, 0], [undefined, 1], [3n, 1n]));
// expect: -2147483649 2147483648 -0 NaN 2
print(after((a, b) => a * b, [0, -1], [-1, 0], [65536, 65536], [MIN, -1], [Infinity, 0]));
// expect: -0 -0 4294967296 2147483648 NaN
print(after((a, b) => a / b, [0, -1], [1, 0], [1, 2], [MIN, -1], [0, 0]));
// expect: -0 Infinity 0.5 2147483648 NaN
print(after((a, b) => a % b, [-6, 3], [-7, 3], [7, -3], [1, 0], [MIN, -1], [5.5, 2]));
// expect: -0 -1 1 NaN -0 1.5
print(after(a => a % 8, [-8], [-9], [MIN], [2 ** 32 + 1]));
// expect: -0 -1 -0 1
print(after((a, b) => a ** b, [2, 31], [2, -1], [1, Infinity], [-0, 3]));
// expect: 2147483648 0.5 NaN -0
print(after(a => -a, [0], [MIN], [-0], ['1']));
// expect: -0 2147483648 0 -1
print(after(a => ++a, [MAX], [-1], ['1'], [1n]));
// expect: 2147483648 0 2 2
print(after(a => a--, [MIN], [true], [-0], ['1']));
// expect: -2147483648 1 -0 1
print(after((a, b) => a >>> b, [-1, 0], [-1, 32], [-1, 33], [2 ** 32 + 5, 0]));
// expect: 4294967295 4294967295 2147483647 5
print(after((a, b) => a << b, [1, 31], [1, 32], [1, -1], [1.9, 1.9]));
// expect: -2147483648 1 -2147483648 2
print(after(a => a | 0, [2 ** 31], [-1.5], [NaN], [1e21], [2 ** 63], [2 ** 53 + 2], [-Infinity]));
// expect: -2147483648 -1 0 -559939584 0 2 0
print(after((a, b) => (a + b + a) | 0, [MAX, MAX], [0.5, 0.5], [2 ** 53, 1]));
// expect: 2147483645 1 0
print(after((a, b) => a <= b, [NaN, NaN], [0, -0], [null, 0], [undefined, 0], ['10', '9']));
// expect: false true true false true
print(after((a, b) => !(a > b), [NaN, 1], [1.5, 1], [2n, 1]));
// expect: true false false
print(after((a, b) => a === b, [NaN, NaN], [0, -0], [1.5 + 0.5, 2], [1, '1'], [1n, 1n]));
// expect: false true true false true
print(after((a, b) => a == b, [null, undefined], [null, 0], [1, true], ['1', 1], [[2], 2]));
// expect: true false true true true
print(after(a => a ? 1 : 0, [-0], [NaN], [0.1], [''], [0n], [Symbol()]));
// expect: 0 0 1 0 0 1
print(after(a => Math.round(a), [-0.5], [0.49999999999999994], [2.5], [-2.5], [2 ** 52 + 1]));
// expect: -0 0 3 -2 4503599627370497
print(after(a => Math.floor(a), [-0], [-0.5], [2 ** 31 + 0.5], [NaN]));
// expect: -0 -1 2147483648 NaN
print(after(a => Math.abs(a), [MIN], [-0], ['-1']));
// expect: 2147483648 0 1
print(after((a, b) => Math.min(a, b), [0, -0], [-0, 0], [NaN, 1], [1, NaN]));
// expect: -0 -0 NaN NaN
print(after((a, b) => Math.max(a, b), [0, -0], [-0, 0], [1.5, 1]));
// expect: 0 0 1.5
print(after(a => { switch (a) { case 0: return 'a'; case 1: return 'b'; case 2: return 'c'; case 3: return 'd'; case 6: return 'e'; } }, [-0], [1.5], ['1'], [MIN], [1.5 + 0.5]));
// expect: a undefined undefined undefined c
