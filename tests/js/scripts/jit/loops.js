// Each function is called once, and so is entered in the middle of a loop.
print((() => { let sum = 0; for (let i = 0; i < 6; i++) for (let j = 0; j < 6; j++) for (let k = 0; k < 30; k++) sum += i * j + k; return sum; })());
// expect: 22410
print((() => { let n = 0; outer: for (let i = 0; i < 20; i++) { for (let j = 0; ; j++) { if (j > i) continue outer; if (i === 17) break outer; n++; } } return n; })());
// expect: 153
print((() => { let x = 1; for (let i = 0; i < 40; i++) x *= 3; return x; })());
// expect: 12157665459056929000
print((() => { let x = 0; for (let i = 0; i < 60; i++) x = i === 40 ? 'text' : i === 30 ? x + 0.5 : x + 1; return x; })());
// expect: text1111111111111111111
print((() => { let last, n = 0; do { if (n > 30) last = (last ?? 0) + n; } while (++n < 40); return last; })());
// expect: 315
print((() => { const all = []; for (let i = 0; i < 30; i++) all.push(() => i); return all.reduce((sum, f) => sum + f(), 0); })());
// expect: 435
print((() => { let n = 0; for (const row of Array(9).fill([1, 2, 3])) for (const key in {a: 1, b: 2}) for (const x of row) n += x + key.length; return n; })());
// expect: 162
print((() => { let a = 1, b = 2, c = 3.5; for (let i = 0; i < 100; i++) { const t = a; a = b; b = c; c = t; } return [a, b, c].join(); })());
// expect: 2,3.5,1
print((() => { let state = 0, n = 0; while (n < 200) switch (state) { case 0: state = 2; n++; break; case 1: state = 3; continue; case 2: state = 1; n += 2; case 3: n++; state = (state + 1) % 5; break; default: state = 0; } return n; })());
// expect: 202

// A guard that is hoisted fails, though the loop would never have reached it.
function never(o, n) { let sum = 0; for (let i = 0; i < n; i++) sum += o.x; return sum; }
for (let i = 0; i < 20; i++) never({x: 1}, 5);
let total = 0;
for (let i = 0; i < 20; i++) total += never(undefined, 0) + never({x: 2}, 1);
print(total);
// expect: 40
