// A BigInt has at most 2^20 bits, and asking for more fails at once.
// stress: 0
function isRefused(action) {
    try {
        action();
        return false;
    } catch (error) {
        return error instanceof RangeError;
    }
}

const bits = 2n ** 20n;
const top = 1n << (bits - 1n);
const largest = top - 1n + top;
print(largest.toString(16).length, BigInt(String(largest)) === largest); // expect: 262144 true
print(2n ** (bits - 1n) === top, largest / top, BigInt.asUintN(2 ** 20, -1n) === largest);
// expect: true 1 true

const excesses = [
    () => largest + 1n,
    () => ~largest,
    () => -largest & -2n,
    () => top * 2n,
    () => top * top,
    () => 1n << bits,
    () => 1n >> -largest,
    () => 2n ** bits,
    () => 3n ** (bits - 1n),
    () => 2n ** largest,
    () => BigInt.asUintN(2 ** 20 + 1, -1n),
    () => BigInt("9".repeat(1e6)),
];
print(excesses.filter(isRefused).length); // expect: 12
