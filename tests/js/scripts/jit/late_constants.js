// A divisor that only the passes find to be 0.
function remainder(x, isZero) {
  const box = {divisor: 0};
  return isZero ? x % box.divisor : x;
}
let sum = 0;
for (let i = 0; i < 50; i++) sum += remainder(i, false);
print(sum, remainder(3, true)); // expect: 1225 NaN

// A step whose jump leads to the next instruction leaves its variable as it was.
function third(items) {
  const [, , value = "default"] = items;
  return value;
}
const short = {*[Symbol.iterator]() { yield 1; }};
const seen = new Set();
for (let i = 0; i < 50; i++) seen.add(third(i % 2 ? short : new Set([1, 2, 3])));
print([...seen].join()); // expect: 3,default
