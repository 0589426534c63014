// stress: 0
// Long chains of proxies, bound functions and iterators either work or throw a RangeError.
function survives(action, expected) {
  try { return action() === expected; } catch (e) { return e instanceof RangeError; }
}
function chain(start, wrap) {
  for (let i = 0; i < 100000; i++) start = wrap(start);
  return start;
}

const proxy = chain(function () { return 1; }, (target) => new Proxy(target, {}));
print([
  survives(() => proxy(), 1),
  survives(() => typeof new proxy(), "object"),
  survives(() => proxy.length, 0),
  survives(() => Reflect.set(proxy, "x", 1), true),
  survives(() => "name" in proxy, true),
  survives(() => Reflect.ownKeys(proxy).includes("name"), true),
  survives(() => Object.getPrototypeOf(proxy), Function.prototype),
  survives(() => Array.isArray(proxy), false),
].join());

const handled = chain({}, (handler) => new Proxy({}, handler));
const bound = chain(function () { return 1; }, (target) => target.bind());
const mapped = chain([1].values(), (source) => source.map((n) => n));
print(survives(() => handled.x, undefined), survives(() => mapped.next().value, 1));
print(survives(bound, 1), survives(() => typeof new bound(), "object"), survives(() => ({}) instanceof bound, false));

// expect: true,true,true,true,true,true,true,true
// expect: true true
// expect: true true true
