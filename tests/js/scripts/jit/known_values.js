// What the compiler knows of a value lets it skip work, and changes no result.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const attempt = f => { try { return f(); } catch (error) { return error.name; } };

// One place in an object serves several shapes, and the caller's object has one of them, or none.
const first = o => o.a;
times(30, () => [{a: 1, b: 0}, {a: 2, c: 0}, {a: 3, d: 0}].map(first));
const known = x => first({a: x, c: 0}) + first({a: x, d: 0}), unknown = x => first({e: 0, a: x});
print(times(30, known), times(30, unknown));
// expect: 58 29

const key = 'length', lengthOf = x => x.length, byKey = x => x[key], unpacked = ({length}) => length;
for (const read of [lengthOf, byKey, unpacked]) times(30, () => read({length: 1}) + read([1, 2]));
print([lengthOf, byKey, unpacked].map(read => times(30, () => read([1, 2, 3]) + read({length: 4}) + read(new Array(2 ** 31)))).join());
// expect: 2147483655,2147483655,2147483655

const withBits = x => { const flags = 6; return (flags & x ? 1 : 0) + (flags & 1 ? 2 : 0); };
print(times(30, () => withBits(2) + withBits(1)));
// expect: 1
const whole = (x, y) => (x & y) + 1 >> 0 | 0 ^ 0, shifted = x => (x >> 1) << 0 >> 0 >> 0;
print(times(30, () => [whole(2 ** 31 - 1, -1), shifted(-7.5)].join()));
// expect: -2147483648,-4

function unset(x) { var never; return x ? never : typeof never; }
print(times(30, () => unset(0) + unset(1)));
// expect: undefinedundefined

function exhausted(array) { const [a, b, c] = array; const [] = array; return `${a}${b}${c}`; }
print(times(30, () => exhausted([1]) + exhausted([1, 2, 3, 4])));
// expect: 1undefinedundefined123

// `this` is captured before it is bound, and a second call of super must find it bound.
class Base { constructor() { this.made = 1; } }
class Twice extends Base {
  constructor(again) { const start = () => super(); start(); if (again) start(); }
}
class Direct extends Base {
  constructor(again) { const self = () => this; super(); if (again) super(); self().made++; }
}
print(times(30, () => [Twice, Direct].map(C => new C(false).made + attempt(() => new C(true))).join()));
// expect: 1ReferenceError,2ReferenceError

const globalOf = Function('return (0, eval)("() => this")')();
var count = 0;
for (let i = 0; i < 200; i++) count += this === globalThis && globalOf() === this;
print(count);
// expect: 200
