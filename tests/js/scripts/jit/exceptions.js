// Handlers see the variables as they were at the throw.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const check = (x, bad) => { if (x === bad) throw x; return x; };

function progress(bad) {
  let step = 0, half = 0.5, unset;
  try {
    for (let i = 0; i < 10; i++) { step++; check(i, bad); half += 1; }
    unset = 'set';
    check(10, bad);
  } catch (thrown) {
    return [thrown, step, half, unset].join();
  }
  return 'none';
}
times(20, () => progress(-1));
print(times(20, () => [progress(0), progress(7), progress(10)].join(' ')));
// expect: 0,1,0.5, 7,8,7.5, 10,10,10.5,set

function ways(way) {
  let log = '';
  for (let i = 0; i < 3; i++)
    try {
      try {
        if (way === 0) continue;
        if (way === 1) break;
        if (way === 2) return log + 'r';
        check(way, 3);
      } finally { log += 'f'; }
      log += 'n';
    } catch { log += 'c'; } finally { log += i; }
  return log;
}
print(times(20, () => [0, 1, 2, 3, 4].map(ways).join()));
// expect: f0f1f2,f0,r,fc0fc1fc2,fn0fn1fn2

// Only what lies inside the try is caught.
function edges(bad) { check(0, bad); try { check(1, bad); } catch { return 'inner'; } check(2, bad); }
print(times(20, () => [0, 1, 2].map(bad => { try { return edges(bad); } catch { return 'outer'; } }).join()));
// expect: outer,inner,outer

let closed = 0;
const endless = {[Symbol.iterator]: () => ({next: () => ({value: 1}), return() { closed++; return {}; }})};
times(30, () => { try { for (const x of endless) check(x, 1); } catch {} });
print(closed);
// expect: 30

const dive = n => dive(n + 1) + 1;
print(times(2, () => { try { dive(0); } catch (error) { return error.name; } }));
// expect: RangeError
