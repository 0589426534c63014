import "./fixtures/throws.mjs";
print("not reached");
// expect error: RangeError: from a module
// expect error: throws.mjs:4
