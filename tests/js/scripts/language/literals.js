var key = "computed", parent = { greet() { return "parent"; } };
var o = {
    b: 1, 2: "two", b: 3, [key]: () => {}, get g() { return this.b; }, set g(v) { this.b = v; },
    __proto__: parent, greet() { return super.greet() + "!"; }, ...{ spread: 1 }, key, 1.5: 0,
};
o.g = 4;
print(Object.keys(o), o.g, o.greet(), o.computed.name);
// expect: 2,b,computed,g,greet,spread,key,1.5 4 parent! computed
print(Object.getOwnPropertyDescriptor(o, "g").get.name, { ["__proto__"]: 1 }.hasOwnProperty("__proto__"));
// expect: get g true
print([1, , 3, ,].length, 1 in [1, , 3], [0, ..."ab", , ...[1]].length); // expect: 4 false 5
print(0x10n * 1_000n, -(2n ** 64n), /a/g !== /a/g, /a/gi.flags);
// expect: 16000 -18446744073709551616 true gi
