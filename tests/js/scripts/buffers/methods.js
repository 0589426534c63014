const of = (...values) => Int16Array.from(values);
const whole = of(1, 2, 3, 4, 5), part = whole.subarray(1, -1);
part.fill(-7, 1);
print(whole.join(), part.byteOffset, part.byteLength, part.slice(1).join(), part.buffer === whole.buffer);
print(of(1, 2, 3, 4).copyWithin(1, 0).join(), of(1, 2, 3).reverse().join(), of(1, 2).with(-1, 9).join());
print(of(1, 2, 3).map((x) => x * 20000).join(), of(1, 2, 3).filter((x) => x & 1).join());
print(of(1, 2, 1).lastIndexOf(1), of(1).indexOf(1.5), Uint8Array.of(0, 1).indexOf(257), [...part.entries()].join(";"));

// A source on the same buffer is read before it is overwritten.
const bytes = Uint8Array.of(1, 2, 3, 4, 0, 0, 0, 0), wide = new Uint16Array(bytes.buffer);
wide.set(bytes.subarray(0, 4));
print(wide.join(), new Uint8ClampedArray(Int8Array.of(-1, 5)).join());

const long = new Uint8Array(200001).fill(3);
long[0] = 1;
long.copyWithin(1, 0);
print(long.lastIndexOf(1), long[200000], new Uint8Array(long.buffer.slice(1, 3)).join());

for (const action of [
    () => whole.set([1, 2], 4),
    () => whole.set(new BigInt64Array(1)),
    () => new Int32Array(new ArrayBuffer(6)),
    () => new Int32Array(new ArrayBuffer(8), 4, 2),
    () => new Float64Array(2 ** 50),
    () => new ArrayBuffer(-1),
])
    try {
        action();
    } catch (error) {
        print(error.name);
    }

// expect: 1,2,-7,-7,5 2 6 -7,-7 true
// expect: 1,1,2,3 3,2,1 1,9
// expect: 20000,-25536,-5536 1,3
// expect: 2 -1 -1 0,2;1,-7;2,-7
// expect: 1,2,3,4 0,5
// expect: 1 3 1,3
// expect: RangeError
// expect: TypeError
// expect: RangeError
// expect: RangeError
// expect: RangeError
// expect: RangeError
