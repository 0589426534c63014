// Sorting by bits gives the order that comparing does.
// stress: 16
print(Array.from(Float32Array.of(NaN, 0, -0, Infinity, -1, -Infinity).sort(), (x) => 1 / x).join());
const negativeNaN = new Float64Array(BigInt64Array.of(-1n, 0n).buffer);
print(negativeNaN.sort().join(), Uint8Array.of(10, 9).toSorted().join());

let seed = 7;
for (const Kind of [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array]) {
    const array = new Kind(400), bytes = new Uint8Array(array.buffer);
    for (let i = 0; i < bytes.length; i++) bytes[i] = (seed = (seed * 48271) % 2147483647) & 0xa1;
    const expected = array.toSorted((a, b) => (a < b ? -1 : a > b ? 1 : 0));
    print(Kind.name, array.sort().every((x, i) => x === expected[i]));
}

// expect: 0,-1,-Infinity,Infinity,0,NaN
// expect: 0,NaN 9,10
// expect: Int8Array true
// expect: Uint8Array true
// expect: Int16Array true
// expect: Uint16Array true
// expect: Int32Array true
// expect: Uint32Array true
// expect: Float32Array true
// expect: Float64Array true
// expect: BigInt64Array true
// expect: BigUint64Array true
