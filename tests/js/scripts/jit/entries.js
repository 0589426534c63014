// Entering a function that has a loop clears the frame's copies of the variables that it writes.
function last(f) {
  let result;
  for (let i = 0; i < 600; i++) result = f();
  return JSON.stringify(result);
}

function strictArguments(a, b) { "use strict"; while (a < 3) a++; return [a, b, ...arguments] }
print(last(() => strictArguments(1, 2))); // expect: [3,2,1,2]

function mappedArguments(a) { while (a < 3) a++; return [a, ...arguments] }
print(last(() => mappedArguments(1, 2))); // expect: [3,3,2]

function defaultsAndRest(a, b = a, ...rest) { while (a < 3) a++; return [a, b, rest] }
print(last(() => defaultsAndRest(1, undefined, 5))); // expect: [3,1,[5]]

function forwards(a) { "use strict"; while (a < 3) a++; return Array.of.apply(null, arguments) }
print(last(() => forwards(1, 2))); // expect: [1,2]

function caught(a, b) { try { for (;; b++) if (b > 3) throw 0; } catch { return [a++, b] } }
print(last(() => caught(1, 2))); // expect: [1,4]

function* resumed(a, b) { for (; a < 3; a++) yield a; yield b++ }
print(last(() => [...resumed(1, 7)])); // expect: [1,2,7]

// Its loop is entered midway, and left by an exit, with values that the loop never touches.
function Midway(count) {
  let before = [count], sum = 0;
  for (let i = 0; i < count; i++) sum += i < count - 1 ? 1 : 0.5;
  this.seen = [before, sum, new.target.name];
  before = null;
}
print(JSON.stringify(new Midway(9000))); // expect: {"seen":[[9000],8999.5,"Midway"]}
