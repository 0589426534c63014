// Errors, their causes and their stacks.
const frames = (error) => error.stack.split("\n").map((line) => line.trim().split(" (")[0]).slice(0, 3).join(" | ");

class Mistake extends RangeError { constructor() { super("wrong", { cause: 0 }); this.name = "Mistake"; } }
class Blunder extends Mistake {}
function inner(Kind) { return new Kind(); }
function outer(Kind) { const error = inner(Kind); return error; }
print(frames(outer(Error)));
print(frames(outer(Blunder)), outer(Mistake).cause, "cause" in new Error("", {}));

function Old() { this.message = "plain"; Error.captureStackTrace(this, Old); }
print(frames(outer(Old)), Object.keys(outer(Old)).join());
function retrace(error) { Error.captureStackTrace(error); return error; }
print(frames((function again() { const error = retrace(outer(Error)); return error; })()));

const error = TypeError("called");
error.stack = "mine";
const heir = Object.create(error);
print(error.stack, heir.stack, Error.prototype.stack);
heir.stack = "its own";
print(error.stack, heir.stack);

const all = new AggregateError(new Set([1, 2]), "both");
print(String(all), all.errors.join(), Object.keys(all).length);
print([{}, { name: "" }, { name: "", message: "m" }, { message: 1 }].map((o) => Error.prototype.toString.call(o)).join("|"));

// expect: Error | at inner | at outer
// expect: Mistake: wrong | at inner | at outer 0 false
// expect: Error: plain | at inner | at outer message
// expect: Error | at retrace | at again
// expect: mine mine undefined
// expect: mine its own
// expect: AggregateError: both 1,2 0
// expect: Error||m|Error: 1
