// Where a built-in's quick way does not hold, the slow one gives what the language asks.
const attempt = f => { try { return f(); } catch (error) { return error.name; } };

// A slice into another view of the same buffer goes element by element, upward.
const bytes = Uint8Array.of(200, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0).subarray(0, 4);
bytes.constructor = {[Symbol.species]: function (count) { return new Int16Array(bytes.buffer, 2, count); }};
print(bytes.slice().join());
// expect: 200,2,200,0
const typed = new Uint8Array(1), longKey = '1'.repeat(200);
typed[longKey] = 'a name';
print(typed[longKey]);
// expect: a name

class Splitter extends RegExp { exec(text) { return super.exec(text); } }
print([1, 2, 3, 9].map(limit => 'a-b-c'.split(new Splitter('(-)'), limit).join('')).join());
// expect: a,a-,a-b,a-b-c

class Many extends Array {}
print(new Many(...Array(300).keys()).at(-1), new Many(1, 2, 3).length);
// expect: 299 3

const frozen = Object.freeze(new Proxy({a: 1, b: 2}, {getOwnPropertyDescriptor: (o, key) => (delete o.b, Reflect.getOwnPropertyDescriptor(o, key))}));
print(Object.isFrozen(frozen), Object.keys(frozen).join());
// expect: true a

function* delegating() { yield* {[Symbol.iterator]() { let n = 0; return {next: () => ({done: ++n > 2, value: n})}; }}; }
print([...delegating()].join(), attempt(() => JSON.parse('{"a": 1 "b": 2}')));
// expect: 1,2 SyntaxError

// An array's iterator is made only if something can see it, which here begins inside the loop.
const iterators = Object.getPrototypeOf([].values());
for (const item of [1, 2, 3]) {
  iterators.return = function () { print('closed before', this.next().value); return {}; };
  if (item === 2) break;
}
// expect: closed before 3
