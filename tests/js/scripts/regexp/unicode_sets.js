// The flag v: operations on classes, strings in classes, and their case folding.
const all = (pattern, text) => print(JSON.stringify(text.match(pattern)));
all(/[\w--[aeiou]--\d]+/gv, "rhythm 42 and"); // expect: ["rhythm","nd"]
all(/[\p{L}&&\p{ASCII}&&[^a-c]]/gv, "aéd"); // expect: ["d"]
all(/[[a-c][x-z]\&\-]+/gv, "a&z-m"); // expect: ["a&z-"]
all(/[^[^a]]|[]/gv, "ba"); // expect: ["a"]

// The longest string is tried first, and the shorter ones after it.
all(/[\q{a|abc|ab|}]/gv, "abcabax"); // expect: ["abc","ab","a","",""]
all(/[\q{a|abc|ab}]c/gv, "abc"); // expect: ["abc"]
all(/[\q{ax|bx|cy|cyz}--\q{bx}]/gv, "ax bx cyz cy"); // expect: ["ax","cyz","cy"]
all(/[\q{ab|cd|e}&&\q{cd|e|f}]/gv, "ab cd e f"); // expect: ["cd","e"]
all(/(?<=([\q{bc|abc|c}]))d/v, "abcd"); // expect: ["d","abc"]

all(/[\q{Ab|Kk}--\q{aB}]/giv, "ab kK"); // expect: ["kK"]
all(/[[a-c]--B]/giv, "aBbC"); // expect: ["a","C"]
print(/\P{Ll}/iu.test("a"), /\P{Ll}/iv.test("a"), /[^\P{Ll}]/iv.test("A")); // expect: true false true

const family = "\u{1f468}\u200d\u{1f469}\u200d\u{1f467}", flag = "\u{1f1f3}\u{1f1f4}";
const lengths = (pattern) => print(`${family}1\ufe0f\u20e3${flag}1`.match(pattern).map((s) => s.length));
lengths(/\p{RGI_Emoji}/gv); // expect: 8,3,4
lengths(/[\p{RGI_Emoji}--\p{RGI_Emoji_ZWJ_Sequence}]/gv); // expect: 2,2,2,3,4
lengths(/\p{RGI_Emoji_Flag_Sequence}/gv); // expect: 4

print(/./gv.flags, /./v.unicodeSets, /./v.unicode, "\u{1f600}".split(/(?:)/v).length); // expect: gv true false 1

function refuse(source, flags = "v") {
    try {
        new RegExp(source, flags).test("");
    } catch (error) {
        print(error.message.replace(/.*\/: /, ""));
    }
}
refuse(".", "uv"); // expect: Invalid regular expression flags "uv"
refuse("[^\\q{ab}]"); // expect: a class that may hold strings cannot be negated
refuse("\\P{RGI_Emoji}"); // expect: a property of strings cannot be negated
refuse("\\p{RGI_Emoji}", "u"); // expect: invalid property name
refuse("[a-z--b]"); // expect: an operand of -- or && needs brackets of its own
refuse("[a&&b--c]"); // expect: an operand of -- or && needs brackets of its own
refuse("[(]"); // expect: one of ( ) [ ] { } / - | lacks its backslash in a class
refuse("[a++]"); // expect: doubled punctuation is reserved in a class
refuse("[\\q{a"); // expect: unterminated character class
refuse("[".repeat(500000)); // expect: pattern is nested too deeply
refuse("\\p{RGI_Emoji}".repeat(1000)); // expect: pattern is too large
