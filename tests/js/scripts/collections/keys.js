// Keys are the same by SameValueZero, however they are represented.
const long = "a string that is long enough to be a rope";
const half = 0.5;
const map = new Map([[0, "zero"], [NaN, "nan"], [3, "three"], [long + "!", "text"], [2n ** 70n, "big"]]);
print([-0, 0 / 0, half * 6, `x${long}!`.slice(1), 4n ** 35n].map((key) => map.get(key)).join());
print(map.has("3"), map.has(3n), map.has(undefined), map.get(("\u0100" + long + "!").slice(1)));
print(1 / [...new Set([-0])][0], new Set([null, undefined, false, 0, "", 0n]).size);

// Objects are found after they have moved.
const objects = Array.from({ length: 100 }, (_, i) => (i % 2 ? {} : Symbol()));
const numbers = new Map(objects.map((object, i) => [object, i]));
print(objects.every((object, i) => numbers.get(object) === i), numbers.has({}));

map.set(0, "kept its place").delete(NaN);
map.set(NaN, "last");
print([...map.values()].join(), map.size);

// A copy is a map of its own, and uses up the iterator that it was made from.
const entries = map.entries(), copy = new Map(entries);
copy.delete(3);
print(copy.size, map.size, entries.next().done);
const keys = new Set("abc").keys();
keys.next();
print([...new Set(keys)].join(), [...new Set(new Set("a").entries())].join("|"));

class Counting extends Set { add(key) { return super.add(key + "!"); } }
print([...new Counting(new Set("ab"))].join());
print(JSON.stringify([...Map.groupBy([1, 2, 3], (n) => (n === 2 ? "0" : -0))]));

// expect: zero,nan,three,text,big
// expect: false false false text
// expect: Infinity 6
// expect: true false
// expect: kept its place,three,text,big,last 5
// expect: 4 5 true
// expect: b,c a,a
// expect: a!,b!
// expect: [[0,[1,3]],["0",[2]]]
