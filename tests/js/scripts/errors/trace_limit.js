// Error.stackTraceLimit bounds the frames that an error notes when it is made.
const deep = (depth) => depth ? deep(depth - 1) : new Error();
const count = (error) => error.stack.split("\n").length - 1;
print(Error.stackTraceLimit, count(deep(30))); // expect: 10 10
print(Object.hasOwn(TypeError, "stackTraceLimit")); // expect: false
const counts = [0, 2.9, 25, Infinity, -1, NaN, "5"].map((limit) => {
  Error.stackTraceLimit = limit;
  return count(deep(30));
});
print(counts); // expect: 0,2,25,34,0,0,0
Error.stackTraceLimit = 1;
try { [0].map(() => null.x); } catch (error) { print(count(error)); } // expect: 1
Object.defineProperty(Error, "stackTraceLimit", { get() { throw 1; } });
print(count(deep(3))); // expect: 0
