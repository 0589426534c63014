// Instances keep their properties as a constructor's shape settles, and follow its prototype.
function Wide(count) { for (let i = 0; i < count; i++) this["f" + i] = i; this.last = count; }
const made = [];
for (let i = 0; i < 24; i++) made.push(new Wide(i < 20 ? 2 : 30));
print(made.every(o => Object.keys(o).length === o.last + 1 && o["f" + (o.last - 1)] === o.last - 1));

function Tree(depth) {
    this.left = depth ? new Tree(depth - 1) : null;
    this.right = depth ? new Tree(depth - 1) : null;
    this.depth = depth;
}
const count = t => (t ? 1 + count(t.left) + count(t.right) : 0);
print(count(new Tree(5)));

function Point() {}
const before = new Point();
new Point();
Point.prototype = { tag: "new" };
print(new Point().tag, before.tag, before instanceof Point, new Point() instanceof Point);
Point.prototype = 1;
print(Object.getPrototypeOf(new Point()) === Object.prototype);
print(Object.getOwnPropertyNames(class A { static b() {} }).join());

// expect: true
// expect: 63
// expect: new undefined false true
// expect: true
// expect: length,name,prototype,b
