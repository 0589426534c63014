// Comparisons that are compiled for the types seen so far, or answered while compiling.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const table = (f, values) => values.map(a => values.map(b => +f(a, b)).join('')).join(' ');

const object = {valueOf: () => 0}, absent = [null, undefined, object, {}];
const loose = (a, b) => a == b, differs = (a, b) => a != b;
times(30, () => [loose(null, undefined), differs(undefined, null)]);
print(times(10, () => table(loose, absent)));
// expect: 1100 1100 0010 0001
print(times(10, () => table(differs, absent)));
// expect: 0011 0011 1101 1110
print(table(loose, [null, undefined, false, true, 0, '', object]));
// expect: 1100000 1100000 0010111 0001000 0010111 0010111 0010111

const isRare = x => (typeof x === 'symbol') + 2 * (typeof x === 'bigint');
print(times(30, () => [Symbol(), 1n, 1, 's', null, isRare].map(isRare).join()));
// expect: 1,2,0,0,0,0

// Once these are inlined, both sides are constants or have no tag.
const same = (a, b) => a === b, is = (a, b) => Object.is(a, b), hasBits = (a, b) => a & b ? 'y' : 'n';
const isOneOf = x => x === 1 || x === 5 || x === 9 || x === 200;
times(30, i => [same('a', i), same(object, null), is('a', i), hasBits(i, 1), isOneOf(i)]);
const untagged = (i, x) => [same(i | 0, i + 1 | 0), same(i | 0, i & -1), same(x * 0.5, x / 2), same(x * 0, x * -0), is(x * 0, x * -0), is(x * 0.5, x / 2)];
print(times(30, () => untagged(3, 1.5).join()));
// expect: false,true,true,true,false,true
print(untagged(3, NaN).join());
// expect: false,true,false,false,true,true
print(times(30, () => hasBits(6, 1) + hasBits(6, 2) + hasBits(256, 256) + hasBits(-1, 1 << 31)));
// expect: nyyy
print(times(30, () => [isOneOf(1), isOneOf(2), isOneOf(200), isOneOf(-1)].join()));
// expect: true,false,true,false

function pick(x) {
  switch (x) { case 0: return 'a'; case 1: return 'b'; case 2: return 'c'; case 3: return 'd'; case 5: return 'e'; default: return '-'; }
}
times(30, i => pick(i % 7));
print(times(30, () => pick(0) + pick(4) + pick(5) + pick(-1) + pick('1') + pick(2.5)));
// expect: a-e---

// The test must see the field as it was before the store.
function wasSet(o) { const old = o.flag; o.flag = 0; return old === 1 ? 'was' : 'not'; }
function wasZero(a) { const old = a.length; a.push(1); return old === 0 ? 'was' : 'not'; }
print(times(30, () => wasSet({flag: 1}) + wasSet({flag: 2}) + wasZero([]) + wasZero([1])));
// expect: wasnotwasnot
