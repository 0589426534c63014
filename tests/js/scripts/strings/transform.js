print("Stra\u00dfe \u00ff".toUpperCase(), "\u0391\u03a3 \u03a3\u0391".toLowerCase(), "\u0130".toLowerCase().length);
print(JSON.stringify(["\ufeff\n a \u2028".trim(), " a ".trimStart(), " a ".trimEnd(), "  ".trim()]));
print("5".padStart(4, "ab"), "5".padEnd(3, "\u03b1"), "abc".padStart(2), "a".padEnd(5, ""), "ab".repeat(3));
print("e\u0301".normalize().length, "\u00e9".normalize("NFD").length, "\ufb01".normalize("NFKC"));
print("a\ud83d".isWellFormed(), "\u{1F600}".isWellFormed(), escape("\ude00\u{1F600}\ud83d".toWellFormed()));

// Long text is converted in parts, which must not cut a pair or a final sigma's context.
for (const unit of ["\u0391\u03a3\u0391 ", "\u0391'\u03a3. ", "\u{10400}  \u0130"])
    for (const lead of ["", " ", "  "])
        if ((lead + unit.repeat(35000)).toLowerCase() !== lead + unit.toLowerCase().repeat(35000))
            print("differs:", unit);

for (const action of [() => "a".repeat(-1), () => "ab".repeat(2 ** 31), () => "a".padEnd(2 ** 53), () => "a".normalize("nfc")])
    try {
        action();
    } catch (error) {
        print(error.name);
    }
print("".repeat(2 ** 40).length);

// expect: STRASSE Ÿ ας σα 2
// expect: ["a","a "," a",""]
// expect: aba5 5αα abc a ababab
// expect: 1 2 fi
// expect: false true %uFFFD%uD83D%uDE00%uFFFD
// expect: RangeError
// expect: RangeError
// expect: RangeError
// expect: RangeError
// expect: 0
