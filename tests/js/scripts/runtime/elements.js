// Elements stay right across holes, inherited indices, and moves between dense and sparse.
function at(a, i) { return a[i]; }
function put(a, i, v) { a[i] = v; }
const holey = [0, , 2];
print(at(holey, 1), at(holey, 1), at(holey, -1), at(holey, 1.5));
Object.defineProperty(Array.prototype, 1, { get: () => "inherited", set(v) { print("set", v); }, configurable: true });
print(at(holey, 1));
put(holey, 1, "x");
delete Array.prototype[1];
Array.prototype.length = 0;
put(holey, 1, "own");
print(holey.join());

const backward = [];
for (let i = 1500; i >= 0; i--) backward[i] = i;
print(backward.length, backward.every((v, i) => v === i));

const far = [1];
far[4294967294] = "last";
far[4294967295] = "name";
print(far.length, Object.keys(far).join());
far.length = 1;
print(Object.keys(far).join());

const fixed = [1, 2, 3];
Object.defineProperty(fixed, 1, { configurable: false });
fixed.length = 0;
print(fixed.length);

// expect: undefined undefined undefined undefined
// expect: inherited
// expect: set x
// expect: 0,own,2
// expect: 1501 true
// expect: 4294967295 0,4294967294,4294967295
// expect: 0,4294967295
// expect: 2
