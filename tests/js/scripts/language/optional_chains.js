var o = { inner: { name: "inner", get() { return this.name; } }, none: null }, count = 0;
print(o?.inner?.name, o.none?.a.b[count++].c(), o.missing?.(count++), count);
// expect: inner undefined undefined 0
print(o.inner.get?.(), o?.inner.get(), (o?.inner.get)(), o.inner?.["get"]());
// expect: inner inner inner inner
print(delete o.none?.x, delete o?.inner, "inner" in o); // expect: true true false
try { (o.none?.a).b; } catch (error) { print(error.name); } // expect: TypeError
