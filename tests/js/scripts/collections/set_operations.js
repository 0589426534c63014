// The order of a result depends on which operand is smaller.
const outcome = (action) => { try { return action(); } catch (e) { return e.name; } };
const small = new Set("dba"), large = new Set("abcef");
for (const name of ["union", "intersection", "difference", "symmetricDifference"])
  print(name, [...small[name](large)].join(""), [...large[name](small)].join(""));
for (const name of ["isSubsetOf", "isSupersetOf", "isDisjointFrom"])
  print(name, [new Set("ab")[name](large), large[name](new Set("ab")), small[name](new Set("xy"))].join());

const evens = { size: Infinity, has: (n) => n % 2 === 0, keys() { throw new Error("endless"); } };
print([...new Set([1, 2, 4]).intersection(evens)].join(), [...small.difference(new Map([["a", 0]]))].join());

const emptied = new Set([1, 2, 3]);
print([...emptied.intersection({ size: 9, has() { emptied.clear(); return true; }, keys() {} })].join());

function* noisy() { try { yield "z"; yield "a"; } finally { print("closed"); } }
print(large.isSupersetOf({ size: 1, has() {}, keys: noisy }));
print(outcome(() => small.union([1])), outcome(() => small.union({ ...evens, size: -1 })));

// expect: union dbacef abcefd
// expect: intersection ba ba
// expect: difference d cef
// expect: symmetricDifference dcef cefd
// expect: isSubsetOf true,false,false
// expect: isSupersetOf false,true,false
// expect: isDisjointFrom false,false,true
// expect: 2,4 d,b
// expect: 1
// expect: closed
// expect: false
// expect: TypeError RangeError
