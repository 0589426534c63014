// Constructors, classes and instanceof.
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const failure = f => { try { return f(); } catch (error) { return error.name; } };

function Point(x) { this.x = x + 1; if (x === 'other') return ['other']; return 5; }
const make = (Type, x) => new Type(x);
times(60, i => make(Point, i));
print(make(Point, 'a').x, make(Point, 'other')[0]);
// expect: a1 other

function Twin(x) { this.twin = x; }
Twin.prototype = Point.prototype;
times(60, i => new Twin(i));
print(Object.keys(make(Twin, 1)).join(), failure(() => make(() => 1)), make(Array, 3).length);
// expect: twin TypeError 3

const makePoint = () => new Point(1), isPoint = x => x instanceof Point;
const old = times(60, makePoint);
times(30, () => isPoint(old));
Point.prototype = {mark: 'new'};
print(makePoint().mark, isPoint(old), isPoint(makePoint()), isPoint(1));
// expect: new false true false
print(isPoint(new Proxy({}, {getPrototypeOf: () => Point.prototype})));
// expect: true
Object.defineProperty(Point, Symbol.hasInstance, {value: x => x === 1});
print(isPoint(1));
// expect: true

// `new` makes do with a prototype that is no object, and instanceof does not.
function Bare() {}
Bare.prototype = 1;
const isBare = x => x instanceof Bare;
times(60, () => isBare(1) || new Bare);
print(failure(() => isBare({})));
// expect: TypeError

// Compiled code itself replaces the prototype.
function Swapped() {}
function swap(n) { Swapped.prototype = {n}; return new Swapped().n; }
print(times(60, swap));
// expect: 59

class Base { #secret = 1; constructor(x) { this.x = x * 2; this.by = new.target.name; } reveal() { return this.#secret++; } }
class Derived extends Base {
  field = 3;
  constructor(x, way) { if (way !== 'skip') super(x); if (way === 'twice') super(x); if (way === 'number') return 1; }
  reveal() { return super.reveal() + 10; }
}
class Leaf extends Derived {}
const leaf = (x, way) => new Leaf(x, way), reveal = o => Derived.prototype.reveal.call(o);
times(60, i => reveal(leaf(i)));
print(JSON.stringify(leaf(0.25)), reveal(leaf(1)), failure(() => reveal({})));
// expect: {"x":0.5,"by":"Leaf","field":3} 11 TypeError
print(['skip', 'twice', 'number'].map(way => failure(() => leaf(1, way))).join());
// expect: ReferenceError,ReferenceError,TypeError
print(times(20, () => failure(() => Base(1))));
// expect: TypeError
Object.setPrototypeOf(Derived, class { constructor() { this.by = 'another'; } });
print(leaf(1).by);
// expect: another
