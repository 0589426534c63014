// Dense elements: bounds, holes, growth, and what prototypes have at an index.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const failure = f => { try { return f(); } catch (error) { return error.name; } };

const get = (a, i) => a[i];
times(30, i => get([1, 2, 3], i % 3));
print(times(20, () => [get([1, , 3], 1), get([1], 1), get([1], -1), get([1, 2], 1.5), get([1, 2], -0)].join()));
// expect: ,,,,1
Array.prototype[1] = 'inherited';
print(get([1, , 3], 1), get([1], 1));
// expect: inherited inherited
delete Array.prototype[1];

function put(a, i, value) { 'use strict'; a[i] = value; return a; }
print(times(30, () => times(40, (a => i => put(a, i, i))([])).length));
// expect: 40
print(put([], -1, 0).length, put([], -2, 0).length, put([], 1e6, 0).length, put({}, 0, 0).length);
// expect: 0 0 1000001 undefined
print(failure(() => put(Object.freeze([1]), 0, 2)), failure(() => put(Object.seal([1]), 1, 2)));
// expect: TypeError TypeError
print(failure(() => put(Object.defineProperty([], 'length', {writable: false}), 0, 2)));
// expect: TypeError
print(times(20, () => failure(() => put('abc', 0, 'x'))));
// expect: TypeError

// Compiled code itself gives a prototype an element.
const parent = {}, child = Object.create(parent), append = (a, i) => { a[i] = 'new'; }, peek = a => a[0];
times(30, () => { append({}, 0); peek(child); });
append(parent, 0);
print(peek(child));
// expect: new

function sumWhileGrowing(a, b) { let sum = 0; for (let i = 0; i < 40; i++) { b.push(i); b[0] = i; sum += a[0] + a.length; } return sum; }
times(10, () => sumWhileGrowing([0], [0]));
const both = [0];
print(sumWhileGrowing(both, both));
// expect: 1640

function drain(a) { let text = ''; while (a.length) text += a.pop(); return text + a.pop(); }
times(30, () => drain([1, 2, 3]));
print(drain([1, , 3]), drain(Array(200).fill('')));
// expect: 3undefined1undefined undefined

function rotate(queue) { let sum = 0; for (let i = 0; i < 200; i++) { sum += queue[0] * i; queue.push(queue.shift()); } return sum; }
print(times(5, () => rotate(Array.from({length: 70}, (_, i) => i))));
// expect: 710850

function walk(a, change) { let text = ''; for (const item of a) { text += item; change(a); } return text; }
times(30, () => walk([1, 2, 3], Object));
print(walk([1, 2, 3], a => a.pop()), walk([1, , 3], Object), walk(new Set('ab'), Object));
// expect: 12 1undefined3 ab

function unpack(a) { const [x, , y = 'default'] = a; return x + y; }
print(times(30, () => unpack([1])), times(30, () => unpack(new Set([1]))));
// expect: 1default 1default

const unit = (s, i) => s[i] + s.charCodeAt(i);
times(30, i => unit('abc', i % 3));
print(unit('a'.repeat(40) + 'b'.repeat(40), 50), unit('\u0101bcd'.repeat(20).slice(5), 0), unit('a', 1));
// expect: b98 b98 NaN
