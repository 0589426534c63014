"""What is done to a global behind the back of hot code, by the global's family."""

from .grammar import action, choice, define, expand
from .scope import Scope
from .world import FAMILIES

choice("delay", *"1 1 2 2 3 4 5 7 11".split())
choice("hook", '{get() { see("get"); return @odd_primitive; }, set(v) { see(v); }, '
       "configurable: true}", "{get() { return @int_literal; }, configurable: true}",
       "{value: @odd_primitive, writable: false, configurable: true}",
       '{get() { throw new RangeError("getter"); }, configurable: true}')
choice("lock", "freeze", "freeze", "seal", "preventExtensions")
choice("other_function", "(a) => @odd_primitive", "(a, b) => a - b", "(a) => see(a)", "Math.min",
       'function () { throw new EvalError("replaced"); }',
       "function () { return arguments.length; }", "@odd_primitive", "class {}")
define("global_change", {'Object.defineProperty(globalThis, "@it", @hook);': 1,
                         "delete globalThis.@it;": 1})

define("alarm_change", {"alarm = @small;": 3, "alarm = @positive;": 1})
for family, odd in (("constant", "int"), ("int_global", "int"), ("num_global", "num"),
                    ("str_global", "str")):
    define(family + "_change", {f"@it = @odd_{odd};": 8, f"@it = @{odd}_literal;": 3,
                                "@global_change": 2})

define("holder_change", {
    "@it.@field = @odd;": 5, "@it.z = @int_literal;": 2, "delete @it.@field;": 2, "@it.q = 1;": 1,
    'Object.defineProperty(@it, "@field", @hook);': 4, "@it.m = @other_function;": 3,
    "Object.@lock(@it);": 2, "Object.setPrototypeOf(@it, {z: @odd, w: 1, m: @other_function});": 2,
    "@it.gone = 1; @it.last = 2; delete @it.gone;": 1,
    "{ const x = @it.x; delete @it.x; @it.x = x; }": 1,
    'for (let n = 0; n < 140; n++) @it["p" + n] = n;': 1,
})
define("obj_global_change", {"@holder_change": 6, "@it.x = @odd_int;": 2, "@it = @odd_obj;": 1})
choice("proto_change", "@holder_change")
choice("root_change", "@holder_change", "root.z = @odd_int;",
       "Object.prototype.q = @odd_primitive;")
choice("shapes_change", "shapes[@small % shapes.length] = @odd_obj;", "shapes[0].x = @odd;",
       "shapes.push(@odd_obj);", "delete shapes[1].x;")
choice("keys_change", "keys[@small & 3] = @odd;", 'keys.fill("y");',
       'keys[0] = ["x", ""].join("");')

define("class_change", {
    "@it.prototype.m = @other_function;": 2, "@it.prototype.z = @odd;": 1,
    'Object.defineProperty(@it.prototype, "@field", @hook);': 3,
    "Object.setPrototypeOf(@it.prototype, {z: 9, m: @other_function});": 1,
    "Object.defineProperty(@it, Symbol.hasInstance, {value: (v) => see(typeof v)});": 1,
})
choice("plain_class_change", "@class_change", "A.prototype = {z: @odd, m: @other_function};",
       "A.prototype = @odd_primitive;", "A = function (a, b) { this.y = a; this.x = b; };")
choice("base_change", "@class_change")
define("derived_change", {
    "@class_change": 2, "Object.setPrototypeOf(D, function (a) { this.y = a; });": 1,
    "Object.setPrototypeOf(D, function () { return @obj_global; });": 1,
})

define("arr_global_change", {
    "@it[@small] = @odd_primitive;": 5, "@it.fill(@edge_int);": 1, "delete @it[@small];": 3,
    "@it.length = @small;": 3, "@it.length = 20;": 1, "@it.shift();": 2, "@it.unshift(0.5);": 1,
    "@it.push(@ints, @ints);": 2, "@it[1100] = 1;": 1, "Object.@lock(@it);": 2,
    "@it = @odd_arr;": 1, "@it[-1] = @small;": 1,
    "Object.defineProperty(@it, @small, @hook);": 2,
    'Object.defineProperty(@it, "length", {writable: false});': 1,
    "delete @it[@small:1]; @builtin_prototype[@small:1] = @odd_primitive;": 2,
    "@builtin_prototype[@beyond] = @odd_primitive;": 3,
    "Object.defineProperty(@builtin_prototype, @beyond, @hook);": 1,
    "@it.length = 2; Object.setPrototypeOf(@it, [@ints]);": 1,
    "Array.prototype.@array_method = @other_function;": 1,
    "@it[Symbol.iterator] = function* () { yield @odd_primitive; yield 2; };": 1,
    "Object.getPrototypeOf([].values()).next = () => see({done: true});": 1,
})
choice("builtin_prototype", "Array.prototype", "Array.prototype", "Object.prototype")
choice("beyond", "@small", "8", "9", "12", "-1")
choice("array_method", "push", "pop", "shift", "indexOf")
choice("doubles_change", "@arr_global_change", "@it[@small] = @edge_num;")
define("typed_global_change", {
    "$262.detachArrayBuffer(@it.buffer);": 5, "@it = @odd_typed;": 4, "@it.fill(@edge_num);": 2,
    "@it.fill(@edge_int);": 2, 'Object.defineProperty(@it, "length", {value: @positive});': 1,
    'Object.defineProperty(Object.getPrototypeOf(@it), "length", @hook);': 1,
})
define("str_global_change", {"String.prototype.charCodeAt = @other_function;": 1,
                             "String.prototype[@beyond] = @odd_str;": 1})

define("helper_change", {"@it = @other_function;": 4, "@it.apply = @other_function;": 1})
choice("bound_change", "@it = @other_function;", "@it = Math.max.bind(null, @odd_primitive);")
choice("callees_change", "callees[@small & 3] = @other_function;", "callees.reverse();")
choice("closure_change", "closure = enclose(@odd_int);", "closure(@odd_int);")
choice("function_change", "@it = @other_function;")
define("math_change", {"Math.@it = @other_function;": 1})

CHANGEABLE = {"alarm", "constant", "int_global", "num_global", "str_global", "obj_global", "proto",
              "root", "shapes", "keys", "plain_class", "base", "derived", "arr_global", "doubles",
              "typed_global", "helper", "bound", "callees", "closure"}


@action
def change(scope: Scope, _: int) -> str:
    program = scope.program
    subjects = [(name, FAMILIES[name]) for name in program.fixtures if FAMILIES[name] in CHANGEABLE]
    subjects += [("alarm", "alarm")] * 2 * ("alarm" in program.fixtures)
    if program.math_names:
        subjects.append((program.pick(program.math_names), "math"))
    if not subjects or program.random() < 0.03:
        subjects = [(program.functions[0].name, "function")]
    scope.subject, family = program.pick(subjects)
    return expand(scope, family + "_change", 3)
