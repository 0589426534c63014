// flags: --test262
// A built-in works on another realm's objects, and makes results and errors in its own.
const realm = $262.createRealm(), other = realm.global;
const theirs = realm.evalScript("var shared = [1, 2]; let hidden = 3; shared");
print(Array.isArray(theirs), theirs instanceof Array, typeof shared, other.hidden, other.eval("hidden")); // expect: true false undefined undefined 3
print([].map.call(theirs, String) instanceof Array, theirs.map(String) instanceof other.Array); // expect: true true
print(Map.prototype.get.call(new other.Map([[1, "one"]]), 1), other.Symbol.for("s") === Symbol.for("s")); // expect: one true
try { other.Map.prototype.get.call({}); } catch (error) { print(error instanceof other.TypeError); } // expect: true

const target = other.Function();
target.prototype = null;
print(Reflect.construct(Date, [], target) instanceof other.Date, other.Function("return this")() === other); // expect: true true

// One realm's changes to its prototypes do not reach the other's caches.
const hole = (array) => array[1], text = () => "".extra;
print(hole([0, , 2]), text()); // expect: undefined undefined
realm.evalScript("Array.prototype[1] = 'theirs'; String.prototype.extra = 1; RegExp.prototype.exec = () => null");
print(hole([0, , 2]), hole(other.eval("[0, , 2]")), text(), other.eval("''.extra")); // expect: undefined theirs undefined 1
print("a".replace(/a/, "b"), "a".replace(other.RegExp("a"), "b")); // expect: b a
