class Point {
    static count = 0;
    static { this.origin = new this(0); }
    label = "p" + Point.count++;
    ["computed" + 1] = () => this.x;
    constructor(x) { this.x = x; }
    get double() { return this.x * 2; }
    describe() { return this.label + "@" + this.x; }
    static make(x) { return new this(x); }
}
class Named extends Point {
    tag = super.describe();
    constructor(x) { const start = () => super(x); start(); this.made = new.target.name; }
    static make(x) { return super.make(x + 1); }
}
class Default extends Named {}
var p = Default.make(1);
print(p.tag, p.double, p.computed1(), p.computed1.name, p.made, Object.keys(p), Point.origin.x);
// expect: p1@2 4 2 computed1 Default label,computed1,x,tag,made 0
function outcome(f) { try { return typeof f(); } catch (error) { return error.name; } }
print(outcome(() => Point()), outcome(() => new class extends Point { constructor() {} }));
// expect: TypeError ReferenceError
print(outcome(() => new class extends Point { constructor() { super(); super(); } }));
// expect: ReferenceError
print(outcome(() => new class extends null { constructor() { return {}; } }), outcome(() => class extends 1 {}));
// expect: object TypeError
