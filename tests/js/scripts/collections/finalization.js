// flags: --test262
// What only weak references lead to dies. A stale word on the C stack may keep a few objects, so
// this asks only that most do.
const COUNT = 60, isMost = (count) => count > COUNT / 2;
const cleaned = [], refs = [], values = [], tokens = [], survivor = {};
const registry = new FinalizationRegistry((held) => cleaned.push(held));
const map = new WeakMap(), survivorRef = new WeakRef(survivor);

(function () {
  for (let i = 0; i < COUNT; i++) {
    const target = i % 2 ? {} : Symbol(), value = { target };
    map.set(target, value);
    refs.push(new WeakRef(target));
    values.push(new WeakRef(value));
    registry.register(target, "dead", target);
    registry.register(target, "withdrawn", (tokens[i >> 1] ??= {}));
    if (i === 9) print(registry.unregister({}));
  }
  registry.register(survivor, "alive");
})();
print(tokens.every((token) => registry.unregister(token)), registry.unregister(tokens[0]));

// A WeakRef keeps its target until the job ends.
$262.gc();
const countDead = (list) => list.filter((ref) => ref.deref() === undefined).length;
print(countDead(refs));

setTimeout(() => {
  $262.gc();
  print(isMost(countDead(refs)), isMost(countDead(values)), survivorRef.deref() === survivor);
  setTimeout(() => print(isMost(cleaned.length), cleaned.length <= COUNT, [...new Set(cleaned)].join()));
});

// expect: false
// expect: true false
// expect: 0
// expect: true true true
// expect: true true dead
