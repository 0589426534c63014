// Each frame has its function, line and column, through natives, accessors, evals and resumptions.
const frames = (count) => new Error().stack.split("\n    at ").slice(2, 2 + count).join(" < ");
const object = { get field() { return [0].map(function each() { return frames(3); })[0]; } };
print(object.field); // expect: each (stacks.js:3:72) < map (native) < get field (stacks.js:3:43)
print(eval("\n frames(2)")); // expect: <eval>:2:2 < stacks.js:5:7
function* steps() { yield; yield frames(1); }
print([...steps()][1]); // expect: steps (stacks.js:6:34)
(async function resumed() { await null; print(frames(1)); })(); // expect: resumed (stacks.js:8:47)
