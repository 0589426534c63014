// splice moves whichever side is shorter. Each case is compared with the steps for an array-like.
// stress: 16
let cases = 0, wrong = 0;
for (let start = 0; start <= 6; start++)
    for (const removed of [0, 1, 3, 9])
        for (const added of [[], ["x"], ["x", "y", "z", "w"]]) {
            const array = [0, 1, , 3, , 5], like = { length: 6, 0: 0, 1: 1, 3: 3, 5: 5 };
            const taken = array.splice(start, removed, ...added);
            const expected = Array.prototype.splice.call(like, start, removed, ...added);
            let same = array.length === like.length && taken.join() === expected.join();
            for (let i = 0; i < 12; i++) same &&= array[i] === like[i] && i in array === i in like;
            cases++;
            if (!same) wrong++;
        }
print(cases, wrong);

const shrinking = [1, 2, 3, 4, 5];
const gone = shrinking.splice(1, { valueOf: () => ((shrinking.length = 2), 2) }, "x");
print(gone.length, gone.join(), shrinking.length, shrinking.join());
print([1, 2, 3].splice().length, [1, 2, 3].splice(-2).join(), [1, 2, 3].splice(1, undefined).length);

// expect: 84 0
// expect: 2 2, 4 1,x,,
// expect: 0 2,3 0
