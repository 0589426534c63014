// Descriptors, integrity levels and prototypes.
const show = (value) => print(JSON.stringify(value));
const attempt = (action) => { try { action(); print("allowed"); } catch (e) { print(e.name); } };

const object = Object.create({ inherited: 1 }, { a: { value: 1 }, b: { get() { return 2; } } });
show(Object.getOwnPropertyDescriptor(object, "a"));
print(Object.keys(Object.getOwnPropertyDescriptors(object).b).join());
print(Object.hasOwn(object, "a"), object.hasOwnProperty("inherited"), object.propertyIsEnumerable("a"));

// A descriptor's fields may be inherited.
show(Object.defineProperty({}, "x", Object.create({ value: 7, enumerable: true })));
attempt(() => Object.defineProperty({}, "x", { get: 1 }));
attempt(() => Object.defineProperty({}, "x", { get: undefined, writable: false }));

// One bad descriptor, and none is applied.
const untouched = {};
attempt(() => Object.defineProperties(untouched, { a: { value: 1 }, b: 2 }));
print("a" in untouched);

const levels = (o) => [Object.isExtensible(o), Object.isSealed(o), Object.isFrozen(o)].join();
print(levels({}), levels(Object.preventExtensions({ a: 1 })), levels(Object.seal([1])));
print(levels(Object.freeze({ get a() {}, b: 1 })), levels(Object.preventExtensions({})), levels(1));

const parent = {}, child = { __proto__: parent };
attempt(() => { parent.__proto__ = child; });
attempt(() => Object.setPrototypeOf(Object.prototype, Object.create(null)));
attempt(() => Object.setPrototypeOf(Object.freeze({}), null));
print(parent.isPrototypeOf(child), child.isPrototypeOf(child));

parent.__defineGetter__("x", () => "got");
print(child.x, typeof child.__lookupGetter__("x"), child.__lookupSetter__("x"));

// expect: {"value":1,"writable":false,"enumerable":false,"configurable":false}
// expect: get,set,enumerable,configurable
// expect: true false false
// expect: {"x":7}
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: false
// expect: true,false,false false,false,false false,true,false
// expect: false,true,true false,true,true false,true,true
// expect: TypeError
// expect: TypeError
// expect: TypeError
// expect: true false
// expect: got function undefined
