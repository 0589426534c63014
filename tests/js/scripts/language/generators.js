function* inner() {
    try { return (yield "a") + (yield "b"); } catch (error) { yield "caught " + error; } finally { log.push("finally"); }
}
function* outer() { return [yield* inner(), yield* [1]]; }
var log = [], g = outer();
print([g.next(), g.next(1), g.next(2), g.next()].map(r => r.value + ":" + r.done).join(" "));
// expect: a:false b:false 1:false 3,:true
g = outer(); g.next();
print(g.throw("up").value, g.return("early").value, g.next().done, log);
// expect: caught up early true finally,finally
try { (function* ({ a }) {})(); } catch (error) { print("at the call", error.name); }
// expect: at the call TypeError
