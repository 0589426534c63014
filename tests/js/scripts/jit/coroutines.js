// Generators and async functions keep their variables across each suspension.
function* running(step) {
  let total = 0;
  try {
    for (let i = 0; ; i++) total += (yield total) ?? step * i;
  } finally {
    yield `ended at ${total}`;
  }
}
function drive(step, last) {
  const generator = running(step);
  for (let i = 0; i < 40; i++) generator.next();
  return last(generator).value;
}
print(drive(1, g => g.next()), drive(0.5, g => g.next()), drive(1, g => g.next('text')));
// expect: 780 390 741text
print(drive(1, g => g.return()), drive(2, g => g.throw(1)));
// expect: ended at 741 ended at 1482

function* tree(depth) { if (depth) { yield* tree(depth - 1); yield depth; yield* tree(depth - 1); } }
print([...tree(6)].reduce((a, b) => a + b));
// expect: 120

// An assumption fails while it is suspended.
var factor = 1;
function* scaled() { for (;;) yield factor * 2; }
const waiting = scaled();
for (let i = 0; i < 40; i++) waiting.next();
factor = 5;
print(waiting.next().value);
// expect: 10

async function sum(n, bad) {
  let total = 0.5;
  for (let i = 0; i < n; i++)
    try { total += await (i === bad ? Promise.reject(100) : i); } catch (thrown) { total -= thrown; }
  return total;
}
async function* count(n) { for (let i = 0; i < n; i++) yield await i; }
(async () => {
  let total = 0;
  for await (const i of count(40)) total += i;
  print(await sum(40), await sum(40, 30), total);
  // expect: 780.5 650.5 780
})();
