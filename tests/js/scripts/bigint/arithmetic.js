// Results that cross the boundary between one limb and two, with each sign.
function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

const limb = 2n ** 64n;
print(limb - 1n + 1n, -limb + 1n, limb - limb, 1n - limb * limb);
// expect: 18446744073709551616 -18446744073709551615 0 -340282366920938463463374607431768211455
print((limb - 1n) * (1n - limb), limb * 0n, -limb * -limb);
// expect: -340282366920938463426481119284349108225 0 340282366920938463463374607431768211456
print(-7n / 2n, -7n % 2n, 7n % -2n, 5n / limb, -5n % limb); // expect: -3 -1 1 0 -5
print(-(limb ** 3n) / (limb + 1n), -(limb ** 3n) % (limb + 1n), limb / -3n, limb % 7n);
// expect: -340282366920938463444927863358058659840 -18446744073709551616 -6148914691236517205 2
print(0n ** 0n, 0n ** limb, (-1n) ** limb, (-1n) ** (limb + 1n), (-3n) ** 41n);
// expect: 1 0 1 -1 -36472996377170786403
let counter = limb - 1n;
print(++counter, --counter, -counter, -0n, ~limb, ~-limb);
// expect: 18446744073709551616 18446744073709551615 -18446744073709551615 0 -18446744073709551617 18446744073709551615
print(failure(() => 1n / 0n), failure(() => limb % 0n), failure(() => 2n ** -1n));
// expect: RangeError RangeError RangeError
print(failure(() => 1n + 1), failure(() => 1n >>> 0n), failure(() => +1n));
// expect: TypeError TypeError TypeError
