// split, match, matchAll and search.
const show = JSON.stringify;

print(show("a, b,c".split(/\s*,\s*/)), show("a1b2".split(/(\d)|(x)/)));
// expect: ["a","b","c"] ["a","1",null,"b","2",null,""]
print(show("abc".split(/(?:)/)), show("ab".split(/$/)), show("ab".split(/a*?/)));
// expect: ["a","b","c"] ["ab"] ["a","b"]
print(show("".split(/(?:)/)), show("".split(/a/)), show("a1b".split(/(1)/, 2)));
// expect: [] [""] ["a","1"]
print(show("a,b".split(/,/y)), "\u{1f600}".split(/(?:)/u).length); // expect: ["a","b"] 1
print(show("a,b,".split(",")), show("abc".split("", 2)), show("ab".split()));
// expect: ["a","b",""] ["a","b"] ["ab"]
print(show("".split("")), show("".split(",")), show("a,b".split(",", 0))); // expect: [] [""] []

print(show("a1b22".match(/\d*/g)), "ab".match(/\d/g), show("a.b".match(".")));
// expect: ["","1","","22",""] null ["a"]
print("abc".search(/c/g), "abc".search(/c/y), "a+".search("\\+")); // expect: 2 -1 1

const digits = /\d/g;
digits.lastIndex = 1;
print([..."1a2b3".matchAll(digits)].map((match) => match.index), digits.lastIndex); // expect: 2,4 1
print("a".matchAll("a"), [..."ab".matchAll(/(?:)/g)].length);
// expect: [object RegExp String Iterator] 3
