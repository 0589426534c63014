// One site meets more shapes than it can hold, in every kind of storage.
function sum(objects) { let total = 0; for (const o of objects) total += o.n; return total; }
function bump(objects) { for (const o of objects) o.n++; }
const objects = [];
for (let i = 0; i < 12; i++) {
    const o = {};
    for (let j = 0; j < i * 5; j++) o["p" + j] = j;
    o.n = i;
    objects.push(o);
}
objects.push(Object.create({ n: 100 }), Object.assign([], { n: 1000 }), Object.assign(() => 0, { n: 1e4 }));
for (let round = 0; round < 3; round++) { print(sum(objects)); bump(objects); }

// expect: 11166
// expect: 11181
// expect: 11196
