// A site that has cached a global sees it deleted, frozen and turned into an accessor.
globalThis.g = 1;
function read() { return typeof g === "undefined" ? "gone" : g; }
function write(v) { g = v; }
write(2); write(3);
print(read(), read());
Object.defineProperty(globalThis, "g", { writable: false });
write(4);
print(read());
Object.defineProperty(globalThis, "g", { get: () => 5 });
print(read());
delete globalThis.g;
print(read());
write(6);
print(read(), globalThis.g);
print(delete globalThis.WeakSet, typeof WeakSet);

// expect: 3 3
// expect: 3
// expect: 5
// expect: gone
// expect: 6 6
// expect: true undefined
