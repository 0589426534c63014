// A message names the expression or the value at fault.
function say(source) {
    try { (0, eval)(source); } catch (error) { print(String(error)); }
}
say("missing"); // expect: ReferenceError: missing is not defined
say("early; let early"); // expect: ReferenceError: Cannot access 'early' before initialization
say("const fixed = 1; fixed++"); // expect: TypeError: fixed is a constant and cannot be assigned
say("({}).a.b"); // expect: TypeError: Cannot read properties of undefined (reading 'b')
say("({}).a.b = 1"); // expect: TypeError: Cannot set properties of undefined (setting 'b')
say("Math.PI.round()"); // expect: TypeError: Math.PI.round is not a function
say("new Math.abs"); // expect: TypeError: Math.abs is not a constructor
say("[...Math.PI]"); // expect: TypeError: Math.PI is not iterable
say("class A {} A()"); // expect: TypeError: Class constructor A cannot be invoked without 'new'
say("'use strict'; Math.PI = 3"); // expect: TypeError: Cannot assign to read only property 'PI' of an object
say("new Array(-1)"); // expect: RangeError: -1 is not a valid array length
say("let twice, twice"); // expect: SyntaxError: 'twice' has already been declared
say("({ a: 1"); // expect: SyntaxError: Expected ',' or '}' but found the end of the input
say("await 1"); // expect: SyntaxError: 'await' is only valid in an async function or at a module's top level
for (const value of [{}, [], () => {}]) {
  try { Symbol.keyFor(value); } catch (error) { print(error.message); }
}
// expect: An object is not a symbol
// expect: An array is not a symbol
// expect: A function is not a symbol
try { new class extends null {}; } catch (error) { print(error.message); }
// expect: Function.prototype is not a constructor
