// Object.keys, values, entries and assign see the changes that a getter makes along the way.
const show = (value) => print(JSON.stringify(value));

show(Object.entries({ b: 1, 2: "two", a: 2, 1: "one", [Symbol()]: 3 }));
show(Object.values({ a: 1, get b() { delete this.c; return 2; }, c: 3, d: 4 }));
show(Object.values({ get a() { this.b = "changed"; this.late = 1; return 1; }, b: 2 }));
show(Object.entries({
  get a() { Object.defineProperty(this, "b", { enumerable: false }); return 1; },
  b: 2,
}));
show([Object.keys("ab"), Object.values([, 1]), Object.entries(1), Object.keys(() => {})]);

// Some of these properties lie in the object, and the rest outside it.
const grown = { a: 0 };
for (const key of "bcdefghij") grown[key] = key;
print(Object.values(grown).join(""));

const source = { a: 1, b: 2, c: 3 };
const target = { set a(value) { source.b = "new"; delete source.c; } };
Object.assign(target, null, source, "x");
show(target);
const symbol = Symbol();
print(Object.assign({}, { [symbol]: "copied" })[symbol]);

// Each call has an array of its own.
const point = { x: 1, y: 2 };
Object.keys(point).push("z");
Object.keys(point)[0] = "w";
show(Object.keys(point));

show(Object.fromEntries(new Map([["k", 1], [0, 2], ["__proto__", 3]])));
const groups = Object.groupBy([1, 2, 3, 4], (n, i) => (n % 2 ? 1 : i > 1 ? "1" : "even"));
show([groups, Object.getPrototypeOf(groups)]);

// expect: [["1","one"],["2","two"],["b",1],["a",2]]
// expect: [1,2,4]
// expect: [1,"changed"]
// expect: [["a",1]]
// expect: [["0","1"],[1],[],[]]
// expect: 0bcdefghij
// expect: {"0":"x","b":"new"}
// expect: copied
// expect: ["x","y"]
// expect: {"0":2,"k":1,"__proto__":3}
// expect: [{"1":[1,3,4],"even":[2]},null]
