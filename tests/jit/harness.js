// Runs generated programs, each in a realm of its own, and prints all that each one observes.
// The names here start with "harness", so that the runner does not count them as compiled.

let harnessLog, harnessIds, harnessChange, harnessCountdown;
let harnessShowsMessages = true;

function harnessText(value) {
  switch (typeof value) {
    case "number":
      return value === 0 && 1 / value < 0 ? "-0" : "" + value;
    case "string":
      return value.length > 60
        ? value.length + JSON.stringify(value.slice(0, 30) + value.slice(-30))
        : JSON.stringify(value);
    case "bigint":
      return BigInt.asIntN(128, value) + "n";
    case "object":
    case "function":
      if (value === null) return "null";
      if (!harnessIds.has(value)) harnessIds.set(value, harnessIds.size);
      return "#" + harnessIds.get(value);
    default:
      return String(value);
  }
}

// An object's first own properties. It runs none of the program's code.
function harnessContents(object, limit) {
  const keys = Object.keys(object);
  let text = harnessText(object) + "{" + (Array.isArray(object) ? object.length : keys.length);
  for (let i = 0; i < keys.length && i < limit; i++) {
    const property = Object.getOwnPropertyDescriptor(object, keys[i]);
    text += "," + keys[i].slice(0, 30) + ":" + ("value" in property ? harnessText(property.value) : "get");
  }
  return text + "}";
}

// Records a value and returns it. Any call may set off the change that `after` left.
function harnessSee(value) {
  const isObject = typeof value === "object" && value !== null;
  harnessLog.push(isObject ? harnessContents(value, 4) : harnessText(value));
  if (--harnessCountdown === 0) harnessAttempt(harnessChange);
  return value;
}

function harnessAfter(count, change) {
  harnessCountdown = count;
  harnessChange = change;
}

function harnessCaught(error) {
  if (Object.prototype.toString.call(error) !== "[object Error]")
    harnessLog.push("threw " + harnessText(error));
  else if (harnessShowsMessages) harnessLog.push(JSON.stringify([error.message, error.stack]));
  else harnessLog.push(error.name);
}

function harnessAttempt(action) {
  try {
    action();
  } catch (error) {
    harnessCaught(error);
  }
}

// Calls `callee` `count` times, with each list of arguments in turn.
function harnessRepeat(count, callee, ...lists) {
  for (let i = 0; i < count; i++) {
    try {
      harnessSee(Reflect.apply(callee, undefined, lists[i % lists.length]));
    } catch (error) {
      harnessCaught(error);
    }
  }
}

function harnessDump(value) {
  const isObject = typeof value === "object" && value !== null;
  harnessLog.push(isObject ? harnessContents(value, 50) : harnessText(value));
}

// A program's jobs run before the timer that ends it.
function harnessRun(programs, index = 0) {
  if (index === programs.length) return;
  const [seed, source] = programs[index];
  console.error("program " + seed);
  harnessLog = ["program " + seed];
  harnessIds = new Map();
  harnessCountdown = 0;
  const realm = $262.createRealm();
  Object.assign(realm.global, {
    see: harnessSee,
    after: harnessAfter,
    caught: harnessCaught,
    attempt: harnessAttempt,
    repeat: harnessRepeat,
    dump: harnessDump,
  });
  try {
    realm.evalScript(source);
  } catch (error) {
    if (error?.name === "SyntaxError") throw error;
    harnessCaught(error);
  }
  setImmediate(function harnessFinish() {
    print(harnessLog.join("\n"));
    harnessRun(programs, index + 1);
  });
}
