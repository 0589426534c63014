// Objects that compiled code never makes must be there, whole, after an exit.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const after = (f, odd) => { times(60, f); return JSON.stringify(f(odd)); };

print(after(x => { const p = {a: 1, b: 0.5}; p.a = 2; const y = x + 1; p.b = y; return p.a + p.b; }, 's'));
// expect: "2s1"
print(after(x => { const inner = {n: 1}, outer = {inner, again: inner}; const y = x * 2; outer.inner.n = y; return outer.again.n; }, 0.25));
// expect: 0.5
print(after(x => { const list = [1, 2.5, {n: 3}]; return x === 'all' ? JSON.stringify(list) : list[0] + list.length; }, 'all'));
// expect: "[1,2.5,{\"n\":3}]"
print(after(x => { let n = 1; const bump = () => n++; bump(); const y = x - 1; bump(); return n + y; }, 0.5));
// expect: 2.5
print(after(x => { const p = {n: 0}; if (x & 1) p.n = 5; return p.n + x; }, 2 ** 31 + 1));
// expect: 2147483654
print(after(x => { const p = {n: 0}; for (let i = 0; i < 5; i++) p.n += x; return p.n; }, 0.5));
// expect: 2.5
print(after(x => { const a = {}; a.self = a; const y = x + 1; return [a.self.self === a, y]; }, 's'));
// expect: [true,"s1"]
print(after(x => { const [a, b] = [x, x + 1]; return a + b; }, 's'));
// expect: "ss1"

function Vector(x, y) { this.x = x; this.y = y; }
Vector.prototype.plus = function (other) { return new Vector(this.x + other.x, this.y + other.y); };
print(after(x => new Vector(1, 2).plus(new Vector(3, x)).plus(new Vector(x, 4)).y, 's'));
// expect: "2s4"

// Each round has its own.
print(after(x => { let last = {n: 0}, sum = 0; for (let i = 1; i < 5; i++) { const next = {n: i}; next.n += x; sum += last.n; last = next; } return sum; }, 0.5));
// expect: 7.5
print(after(x => { const early = () => late; if (x === 'early') try { early(); } catch (error) { return error.name; } let late = x; return early(); }, 'early'));
// expect: "ReferenceError"

// Young cells stored into one that has grown old meanwhile.
function chain(n) { const head = {next: null}; let tail = head; for (let i = 0; i < n; i++) tail = tail.next = {next: null, items: [i]}; return head; }
let total = 0;
for (let link = chain(300).next; link; link = link.next) total += link.items[0];
print(total);
// expect: 44850
