// JSON.parse, on text that repeats keys and shapes in misleading ways.
const again = (text, reviver) => print(JSON.stringify(JSON.parse(text, reviver)));

again(' [ {"a":1,"b":2} ,\r\n\t{"b":3,"a":4}, {"a":5,"b":6}, {"a":7,"a":8}, {"a":7,"a":9}, {} ] ');
again('[{"1":1,"x":2,"0":3}, {"1":4,"x":5,"0":6}, {"":1}, {"":2}]');
again('[{"axbyc":1}, {"aybxc":2}, {"\\u0061xbyc":3}]');
again('{"wide\u0100":"\\ud83d\\ude00\u0101", "a":{"a":[[],[{"a":null}],true,false]}}');
print(escape(JSON.parse('"eight ch\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9\u00ff and the rest"')));
print(Object.keys(JSON.parse('{"__proto__":[]}')).join(), JSON.parse('{"__proto__":[]}') instanceof Array);

print(JSON.parse("[0, -1, 2147483648, 999999999999999, 9007199254740993, 1e3, 1.5E-2, 1e400]").join());
print(JSON.parse("18446744073709551617"), 1 / JSON.parse("-0"));

// More properties than lie in an object itself.
const many = JSON.stringify(Object.fromEntries(Array.from({ length: 70 }, (_, i) => ["k" + i, i])));
print(JSON.stringify(JSON.parse(`[${many},${many}]`)) === `[${many},${many}]`);

again('{"a":[1,2],"b":3}', (key, value) => (value === 2 ? undefined : value === 3 ? typeof key : value));
again("[1,2]", function (key, value) { if (key === "0") this[1] = [7]; return value; });

const bad = ["", "01", "1.", "-", "+1", ".5", "1e", "[1,]", '{"a":1,}', "{a:1}", "'a'", '"\\x"',
  '"\\u12g4"', '"a\nb"', '"open', "nul", "1 2", "\u00a01", '{"a" 1}'];
print(bad.filter((text) => { try { JSON.parse(text); } catch (e) { return e instanceof SyntaxError; } })
  .length === bad.length);

// expect: [{"a":1,"b":2},{"b":3,"a":4},{"a":5,"b":6},{"a":8},{"a":9},{}]
// expect: [{"0":3,"1":1,"x":2},{"0":6,"1":4,"x":5},{"":1},{"":2}]
// expect: [{"axbyc":1},{"aybxc":2},{"axbyc":3}]
// expect: {"wideĀ":"😀ā","a":{"a":[[],[{"a":null}],true,false]}}
// expect: eight%20ch%22%5C/%08%0C%0A%0D%09%E9%FF%20and%20the%20rest
// expect: __proto__ false
// expect: 0,-1,2147483648,999999999999999,9007199254740992,1000,0.015,Infinity
// expect: 18446744073709552000 -Infinity
// expect: true
// expect: {"a":[1,null],"b":"string"}
// expect: [1,[7,[7]]]
// expect: true
