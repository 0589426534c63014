// stress: 5000
// no slices: each new frame would have all the earlier ones verified again
// Runaway recursion is caught wherever it runs, and ordinary recursion goes deep.
function overflows(f) { try { f(); } catch (error) { return error instanceof RangeError; } }
print(overflows(function f() { f(); }));
print(overflows(function f() { new f(); }));
print(overflows(function f() { [0].forEach(f); }));
print(overflows(() => ({ get x() { return this.x; } }).x));
print(overflows(() => +{ valueOf() { return +this; } }));
print(overflows(() => { function* g() { yield* g(); } g().next(); }));
const depth = n => (n ? 1 + depth(n - 1) : 0);
const byCall = n => (n ? 1 + byCall.call(null, n - 1) : 0);
print(depth(10000), byCall(10000));

// expect: true
// expect: true
// expect: true
// expect: true
// expect: true
// expect: true
// expect: 10000 10000
