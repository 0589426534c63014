// flags: --memory-limit 32M
// stress: 0
// Past a maximum comes a RangeError of its own, before any memory is asked for.
let longest = "x";
for (let i = 0; i < 29; i++) longest = longest + longest + "x";
print(longest.length === 2 ** 30 - 1);

for (const action of [
  () => longest + "x",
  () => `${longest}${longest}`,
  () => longest.concat("x"),
  () => [longest, longest].join(""),
  () => "x".repeat(2 ** 30),
  () => "x".padEnd(2 ** 30),
  () => Array(2 ** 32 - 1).join(),
  () => JSON.stringify(Array(2 ** 32 - 1)),
  () => Array(2 ** 32),
  () => ([].length = 2 ** 32),
  () => Array(2 ** 32 - 1).push(1),
  () => Array(2 ** 28 + 1).fill(0),
  () => Array(2 ** 28 + 1).toReversed(),
  () => Array.from({ length: 2 ** 28 + 1 }),
  () => Math.max.apply(null, { length: 2 ** 20 + 1 }),
  () => new ArrayBuffer(2 ** 31),
  () => new Float64Array(2 ** 28),
  () => new Uint8Array({ length: 2 ** 31 }),
  () => 1n << 1048576n,
  () => 3n ** 10000000000n,
  () => BigInt.asUintN(2 ** 40, -1n),
  () => BigInt("9".repeat(400000)),
]) {
  try {
    action();
    print(`${action} gave no error`);
  } catch (error) {
    if (!(error instanceof RangeError) || error.message === "Out of memory") print(`${action} threw ${error}`);
  }
}
print((1n << 1048575n) > 0n, Array(2 ** 32 - 1).length);

// expect: true
// expect: true 4294967295
