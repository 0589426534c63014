// for-in lists keys in order, once each, and skips those deleted on the way.
function keys(o, each) { const seen = []; for (const k in o) { seen.push(k); if (each) each(); } return seen.join(); }
const prototype = {};
const object = Object.assign(Object.create(prototype), { b: 1, 2: 1, a: 1, 1: 1 });
print(keys(object));
prototype.c = prototype.a = 1;
print(keys(object));
Object.defineProperty(object, "c", { enumerable: false });
print(keys(object));
const plain = { p: 1, q: 1, r: 1 };
print(keys(plain, () => { delete plain.q; }));
print(keys("ab"), keys(null) === "", keys(new Uint8Array(2)));

// expect: 1,2,b,a
// expect: 1,2,b,a,c
// expect: 1,2,b,a
// expect: p,r
// expect: 0,1 true 0,1
