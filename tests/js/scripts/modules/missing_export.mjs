import { absent } from "./fixtures/counter.mjs";
// expect error: SyntaxError
// expect error: absent
