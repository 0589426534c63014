// sort is stable, quick on ordered input, and keeps every element whatever the comparator does.
print([10, 9, undefined, , "a", -1].sort().join(), 5 in [3, , 1, , 2, ,].sort());

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647);
const keys = Array.from({ length: 500 }, () => random() % 16);
const order = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b]);
print(order.every((x, i) => !i || (keys[order[i - 1]] - keys[x] || order[i - 1] - x) < 0));

function comparisons(array) {
    let count = 0;
    array.sort((a, b) => (count++, a - b));
    return array.every((x, i) => x === i) ? count : NaN;
}
print(comparisons(keys.map((_, i) => i)) < 550, comparisons(keys.map((_, i) => 499 - i)) < 550);

const shuffled = keys.map((_, i) => i).sort(() => (random() % 3) - 1);
print(comparisons(shuffled) > 0);

const kept = [3, 1, 2];
try {
    kept.sort(() => { throw "stop"; });
} catch (error) {
    print(error, kept.join());
}
print(kept.sort((a, b) => ((kept.length = 0), a - b)).join());
print(kept.toSorted((a, b) => b - a).join(), kept.join());

// expect: -1,10,9,a,, false
// expect: true
// expect: true true
// expect: true
// expect: stop 3,1,2
// expect: 1,2,3
// expect: 3,2,1 1,2,3
