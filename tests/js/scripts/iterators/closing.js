// A helper closes its source once, unless the source ended or failed by itself.
function trial(name, action) {
  const log = [];
  const source = (label, next = () => ({ value: 1 })) =>
    ({ __proto__: Iterator.prototype, next, return: () => (log.push(label), {}) });
  try { action(source); } catch (e) { log.push(e.name); }
  print(`${name}: ${log.join() || "nothing"}`);
}
const fail = () => { throw new EvalError(); };

trial("taken", (source) => source("closed").take(1).toArray());
trial("left", (source) => { for (const _ of source("closed").map(String).drop(1)) break; });
trial("twice", (source) => { const helper = source("closed").map(String); helper.return(); helper.return(); });
trial("callback throws", (source) => source("closed").filter(fail).next());
trial("source throws", (source) => source("closed", fail).map(String).next());
trial("source ends", (source) => source("closed", () => ({ done: true })).take(5).toArray());
trial("found", (source) => source("closed").find(Boolean));
trial("bad callback", (source) => source("closed").map(1));
trial("bad limit", (source) => source("closed").drop(NaN));
trial("inner first", (source) => {
  const helper = source("outer").flatMap(() => source("inner"));
  helper.next();
  helper.return();
});
trial("inner throws", (source) => source("outer").flatMap(() => source("inner", fail)).next());
trial("a string", (source) => source("outer").flatMap(() => "ab").next());
trial("running", (source) => { const helper = source("closed").map(() => helper.next()); helper.next(); });

const broken = [1, 2].values().map(fail);
try { broken.next(); } catch { print(broken.next().done); }

// expect: taken: closed
// expect: left: closed
// expect: twice: closed
// expect: callback throws: closed,EvalError
// expect: source throws: EvalError
// expect: source ends: nothing
// expect: found: closed
// expect: bad callback: closed,TypeError
// expect: bad limit: closed,RangeError
// expect: inner first: inner,outer
// expect: inner throws: outer,EvalError
// expect: a string: outer,TypeError
// expect: running: closed,TypeError
// expect: true
