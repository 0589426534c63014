// Adding and removing at either end, on arrays and on array-likes.
const a = [];
print(a.push(1, 2, 3), a.unshift(-1, 0), a.join());
print(a.pop(), a.shift(), a.join());
print([].pop(), [].shift(), [,].pop(), [, 1].shift());

const queue = [];
let sum = 0;
for (let i = 0; i < 600; i++) {
    queue.push(i, i);
    sum += queue.shift();
}
print(sum, queue.length, queue[0], queue[599]);

const stack = [];
for (let i = 0; i < 600; i++) stack.unshift(i);
print(stack.length, stack[0], stack[599]);

const like = { length: 3, 0: "a", 2: "c" };
Array.prototype.unshift.call(like, "z");
print(JSON.stringify(like));
print(Array.prototype.shift.call(like), Array.prototype.pop.call(like), JSON.stringify(like));

for (const change of [(x) => x.push(1), (x) => x.pop(), (x) => x.shift(), (x) => x.unshift(1)]) {
    const frozen = Object.freeze([7]);
    try {
        change(frozen);
    } catch (error) {
        print(error.name, frozen.join());
    }
}

// expect: 3 5 -1,0,1,2,3
// expect: 3 -1 0,1,2
// expect: undefined undefined undefined undefined
// expect: 89700 600 300 599
// expect: 600 599 0
// expect: {"0":"z","1":"a","3":"c","length":4}
// expect: z c {"0":"a","length":2}
// expect: TypeError 7
// expect: TypeError 7
// expect: TypeError 7
// expect: TypeError 7
