// A site that has cached a store sees setters, read-only properties and freezing.
function write(o, v) { o.x = v; return o; }
const prototype = {};
const fresh = () => Object.create(prototype);
write(fresh(), 1);
print(write(fresh(), 2).x);
Object.defineProperty(prototype, "x", { set(v) { print("setter", v); }, configurable: true });
for (let i = 0; i < 3; i++) print(write(fresh(), i).x);
Object.defineProperty(prototype, "x", { value: "fixed", writable: false });
print(write(fresh(), 4).x);

const own = { x: 0 };
write(own, 1); write(own, 2);
Object.freeze(own);
print(write(own, 3).x);

const table = { a: 1, x: 1, b: 1 };
delete table.a;
write(table, 2); write(table, 3);
const heir = Object.create(table);
function read(o) { return o.x; }
print(read(heir), read(heir));
write(table, 4);
print(read(heir));

class Base { set x(v) { print("never"); } }
class Derived extends Base { x = 1; }
print([new Derived(), new Derived(), new Derived()].map(read).join());

// expect: 2
// expect: setter 0
// expect: undefined
// expect: setter 1
// expect: undefined
// expect: setter 2
// expect: undefined
// expect: fixed
// expect: 2
// expect: 3 3
// expect: 4
// expect: 1,1,1
