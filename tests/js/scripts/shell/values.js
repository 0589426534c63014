// How console.log shows each kind of value.
const log = console.log;
log("a", 1, -0, 1n, null, undefined, Symbol("s")); // expect: a 1 -0 1n null undefined Symbol(s)
log(["a", "it's", "b\n"]); // expect: [ 'a', "it's", 'b\n' ]
log([1, , , 4], Array(1e9)); // expect: [ 1, <2 empty items>, 4 ] [ <1000000000 empty items> ]
log({ a: { b: { c: { d: 1 } } } }); // expect: { a: { b: { c: [Object] } } }
log({ "a-b": 1, get c() {}, [Symbol("k")]: 2 }); // expect: { 'a-b': 1, c: [Getter], [Symbol(k)]: 2 }
log(new Map([[1, {}]]), new Set("ab")); // expect: Map(1) { 1 => {} } Set(2) { 'a', 'b' }
const letters = new Map([["a", 1], ["b", 2]]), keys = letters.keys();
keys.next();
log(keys, ...keys, "and"); // expect: Object [Map Iterator] {} b and
log(letters.values()); // expect: Object [Map Iterator] { 1, 2 }
const pairs = letters.entries();
pairs.next();
log(pairs); // expect: Object [Map Iterator] { [ 'b', 2 ] }
log(...pairs, new Set("a").values()); // expect: [ 'b', 2 ] Object [Set Iterator] { 'a' }
log(new WeakSet()); // expect: WeakSet { <items unknown> }

class Point { x = 1; #hidden = 2; }
class Pixel extends Point {}
log(new Pixel(), Pixel); // expect: Pixel { x: 1 } [class Pixel extends Point]
log(() => 1, async function* f() {}); // expect: [Function (anonymous)] [AsyncGeneratorFunction: f]
log(Object.create(null)); // expect: [Object: null prototype] {}
log(new Date(0), new Date(NaN), /a\//gi); // expect: 1970-01-01T00:00:00.000Z Invalid Date /a\//gi
log(Object(1), Object("s")); // expect: [Number: 1] [String: 's']
log(Promise.resolve(4), new Promise(() => {})); // expect: Promise { 4 } Promise { <pending> }
log(Float32Array.of(0.5)); // expect: Float32Array(1) [ 0.5 ]

const ring = { name: "ring" };
ring.next = ring;
log(ring); // expect: <ref *1> { name: 'ring', next: [Circular *1] }

const { proxy, revoke } = Proxy.revocable([1], {});
log(proxy); // expect: [ 1 ]
revoke();
log(proxy); // expect: <Revoked Proxy>

log({ first: "x".repeat(40), second: ["y".repeat(40)] });
// expect: {
// expect:   first: 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
// expect:   second: [ 'yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy' ]
// expect: }
