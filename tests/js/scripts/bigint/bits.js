// Negative numbers behave as two's complement.
const limb = 1n << 64n;
print(-limb & -1n, (1n - limb) & -2n, -limb | 5n, -limb ^ limb, (limb + 6n) & 3n, -limb & 0n);
// expect: -18446744073709551616 -18446744073709551616 -18446744073709551611 -36893488147419103232 2 0
print(-5n >> 1n, -limb >> 64n, (-limb - 1n) >> 64n, -1n >> limb, 5n >> limb, 0n << limb);
// expect: -3 -1 -2 -1 0 0
print(3n << 127n, -3n << -1n, 3n >> -64n, (1n - limb ** 3n) >> 64n);
// expect: 510423550381407695195061911147652317184 -2 55340232221128654848 -340282366920938463463374607431768211456
print(BigInt.asIntN(64, limb / 2n), BigInt.asUintN(64, -1n), BigInt.asIntN(3, -4n));
// expect: -9223372036854775808 18446744073709551615 -4
print(BigInt.asIntN(65, limb), BigInt.asUintN(65, -limb), BigInt.asIntN(0, -1n));
// expect: -18446744073709551616 18446744073709551616 0
print(BigInt.asIntN(2 ** 53 - 1, -5n), BigInt.asUintN(2 ** 53 - 1, 5n)); // expect: -5 5
