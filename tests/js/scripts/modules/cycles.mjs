// In a cycle, functions are ready before their module runs, and other bindings are not.
import { isEven, late, seenEarly } from "./fixtures/even.mjs";
import * as self from "./cycles.mjs";
print(isEven(7), late, seenEarly); // expect: false ready true,ReferenceError
try { self.mine; } catch (error) { print(error.name, "mine" in self); } // expect: ReferenceError true
export const mine = 1;
print(self.mine); // expect: 1
