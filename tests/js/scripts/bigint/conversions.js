function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

print(BigInt(""), BigInt(" -12\n"), BigInt("0Xff"), BigInt("0b" + "0".repeat(99) + "1"), BigInt(true));
// expect: 0 -12 255 1 1
print(["-", "0x", "-0x1", "1n", "1.0", "1_0"].map((text) => failure(() => BigInt(text))).join());
// expect: SyntaxError,SyntaxError,SyntaxError,SyntaxError,SyntaxError,SyntaxError
print(BigInt(1e30), BigInt(-0), failure(() => BigInt(0.5)), failure(() => BigInt(null)));
// expect: 1000000000000000019884624838656 0 RangeError TypeError
print((-(36n ** 20n)).toString(36), 0n.toString(2), Object(255n).toString(16));
// expect: -100000000000000000000 0 ff

// A tie goes to the even neighbour, unless a bit far below breaks it.
const tie = (2n ** 53n + 1n) << 200n;
print(Number(tie) === 2 ** 253, Number(tie + 1n) > 2 ** 253, Number(-(2n ** 1024n)));
// expect: true true -Infinity
print(tie > 2 ** 253, 2n ** 253n == 2 ** 253, -tie < -(2 ** 253), 1n < 1.5, 0n == -0, 1n < NaN);
// expect: true true true true true false
print(2n ** 2000n < Infinity, "10" == 10n, new Set([2n ** 70n, 2n ** 70n, -(2n ** 70n)]).size);
// expect: true true 2
