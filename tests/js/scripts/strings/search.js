const s = "one two \u03b1 one";
print(s.indexOf("one"), s.indexOf("one", 1), s.indexOf("", 99), s.indexOf("\u03b1"), "abc".indexOf("\u0161"));
print(s.lastIndexOf("one"), s.lastIndexOf("one", 9), s.lastIndexOf("one", -1), s.lastIndexOf("o", NaN));
print(s.lastIndexOf(""), s.lastIndexOf("x"), "a/b/c".lastIndexOf("/", 2), "a".lastIndexOf("ab"));
print(s.startsWith("two", 4), s.endsWith("two", 7), s.endsWith("one one"), s.includes("two", 5));
try {
    s.includes(/one/);
} catch (error) {
    print(error.name);
}

// Text that nearly matches everywhere takes linear time, in both directions.
const haystack = "a".repeat(1000000), needle = "a".repeat(250000) + "b" + "a".repeat(250000);
print(haystack.indexOf(needle), haystack.lastIndexOf(needle), (needle + haystack).lastIndexOf(needle));

// expect: 0 10 13 8 -1
// expect: 10 0 0 10
// expect: 13 -1 1 -1
// expect: true true false false
// expect: TypeError
// expect: -1 -1 0
