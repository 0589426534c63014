function locals(a) { let b = 2; eval("var c = a + b; a = 10"); return [a, c, delete c, typeof c]; }
print(locals(1)); // expect: 10,3,true,undefined
print(function () { "use strict"; eval("var hidden = 1"); return typeof hidden; }());
// expect: undefined
print(function () { return eval("() => [this.name, arguments[0]]")(); }.call({ name: "n" }, 1));
// expect: n,1
var where = "global";
print(function () { var where = "local"; return [eval("where"), (0, eval)("where"), eval?.("where")]; }());
// expect: local,global,global
print(function (eval) { return eval("1 + 1"); }(text => "not eval " + text));
// expect: not eval 1 + 1
try { (function () { let x; eval("var x"); })(); } catch (error) { print(error.name); }
// expect: SyntaxError
print(new class extends Array { #p = 1; constructor() { eval("super(3)"); this.q = eval("this.#p"); } }().q);
// expect: 1
