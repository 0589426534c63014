// call, apply, bind, and functions made from text.
const attempt = (action) => { try { action(); print("allowed"); } catch (e) { print(e.name); } };
function list(a, b, c) { "use strict"; return [this, ...arguments].join(); }

print(list.call("t", 1, 2), list.apply("t", { length: 2, 0: "x" }), list.apply("t"));
const bound = list.bind("t", 1).bind("ignored", 2);
print(bound(3), bound.name, bound.length);
Object.defineProperty(list, "length", { value: 1000 });
print(list.bind(null, 1).length);
Object.defineProperty(list, "length", { value: Infinity });
print(list.bind(null, 1).length);

class Pair { constructor(a, b) { this.text = [a, b, new.target.name].join(); } }
const Half = Pair.bind(null, "left");
print(new Half("right").text, new Pair() instanceof Half, "prototype" in Half);
attempt(() => new ((() => {}).bind())());

const add = new Function("a", "b = 2", "return a + b // the sum");
print(add(1), JSON.stringify(String(add)));
attempt(() => Function("a /*", "*/) {"));
attempt(() => Function("}, function () {"));

const GeneratorFunction = (function* () {}).constructor;
print([...GeneratorFunction("n", "yield n; yield n + 1")(1)].join());
print((async function () {}).constructor.name, (async function* () {})[Symbol.toStringTag]);
class Callable extends Function {}
print(new Callable("return 5")(), new Callable() instanceof Callable);
attempt(() => list.caller);

// expect: t,1,2 t,x, t
// expect: t,1,2,3 bound bound list 1
// expect: 999
// expect: Infinity
// expect: left,right,Pair true false
// expect: TypeError
// expect: 3 "function anonymous(a,b = 2\n) {\nreturn a + b // the sum\n}"
// expect: SyntaxError
// expect: SyntaxError
// expect: 1,2
// expect: AsyncFunction AsyncGeneratorFunction
// expect: 5 true
// expect: TypeError
