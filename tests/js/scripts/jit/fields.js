// Reads and writes of named properties, as shapes multiply and change.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const failure = f => { try { return f(); } catch (error) { return error.name; } };

const getX = o => o.x;
const kinds = [{x: 1}, {a: 0, x: 2}, Object.create({x: 3}), {get x() { return 4; }}, {}, 'text', 5,
               new Proxy({}, {get: () => 6}), Object.assign([], {x: 7}), Object.assign(() => 0, {x: 8})];
print(kinds.map(o => times(20, () => getX(o))).join());
// expect: 1,2,3,4,,,,6,7,8
print(failure(() => getX(null)));
// expect: TypeError

function setX(o, value) { 'use strict'; o.x = value; return o.x; }
times(30, i => setX({x: 0}, i) + setX({}, i));
print(failure(() => setX(Object.freeze({x: 0}), 1)), failure(() => setX(Object.preventExtensions({}), 1)));
// expect: TypeError TypeError
print(setX({set x(v) { this.y = v; }, get x() { return this.y * 2; }}, 4));
// expect: 8

// Two names for one object.
function aliased(a, b) { a.x = 1; b.x = 2; return a.x; }
times(30, () => aliased({x: 0}, {x: 0}));
const one = {x: 0};
print(aliased(one, one));
// expect: 2

function sumWhileWriting(a, b) { let sum = 0; for (let i = 0; i < 10; i++) { sum += a.x; b.x = i; } return sum; }
times(30, () => sumWhileWriting({x: 0}, {x: 0}));
print(sumWhileWriting(one, one));
// expect: 38

// A load must not be hoisted above the test that makes it safe.
function sumIfThere(o) { let sum = 0; for (let i = 0; i < 10; i++) if (o) sum += o.p.q; return sum; }
times(30, () => sumIfThere({p: {q: 1}}));
print(times(20, () => sumIfThere(null)), sumIfThere({p: {r: 0, q: 2}}));
// expect: 0 20

function grow(o) { o.a = 1; o.b = 2; o.c = 3; o.d = 4; o.e = 5; o.f = 6; o.g = 7; o.h = 8; o.i = 9; o.j = 10; return o; }
print(Object.values(times(30, () => grow({}))).join());
// expect: 1,2,3,4,5,6,7,8,9,10

const table = {x: 1, y: 2, z: 3};
delete table.y;
times(30, i => setX(table, i));
Object.defineProperty(table, 'x', {get: () => 'getter'});
print(getX(table), failure(() => setX(table, 1)));
// expect: getter TypeError

function keysWhile(o, change) { let keys = ''; for (const key in o) { keys += key; change(o); } return keys; }
times(30, () => keysWhile({a: 1, b: 2, c: 3}, Object));
print(keysWhile({a: 1, b: 2, c: 3}, o => delete o.b), keysWhile([1, 2, 3], o => o.pop()));
// expect: ac 01
