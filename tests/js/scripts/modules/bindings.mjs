import next, { count, "a name" as alias } from "./fixtures/counter.mjs";
import * as stars from "./fixtures/stars.mjs";
const read = () => [count, alias, stars.count, stars.inner.count, eval("count")].join("");
print(read(), next(), read(), next(), read(), next.name); // expect: 00000 1 11111 2 22222 default
try { count = 5; } catch (error) { print(error.name, count); } // expect: TypeError 2

// A star leaves out the default export, and a name that two stars disagree on.
print(Object.keys(stars)); // expect: a name,count,inner,loadSibling,meta
print(Reflect.set(stars, "count", 1), Reflect.deleteProperty(stars, "count"), Object.isSealed(stars)); // expect: false false true
print(Object.getPrototypeOf(stars), stars[Symbol.toStringTag], this); // expect: null Module undefined
