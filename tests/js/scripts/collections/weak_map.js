// Weak collections keep what is alive, through growth and the deaths of other keys.
const outcome = (action) => { try { return action(); } catch (e) { return e.name; } };
const map = new WeakMap(), set = new WeakSet(), kept = [];
for (let i = 0; i < 300; i++) {
  const key = i % 5 ? {} : Symbol();
  map.set(key, { i, key });
  set.add(key);
  if (i % 3 === 0) kept.push(key);
}
print(kept.every((key, i) => map.get(key).i === 3 * i && set.has(key)), map.has({}), map.get(1));
kept.forEach((key, i) => i % 2 && map.delete(key));
print(kept.every((key, i) => map.has(key) === !(i % 2)), map.delete(kept[1]), map.delete("a"));
print(map.set(kept[0], undefined).has(kept[0]), map.set(kept[1], "back").get(kept[1]));

// Each key is alive only as the value of the one before.
const first = {}, chain = new WeakMap();
for (let i = 0, key = first; i < 50; i++) chain.set(key, (key = {}));
let length = 0;
for (let key = first; (key = chain.get(key)); ) length++;
print(length);

print(outcome(() => set.add(1)), outcome(() => map.set(Symbol.for("shared"), 1)));
print(new WeakSet([Symbol.iterator]).has(Symbol.iterator), outcome(() => map.has.call(set, {})));

// expect: true false undefined
// expect: true false false
// expect: true back
// expect: 50
// expect: TypeError TypeError
// expect: true TypeError
