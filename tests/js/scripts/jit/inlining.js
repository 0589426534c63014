// Exits and throws from inside inlined calls.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };

let effects = 0;
function inner(a, b) { effects++; return a + b; }
function middle(a, b) { const kept = a * 2; return inner(a, b) + kept; }
function outer(a, b) { const kept = [a]; return middle(a, b) + kept[0]; }
times(30, i => outer(i, 1));
print(outer(1, 'x'), outer(2 ** 30, 2 ** 30), effects);
// expect: 1x21 5368709120 32

// A trace is the same before and after.
function thrower(o) { return o.p.q; }
const holder = {get value() { return thrower(this); }, set value(o) { thrower(o); }, p: {q: 1}};
class Maker { constructor(o) { this.made = thrower(o); } method(o) { return new Error(o.p.q).stack; } }
const callers = [o => { holder.p = o.p; return holder.value; }, o => { holder.value = o; }, o => new Maker(o).made,
                 o => thrower.call(null, o), o => Maker.prototype.method(o)];
function traces(f) {
  const all = new Set;
  for (let i = 0; i < 62; i++)
    try { const result = f(i % 30 ? {p: {q: 1}} : {}); if (typeof result === 'string') all.add(result); } catch (error) { all.add(error.stack); }
  return all.size;
}
print(callers.map(traces).join());
// expect: 1,1,1,1,2

function count() { return arguments.length + arguments[arguments.length - 1]; }
function rest(first, ...others) { return first + others.length + others[0]; }
function forward() { return rest.apply(this, arguments); }
const useArguments = x => [count(1, 2, x), rest(x), rest(1, x, 3), forward(x, x)].join();
times(30, useArguments);
print(useArguments('s'));
// expect: 3s,s0undefined,3s,s1s

const adder = n => x => x + n, apply = (f, x) => f(x);
times(30, i => apply(adder(i), 1));
print(apply(adder('a'), 1), apply(x => -x, 1), apply(Math.sqrt, 4), apply(adder(1).bind(null, 5), 1));
// expect: 1a -1 2 6

function sloppy() { return typeof this; }
const withThis = x => sloppy.call(x);
times(30, () => withThis({}));
print(times(20, () => [withThis(1), withThis(undefined)].join()));
// expect: object,object

const fibonacci = n => n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
print(fibonacci(15), fibonacci(5.5));
// expect: 610 9
