// The helpers take only as many values as they need.
let taken = 0;
function* naturals() { for (let n = 0; ; n++) { taken++; yield n; } }

const squares = naturals().drop(1).filter((n) => n % 2).map((n, i) => `${i}:${n * n}`).take(3);
print(taken, squares.toArray().join(), taken, squares.next().done);
print([...naturals().take(4).flatMap((n) => (n % 2 ? [] : new Set([n, -n - 1])))].join());
print(naturals().take(4).reduce((sum, n, i) => sum + n * i), [].values().reduce(() => {}, undefined));
print(naturals().some((n) => n > 2), naturals().every((n) => n < 2), naturals().find((n) => n > 5));
print([].values().some(Boolean), [].values().every(Boolean), [undefined].values().some(() => true));
new Map([["a", 1]]).keys().forEach((key, i) => print(key, i));

const bare = { left: 2, next() { return { value: this.left, done: !this.left-- }; } };
print(Iterator.from(bare).map((n) => n * 2).toArray().join(), Iterator.from("hi").toArray().join());
const generator = naturals();
print(Iterator.from(generator) === generator, String(squares), String(Iterator.from(bare)));

class Ones extends Iterator { next() { return { value: 1 }; } }
print(new Ones().take(2).toArray().join());
const ones = new Ones();
ones[Symbol.toStringTag] = "Ones";
print(String(ones), String(new Ones()));

// expect: 0 0:1,1:9,2:25 6 true
// expect: 0,-1,2,-3
// expect: 14 undefined
// expect: true false 6
// expect: false true true
// expect: a 0
// expect: 4,2 h,i
// expect: true [object Iterator Helper] [object Iterator]
// expect: 1,1
// expect: [object Ones] [object Iterator]
