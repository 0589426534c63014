// A module that waits holds up those that import it, and not its siblings.
import log from "./fixtures/log.mjs";
import "./fixtures/after_slow.mjs";
import "./fixtures/quick.mjs";
print(log); // expect: slow starts,quick,slow ends,after slow
for await (const value of [Promise.resolve("a"), "b"]) log.push(value);
print(log.slice(-2)); // expect: a,b
