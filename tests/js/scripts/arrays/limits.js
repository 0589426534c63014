// Sizes past the limits are refused at once.
function attempt(action) {
    try {
        print(action());
    } catch (error) {
        print(error.name);
    }
}
const longest = 2 ** 32 - 1;
attempt(() => Array(longest).length);
attempt(() => Array(longest + 1));
attempt(() => Array(1.5));
attempt(() => Array(longest).join("ab"));
attempt(() => Array(longest).push(1));
attempt(() => Array.prototype.push.call({ length: 2 ** 53 - 1 }, 1));
attempt(() => Array.prototype.toReversed.call({ length: 2 ** 32 }));
attempt(() => [1].with(1, 0));

const ring = [];
ring.push(ring);
attempt(() => ring.flat(Infinity));

// expect: 4294967295
// expect: RangeError
// expect: RangeError
// expect: RangeError
// expect: RangeError
// expect: TypeError
// expect: RangeError
// expect: RangeError
// expect: RangeError
