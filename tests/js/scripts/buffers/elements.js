const values = [-1, 255.5, 256, 1.5, 2.5, NaN, 2 ** 32 + 3, "7"];
for (const Kind of [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint32Array, Float64Array])
    print(Kind.name, Kind.BYTES_PER_ELEMENT, new Kind(values).join());
print(BigInt64Array.of(2n ** 63n, -1n).join(), BigUint64Array.from([-1n]).join());

// Whatever spells a number is an element or nothing; it is never an ordinary property.
const bytes = new Uint8Array(2);
for (const key of [1, 2, -1, 1.5, "-0", "1e21", "1e+21", "Infinity", "NaN", "01", "Index"]) bytes[key] = 9;
print(Object.keys(bytes).join(), bytes[2], "1" in bytes, 2 in bytes);
print(Reflect.deleteProperty(bytes, 0), Reflect.defineProperty(bytes, 0, { writable: false }));

// No bits in a buffer make a NaN that is another kind of value.
const floats = new Float64Array(new Uint8Array(8).fill(255).buffer);
print(floats[0], floats.at(0), floats.includes(NaN), new DataView(floats.buffer).getFloat64(0));

// expect: Int8Array 1 -1,-1,0,1,2,0,3,7
// expect: Uint8Array 1 255,255,0,1,2,0,3,7
// expect: Uint8ClampedArray 1 0,255,255,2,2,0,255,7
// expect: Int16Array 2 -1,255,256,1,2,0,3,7
// expect: Uint32Array 4 4294967295,255,256,1,2,0,3,7
// expect: Float64Array 8 -1,255.5,256,1.5,2.5,NaN,4294967299,7
// expect: -9223372036854775808,-1 18446744073709551615
// expect: 0,1,1e21,01,Index undefined true false
// expect: false false
// expect: NaN NaN true NaN
