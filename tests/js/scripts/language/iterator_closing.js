var log;
function source(name) {
    return { [Symbol.iterator]() { return this; }, next: () => ({ value: 1 }), return() { log.push(name); return {}; } };
}
function run(f) { log = []; try { log.push(f()); } catch (error) { log.push("threw " + error); } return log; }
print(run(() => { for (var x of source("a")) break; return "after"; })); // expect: a,after
print(run(() => { for (var x of source("a")) for (var y of source("b")) return x + y; }));
// expect: b,a,2
print(run(() => { for (var x of source("a")) throw "body"; })); // expect: a,threw body
print(run(() => { var n = 0; o: for (var x of [1, 2]) for (var y of source("b")) continue o; return n; }));
// expect: b,b,0
var failing = { ...source(), return() { throw "return"; } };
print(run(() => { for (var x of failing) try { return 1; } catch { log.push("wrong handler"); } }));
// expect: threw return
print(run(() => { for (var x of failing) throw "body"; })); // expect: threw body
