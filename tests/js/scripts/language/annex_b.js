<!-- a comment from HTML
--> and its end
print(010, 089, "\101\8", /\8[\c1]{/.test("8\x11{"), /(?=a)*a/.test("a")); // expect: 8 89 A8 true true
for (var key = "initial" in {});
if (true) function inBranch() { return "hoisted"; }
label: function labelled() {}
print(key, inBranch(), typeof labelled); // expect: initial hoisted function
try { throw 1; } catch (caught) { var caught = 2; }
print(caught); // expect: undefined

const object = { __proto__: { inherited: 1 }, ["__proto__"]: 2 };
object.__defineGetter__("x", () => 3);
print(object.inherited, object.__proto__, object.__lookupGetter__("x")()); // expect: 1 2 3
print(escape("é Ā"), unescape("%u0100%zz"), "abc".substr(-2, 1), "a".link('"'), new Date(0).getYear()); // expect: %E9%20%u0100 Ā%zz b <a href="&quot;">a</a> 70
print(/a/.compile("b", "g"), "".trimLeft.name); // expect: /b/g trimStart
