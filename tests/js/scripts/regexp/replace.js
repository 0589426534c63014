// Replacing, by pattern and by text.
print("abc".replace(/b/, "[$$|$&|$`|$'|$0|$1|$<x>|$]")); // expect: a[$|b|a|c|$0|$1|$<x>|$]c
print("abc".replace(/(b)(x)?/, "[$1|$01|$2|$3|$10|$00]")); // expect: a[b|b||$3|b0|$00]c
print("2024-05".replace(/(?<y>\d+)-(?<m>\d+)/, "$<m>/$<y>$<none>$<y")); // expect: 05/2024$<y
print("abc".replace(/(?:)/g, "-"), "aab".replace(/a/gy, "-"), "baa".replace(/a/gy, "-"));
// expect: -a-b-c- --b baa
print("\u{1f600}".replace(/(?:)/gu, "-").length, "\u{1f600}".replace(/(?:)/g, "-").length);
// expect: 4 5
print("a1b".replace(/(\d)(x)?/, (...all) => JSON.stringify(all)));
// expect: a["1","1",null,1,"a1b"]b
print("a1".replace(/(?<digit>\d)/, (...all) => JSON.stringify(all.at(-1))));
// expect: a{"digit":"1"}
print("ab".repeat(10).replace(new RegExp("(.)".repeat(20)), (...all) => all.length + all[20]));
// expect: 23b
print("a-b".replace(/-/, "\u2014") === "a\u2014b", "a\u2014b".replace(/\u2014/, "-"));
// expect: true a-b

print("a.b.c".replace(".", "$&$&"), "a.b.c".replaceAll(".", (text, at) => at));
// expect: a..b.c a1b3c
print("ab".replaceAll("", "-"), "aaa".replaceAll("aa", "b"), "ab".replace("x", "y"));
// expect: -a-b- ba ab

// A function may use, and even recompile, the expression that is calling it.
const letter = /[a-z]/g;
print("ab".replace(letter, (text) => text + letter.lastIndex + "xy".replace(letter, "_")));
// expect: a0__b0__
print("ab".replace(letter, (text) => (letter.compile("z"), text.toUpperCase()))); // expect: AB
