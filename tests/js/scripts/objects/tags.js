// Object.prototype.toString, and symbols.
const tag = (value) => Object.prototype.toString.call(value).slice(8, -1);

print([undefined, null, 1, "", true, 1n, Symbol()].map(tag).join());
print([{}, [], tag, /a/, new Date(0), new TypeError(), Object(1), new Map(), JSON].map(tag).join());
print(tag((function () { return arguments; })()), tag(new Proxy([], {})), tag(new Proxy(tag, {})));
print(tag({ [Symbol.toStringTag]: "Mine" }), tag({ [Symbol.toStringTag]: 1 }));

// A primitive's tag can be given later, and its getter sees a wrapper.
Object.defineProperty(String.prototype, Symbol.toStringTag, {
  get() { "use strict"; return typeof this; },
});
Number.prototype[Symbol.toStringTag] = "Count";
print(tag(""), tag(1));

print(Symbol.for("a") === Symbol.for("a"), Symbol.for("0") === Symbol.for(0), Symbol("a") === Symbol("a"));
print(typeof Symbol.keyFor(Symbol.for(0)), Symbol.keyFor(Symbol.iterator));
print(Symbol().description, Symbol("").description === "", Object(Symbol.split).toString());

// expect: Undefined,Null,Number,String,Boolean,BigInt,Symbol
// expect: Object,Array,Function,RegExp,Date,Error,Number,Map,JSON
// expect: Arguments Array Function
// expect: Mine Object
// expect: object Count
// expect: true true false
// expect: string undefined
// expect: undefined true Symbol(Symbol.split)
