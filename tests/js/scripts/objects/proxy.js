// A proxy's traps may not contradict what its target has fixed.
const outcome = (action) => { try { return String(action()); } catch (e) { return e.name; } };
const fixed = Object.defineProperties({ free: 0 }, { value: { value: 1 }, blind: { set(v) {} } });
const closed = Object.preventExtensions({ a: 1 });
const lying = (target, trap, answer) => new Proxy(target, { [trap]: () => answer });

print(outcome(() => lying(fixed, "get", 2).free), outcome(() => lying(fixed, "get", 1).value));
print(outcome(() => lying(fixed, "get", 2).value), outcome(() => lying(fixed, "get", 2).blind));
print(outcome(() => Reflect.set(lying(fixed, "set", true), "value", 2)));
print(outcome(() => "free" in lying(fixed, "has", false)), outcome(() => "a" in lying(closed, "has", false)));
print(outcome(() => delete lying(fixed, "deleteProperty", true).value));
print(outcome(() => Object.getPrototypeOf(lying(closed, "getPrototypeOf", null))));
print(outcome(() => Object.isExtensible(lying(closed, "isExtensible", true))));
print(outcome(() => Object.getOwnPropertyDescriptor(lying({}, "getOwnPropertyDescriptor", {}), "x")));
print(outcome(() => Reflect.defineProperty(lying(closed, "defineProperty", true), "b", {})));
for (const keys of [["a"], [], ["a", "b"], ["a", "a"], [1]])
  print(outcome(() => Reflect.ownKeys(lying(closed, "ownKeys", keys))));
print(Reflect.ownKeys(lying({}, "ownKeys", ["4294967294", "-2", "z", "0"])).join());

// Every operation reaches its trap, with keys as strings.
const log = [];
const spy = new Proxy([0], new Proxy({}, {
  get: (_, trap) => (...rest) => {
    log.push(typeof rest[1] === "string" ? `${trap}:${rest[1]}` : trap);
    return Reflect[trap](...rest);
  },
}));
Object.create(spy)[0];
spy[1] = 1;
Object.keys(spy);
print(log.join(" "));

const callable = new Proxy(function () {}, {
  apply: (_, self, values) => self + values.length,
  construct: (_, values, newTarget) => ({ isSame: newTarget === callable }),
});
print(callable.call("n", 1, 2), new callable().isSame, outcome(() => new (new Proxy(() => {}, {}))()));

const { proxy, revoke } = Proxy.revocable(function () {}, {});
revoke();
print(typeof proxy, outcome(() => proxy()), outcome(() => proxy.x), outcome(() => Array.isArray(proxy)));

// expect: 2 1
// expect: TypeError TypeError
// expect: TypeError
// expect: false TypeError
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: a
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: 4294967294,-2,z,0
// expect: get:0 set:1 getOwnPropertyDescriptor:1 defineProperty:1 ownKeys getOwnPropertyDescriptor:0 getOwnPropertyDescriptor:1 getOwnPropertyDescriptor:length
// expect: n2 true TypeError
// expect: function TypeError TypeError TypeError
