// A buffer that is detached in the middle of a method is not touched again.
// flags: --test262
function attempt(action) {
    const array = Uint8Array.of(3, 2, 1);
    const detaching = (result) => ({ valueOf: () => ($262.detachArrayBuffer(array.buffer), result) });
    try {
        print(action(array, detaching));
    } catch (error) {
        print(error.name);
    }
}
attempt((a, detaching) => ((a[0] = detaching(1)), [a[0], a.length, a.byteLength].join())); // expect: ,0,0
attempt((a, detaching) => a.fill(detaching(1))); // expect: TypeError
attempt((a, detaching) => a.copyWithin(0, detaching(1))); // expect: TypeError
attempt((a, detaching) => a.slice(detaching(1))); // expect: TypeError
attempt((a, detaching) => a.subarray(detaching(1))); // expect: TypeError
attempt((a, detaching) => a.with(0, detaching(1))); // expect: RangeError
attempt((a, detaching) => a.set([1, detaching(1), 1])); // expect: undefined
attempt((a, detaching) => a.indexOf(1, detaching(0))); // expect: -1
attempt((a, detaching) => a.includes(undefined, detaching(0))); // expect: true
attempt((a, detaching) => a.sort(() => detaching(-1)).length); // expect: 0
attempt((a, detaching) => a.map((x) => x + detaching(1)).join()); // expect: 4,0,0
attempt((a, detaching) => a.buffer.slice(detaching(1))); // expect: TypeError
attempt((a, detaching) => new DataView(a.buffer).setInt8(0, detaching(1))); // expect: TypeError
attempt((a, detaching) => new Int8Array(a.buffer, 0, detaching(1))); // expect: TypeError
attempt((a, detaching) => Array.from(a, () => +detaching(1))); // expect: TypeError
