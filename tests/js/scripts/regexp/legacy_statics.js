// RegExp.$1 and its kin describe the last match that succeeded.
print(JSON.stringify([RegExp.$1, RegExp.input, RegExp.leftContext])); // expect: ["","",""]

/(b)(x)?(c)/.test("abcd");
/z/.test("other");
print(JSON.stringify([RegExp.$1, RegExp.$2, RegExp.$3, RegExp.$4, RegExp.lastParen]));
// expect: ["b","","c","","c"]
print(RegExp.lastMatch, RegExp["$`"], RegExp["$'"], RegExp.$_); // expect: bc a d abcd

RegExp.input = 12;
print(RegExp.input, RegExp.lastMatch); // expect: 12 bc

new RegExp("(.)".repeat(12)).exec("abcdefghijkl");
print(RegExp.$9, RegExp["$+"], RegExp.input); // expect: i l abcdefghijkl
print("a1b2".replace(/(\d)/g, () => `<${RegExp.$1}>`)); // expect: a<2>b<2>
