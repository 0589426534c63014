// stress: 0
// Whatever is deep works or throws a catchable error. limits_depth_test.c runs this on a small stack.
const DEEP = 10000, failures = [];
function attempt(action, expected) {
  try {
    const result = action();
    if (expected === RangeError || (expected !== undefined && result !== expected)) failures.push(`${action} gave ${result}`);
  } catch (error) {
    if (!(error instanceof RangeError) && !/too deeply/.test(error.message)) failures.push(`${action} threw ${error}`);
  }
}
const nest = (open, middle, close) => open.repeat(DEEP) + middle + close.repeat(DEEP);
function chain(value, wrap) {
  for (let i = 0; i < DEEP; i++) value = wrap(value);
  return value;
}

for (const runaway of [
  () => { ({ set x(v) { this.x = v; } }).x = 1; },
  () => `${{ toString() { return `${this}`; } }}`,
  () => new Proxy({}, { get: (_, key, self) => self[key] }).x,
  () => { const a = {}; Object.setPrototypeOf(a, new Proxy(a, {})); a.x; },
  () => { const a = {}; Object.setPrototypeOf(a, new Proxy(a, {})); a.x = 1; },
  () => { const f = () => bound(), bound = f.bind(); f(); },
  () => { const a = [Function.apply]; a.push(a); Function.apply.apply(Function.apply, a); },
  function f() { [2, 1].sort(f); },
  function f() { new Int8Array(2).sort(f); },
  function f() { "a".replace(/a/, f); },
  function f() { eval("f()"); },
  function f() { Function("f", "f()")(f); },
  function f() { Reflect.construct(f, []); },
  function f() { JSON.stringify({ toJSON: f }); },
  function f() { JSON.parse("1", f); },
  function f() { [...{ [Symbol.iterator]: f }]; },
  function f() { 1 instanceof { [Symbol.hasInstance]: f }; },
  function f() { new (class { x = f(); })(); },
  () => { const a = []; a.push(a); a.flat(Infinity); },
  () => { const e = new Error(); e.name = e; String(e); },
  () => { const r = /a/; Object.defineProperty(r, "source", { value: r }); String(r); },
]) attempt(runaway, RangeError);

// What takes the most stack in C is done at every depth near the end.
const large = 7n ** 20000n;
for (const work of [
  () => (large * large / (large + 1n)).toString().length,
  () => new RegExp(`(?:(a)|[\\p{L}${Math.random()}])+`, "iu").test("ab"),
  () => Function("return (a => [{ a }])(1)")(),
  () => [new Date().toString(), (1e-300).toFixed(100), (0.1).toString(3), new Float64Array(99).sort()],
]) attempt(() => (function dive() { try { [0].forEach(dive); } catch { work(); } })());

for (const parts of [
  ["(", "1", ")"], ["[", "", "]"], ["({a:", "1", "})"], ["{", "", "}"], ["!", "1", ""], ["1+", "1", ""],
  ["1**", "1", ""], ["x=", "1", ""], ["1?1:", "1", ""], ["x??", "1", ""], ["()=>", "1", ""], ["`${", "1", "}`"],
  ["f(", "", ")"], ["new ", "f", ""], ["", "f", ".call"], ["", "f", "?.call"], ["", "f", "()"], ["if(0);else ", ";", ""],
  ["while(0)", ";", ""], ["try{", "", "}finally{}"], ["with(f)", ";", ""], ["function g(){", "", "}"],
  ["(function(){", "", "})()"], ["(class extends ", "f", "{})"], ["switch(1){case 1:", "", "}"], ["(a=", "1", ")=>1"],
]) attempt(() => Function("f", "var x;" + nest(...parts))(function f() { return f; }));
const within = count => Function("f", "with(f)".repeat(count) + "return x")({ x: 1 });
if (within(255) !== 1) failures.push("a name within 255 scopes");
attempt(() => within(256), RangeError);
attempt(() => Function(`var ${nest("[", "a", "]")} = 1`));
attempt(() => Function(`(${nest("{a:", "a", "}")} = 1)`));

for (const parts of [["(", "a", ")"], ["(?:", "a", ")*"], ["(?=", "a", ")"], ["(?:b|", "a", ")"], ["[", "a", "]"]])
  for (const flags of ["", "v"]) attempt(() => { new RegExp(nest(...parts), flags).test(""); });

const list = chain([], inner => [inner]), record = chain({}, a => ({ a }));
attempt(() => JSON.parse(nest("[", "", "]")).length, 1);
attempt(() => JSON.parse(nest('{"a":', "1", "}"), (key, value) => value));
attempt(() => JSON.stringify(list).length, 2 * DEEP + 2);
attempt(() => JSON.stringify(record).length, 6 * DEEP + 2);
attempt(() => String(list), "");
attempt(() => list.flat(Infinity).length, 0);
attempt(() => chain({ x: 1 }, Object.create).x, 1);
attempt(() => chain({ x: 1 }, above => Object.setPrototypeOf(new String(), above)).x, 1);
attempt(() => chain({ x: 1 }, target => new Proxy(target, {})).x, 1);
attempt(() => chain(() => 1, target => target.bind())(), 1);
attempt(() => typeof new (chain(Object, above => class extends above {}))(), "object");
attempt(() => chain([1].values(), function* (inner) { yield* inner; }).next().value, 1);
attempt(() => chain("", text => text + "ab").indexOf("ba"), 1);
attempt(() => chain("", text => "ab" + text).indexOf("ba"), 1);

const sum = n => (n ? n + sum(n - 1) : 0);
if (sum(10000) !== 50005000) failures.push("ordinary recursion");

const settles = (promise, name) => promise.catch(error => error instanceof RangeError || failures.push(`${name} threw ${error}`));
Promise.all([
  settles((async function f() { await f(); })(), "async recursion"),
  settles((async function* f() { yield* f(); })().next(), "async delegation"),
  settles(chain(Promise.resolve(), inner => new Promise(give => give(inner))), "nested promises"),
]).then(() => print(failures.join("\n") || "all held"));

// expect: all held
