// A callback or a conversion may change the array that a method is working on.
let a = [1, 2, 3, 4];
const seen = [];
a.forEach((x) => { seen.push(x); a.shift(); });
print(seen.join());

a = [1, 2, 3];
print(a.map((x) => { for (let i = 0; i < 40; i++) a.push(i); a[2] = "new"; return x; }).join());

a = [1, 2, 3];
print(a.filter((x, i) => { if (!i) Object.defineProperty(a, 2, { get: () => "got" }); return true; }).join());

a = [1, 2, 3];
print(a.findIndex((x) => { a.length = 0; return x === undefined; }));

a = [1, 2, 3];
print(a.reduceRight((total, x) => { a.length = 1; return total + x; }, ""));

const emptying = (result) => ({ valueOf: () => ((a.length = 0), result) });
a = [1, 2, 3];
print(a.indexOf(3, emptying(0)));
a = [1, 2, 3];
print(a.includes(undefined, emptying(0)));
a = [1, 2, 3];
print(a.fill(7, emptying(1)).join());
a = [1, 2, 3];
print(a.slice(emptying(1)).length);
a = [1, 2, 3];
print(a.copyWithin(0, emptying(1)).length);
a = ["a", { toString: () => ((a.length = 0), "b") }, "c"];
print(a.join());

// expect: 1,3
// expect: 1,2,new
// expect: 1,2,got
// expect: 1
// expect: 31
// expect: -1
// expect: true
// expect: ,7,7
// expect: 2
// expect: 0
// expect: a,b,
