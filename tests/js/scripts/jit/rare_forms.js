// Forms that hot code seldom has.
// stress: 10
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const attempt = f => { try { return f(); } catch (error) { return error.name; } };

const curves = x => [Math.sin(x), Math.cos(x), Math.exp(x), Math.log(x), Math.atan(x), Math.cbrt(x)].map(y => y.toFixed(4)).join();
times(30, () => curves(0.5));
print(curves(8), curves(-1), curves('0'));
// expect: 0.9894,-0.1455,2980.9580,2.0794,1.4464,2.0000 -0.8415,0.5403,0.3679,NaN,-0.7854,-1.0000 0.0000,1.0000,1.0000,-Infinity,0.0000,0.0000

const tag = strings => strings, template = () => tag`a${1}b`, first = template();
print(times(30, () => template() === first), first.join());
// expect: true a,b

const construct = x => [new Array(), new Array(x, x), Array(x, x, x), new Array(x)].map(a => a.length).join();
times(30, () => construct(4));
print(construct(4), times(30, () => construct('s')), attempt(() => construct(-1)));
// expect: 0,2,3,4 0,2,3,1 RangeError

const lengthOf = x => x.length;
print(times(30, () => [[1, 2], {length: 7}, new Uint8Array(3), 'four'].map(lengthOf).join()));
// expect: 2,7,3,4

function within(scope) { with (scope) return length; }
function takeNothing(x) { const {} = x; return 'ok'; }
times(30, () => within([1]) + takeNothing(1));
print(within('abc'), attempt(() => within(null)), takeNothing(''), attempt(() => takeNothing(undefined)));
// expect: 3 TypeError ok TypeError

const call = Function.prototype.call, viaCall = (f, x, y) => f(x, y);
const holder = Object.assign(Math.max.bind(null), {call});
const callOn = (f, x) => f.call(x, 1, 5);
print(times(30, () => [callOn(Math.max, null), callOn(String.prototype.slice, 'abcdefg'), callOn(holder, 0), callOn(Array.of, 0)].join(' ')));
// expect: 5 bcde 5 1,5
print(times(30, () => attempt(() => viaCall(call, 1, 2))));
// expect: TypeError

// A variable that is read or written too early, so often that the compiler stops guessing.
function early(isEarly) {
  const read = () => late, write = x => late = x;
  const before = isEarly ? attempt(read) + attempt(() => write(1)) : '';
  let late = 2;
  return before + write(read() + 1);
}
times(30, () => early(false));
print(times(200, () => early(true)), early(false));
// expect: ReferenceErrorReferenceError3 3

function nested(a) {
  return b => { let own = b; return () => { { let inner = own++; return (() => a + inner + own)(); } }; };
}
print(times(30, () => { const f = nested(100)(10); return f() + f(); }));
// expect: 244

class Base { name() { return 'base'; } }
class Derived extends Base { name() { return super.name() + '+'; } put(x) { super.field = x; return this.field; } }
const derived = new Derived;
print(times(30, i => derived.name() + derived.put(i)));
// expect: base+29
Object.setPrototypeOf(Derived.prototype, null);
print(times(200, () => attempt(() => derived.name())));
// expect: TypeError
Object.setPrototypeOf(Derived.prototype, {name: () => 'other'});
print(times(30, () => derived.name()));
// expect: other+

const notConstructor = () => {}, make = F => new F;
print(times(30, () => attempt(() => make(notConstructor))));
// expect: TypeError

const inherited = o => o.shared, parent = {shared: 1}, child = Object.create(parent);
times(30, () => inherited(child));
delete parent.shared;
Object.setPrototypeOf(parent, new Proxy({}, {get: (_, key) => `trapped ${key}`}));
print(times(30, () => inherited(child)));
// expect: trapped shared
