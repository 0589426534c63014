// A site that has cached an inherited property sees every change to the chain.
function read(o) { return o.x; }
function thrice(o) { read(o); read(o); return read(o); }
const top = { x: 1 }, middle = Object.create(top), object = Object.create(middle);
print(thrice(object));
top.x = 2;
print(thrice(object));
top.x = 3;
print(thrice(object));
middle.x = 4;
print(thrice(object));
Object.defineProperty(middle, "x", { get() { return 5; }, configurable: true });
print(thrice(object));
delete middle.x;
print(thrice(object));
for (let i = 0; i < 40; i++) top["filler" + i] = i;
for (let i = 0; i < 40; i++) delete top["filler" + i];
print(thrice(object));
Object.setPrototypeOf(middle, { x: 6 });
print(thrice(object));
Object.setPrototypeOf(middle, new Proxy({}, { get: () => 7 }));
print(thrice(object));
Object.setPrototypeOf(middle, null);
print(thrice(object));

function upper(s) { return s.shout ? s.shout() : "none"; }
print(upper("a"), upper("a"));
String.prototype.shout = function () { return this + "!"; };
print(upper("a"), upper({ shout: () => "object" }), upper("b"));

// expect: 1
// expect: 2
// expect: 3
// expect: 4
// expect: 5
// expect: 3
// expect: 3
// expect: 6
// expect: 7
// expect: undefined
// expect: none none
// expect: a! object b!
