// Each error in a long function finds its own place, wherever that lies in the table of positions.
// stress: 5000
const count = 1000;
const errors = [];
let text = "";
for (let i = 0; i < count; i++)
  text += " ".repeat(i % 7) + `try { o.f${i}(); } catch (e) { errors.push(e); }\n`;
(0, eval)("var o = {};" + "\n" + text);

const isRight = (error, i) =>
  error.message === `o.f${i} is not a function` &&
  error.stack.split("\n")[1].endsWith(`<eval>:${i + 2}:${(i % 7) + 9}`);
print(errors.length, errors.findIndex((error, i) => !isRight(error, i))); // expect: 1000 -1
