// Random operands, rich in empty and full limbs, obey the laws of arithmetic.
// stress: 50
let seed = 1;
const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;

function operand() {
    let digits = "0x0";
    for (let count = below(4) ? below(8) : below(200); count--; )
        digits += ["00000000", "ffffffff", below(2 ** 31).toString(16)][below(3)];
    return below(2) ? BigInt(digits) : -BigInt(digits);
}

const laws = {
    sum: (a, b) => a + b - a === b,
    square: (a, b) => (a + b) ** 2n === a * a + 2n * a * b + b * b,
    division: (a, b) => b === 0n || (a / b) * b + (a % b) === a,
    bits: (a, b) => (a & b) + (a | b) === a + b && (a ^ b) === (a | b) - (a & b),
    left: (a, b, n) => a << n === a * 2n ** n,
    right: (a, b, n) => ((a >> n) << n) + BigInt.asUintN(Number(n), a) === a,
    signed: (a, b, n) => BigInt.asIntN(Number(n) + 1, a) === ((a + 2n ** n) & ~(-2n << n)) - 2n ** n,
    text: (a) => BigInt(String(a)) === a,
};
let held = 0;
for (let round = 0; round < 300; round++) {
    const operands = [operand(), operand(), BigInt(below(4) ? below(200) : 64 * below(4))];
    for (const name in laws) {
        if (!laws[name](...operands))
            throw new Error(name + " fails for " + operands);
        held++;
    }
}
print(held); // expect: 2400
