// JSON.stringify, also on values that change while they are written.
const show = (...values) => print(JSON.stringify(...values));
const outcome = (action) => { try { return action(); } catch (e) { return e.name; } };

show([1, -0, 1e21, NaN, undefined, show, Symbol(), , null, Object(2), Object("s"), Object(false)]);
show({ a: undefined, b: show, [Symbol()]: 1, c: Object(Symbol()), 1: new Date(0) });
show(undefined);
show('eight ch"\\/\b\f\n\r\t\0\x1f and \ud800 \udc00\ud800');
print(escape(JSON.stringify("\xa2\xdc\x80\x7f plain \ud83d\ude00")));

show({ a: { toJSON: (key) => key }, b: [{ toJSON: (key) => typeof key }] });
show({ a: 1, b: [2, 3] }, (key, value) => (typeof value === "number" ? key + value : value));
show({ a: 1, b: { a: 2, c: 3 }, 1: 4 }, ["b", "a", "b", 1, Object("a"), {}]);
show({ a: [], b: {}, c: [1, { d: undefined }] }, null, 1);
print(JSON.stringify([1], null, "0123456789ab").split("\n")[1]);

const changing = { a: { toJSON() { delete changing.b; changing.c = "new"; changing.d = 1; } }, b: 1, c: 2 };
show(changing);
const shrinking = [{ toJSON() { shrinking.length = 1; return 0; } }, 1, 2];
show(shrinking);
show(new Proxy([new Proxy({ get a() { return 1; } }, {})], {}));

// A value may be met twice, at any depth, but not inside itself.
const nest = (depth, inner) => (depth ? [nest(depth - 1, inner)] : inner);
for (const depth of [0, 31, 32, 40]) {
  const shared = {}, loop = [];
  loop.push(nest(3, loop));
  print(JSON.stringify(nest(depth, [shared, shared])).length, outcome(() => JSON.stringify(nest(depth, loop))));
}
print(outcome(() => JSON.stringify([1n])));

// expect: [1,0,1e+21,null,null,null,null,null,null,2,"s",false]
// expect: {"1":"1970-01-01T00:00:00.000Z","c":{}}
// expect: undefined
// expect: "eight ch\"\\/\b\f\n\r\t\u0000\u001f and \ud800 \udc00\ud800"
// expect: %22%A2%DC%80%7F%20plain%20%uD83D%uDE00%22
// expect: {"a":"a","b":["string"]}
// expect: {"a":"a1","b":["02","13"]}
// expect: {"b":{"a":2},"a":1,"1":4}
// expect: {
// expect:  "a": [],
// expect:  "b": {},
// expect:  "c": [
// expect:   1,
// expect:   {}
// expect:  ]
// expect: }
// expect: 01234567891
// expect: {"c":"new"}
// expect: [0,null,null]
// expect: [{"a":1}]
// expect: 7 TypeError
// expect: 69 TypeError
// expect: 71 TypeError
// expect: 87 TypeError
// expect: TypeError
