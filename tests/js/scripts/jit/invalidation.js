// What compiled code assumes is changed while that code runs.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };

// Lists what `read` gives in a loop of its own, in which a callee makes the change.
let loops = 0;
function across(read, change) {
  const loop = Function('change', `/* ${loops++} */
    const seen = [];
    for (let i = 0; i < 60; i++) {
      [i === 50 ? change : Object][0].call();
      const value = ${read};
      if (!seen.length || value !== seen[seen.length - 1]) seen.push(i, value);
    }
    return seen.map(String).join(' ')`);
  times(8, () => loop(Object));
  return loop(change);
}

var variable = 1;
let lexical = 1;
function declared() { return 1; }
globalThis.property = globalThis.shadowed = 1;
print(across('variable', () => variable = 2));
// expect: 0 1 50 2
print(across('lexical', () => lexical = 2));
// expect: 0 1 50 2
print(across('declared()', () => globalThis.declared = () => 2));
// expect: 0 1 50 2
print(across('property', () => Object.defineProperty(globalThis, 'property', {get: () => 2})));
// expect: 0 1 50 2
print(across('typeof shadowed', () => delete globalThis.shadowed));
// expect: 0 number 50 undefined
print(across('typeof absent', () => globalThis.absent = 1));
// expect: 0 undefined 50 number

class A { m() { return 'A'; } }
class B extends A {}
const b = new B;
print(across('b.m()', () => A.prototype.m = () => 'replaced'));
// expect: 0 A 50 replaced
print(across('b.m()', () => B.prototype.m = () => 'shadowed'));
// expect: 0 replaced 50 shadowed
print(across('b.m()', () => delete B.prototype.m));
// expect: 0 shadowed 50 replaced
print(across('b.m()', () => Object.setPrototypeOf(B.prototype, {m: () => 'relinked'})));
// expect: 0 replaced 50 relinked
print(across('b.missing', () => Object.prototype.missing = 1));
// expect: 0 undefined 50 1
print(across('(new B().added = 1, "added" in B)', () => Object.defineProperty(B.prototype, 'added', {set(x) { B.added = x; }})));
// expect: 0 false 50 true
print(across('Math.abs(-1)', () => Math.abs = x => x));
// expect: 0 1 50 -1
print(across('"a".charAt(0)', () => String.prototype.charAt = () => 'b'));
// expect: 0 a 50 b
print(across('(([x]) => x)([1])', () => Object.getPrototypeOf([].values()).next = () => ({value: 2})));
// expect: 0 1 50 2

// The store is in the compiled code itself, and until late writes what is there already.
var same = 1;
const tools = {f: Object, g: Object, n: 1}, heir = Object.create(tools);
function rewrite(n) { const before = same + heir.n; same = tools.n = n; return before + same + heir.n; }
times(60, () => rewrite(1));
print(rewrite(2), rewrite(3));
// expect: 6 10

var viaObject = 1;
function rewriteByObject(n) { globalThis.viaObject = n; return viaObject; }
times(60, () => rewriteByObject(1));
print(rewriteByObject(2));
// expect: 2

// Every frame of a recursion sees it.
var deep = 1;
function descend(n, change) { if (!n) return change(), 0; return descend(n - 1, change) + deep; }
times(10, () => descend(10, Object));
print(descend(10, () => deep = 2));
// expect: 20
