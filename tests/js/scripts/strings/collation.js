// Letters decide first, then accents, then case.
const sorted = (text) => text.split(" ").sort((a, b) => a.localeCompare(b)).join(" ");
print(sorted("b A a B Z \u00e9 f e E"));
print(sorted("r\u00e9sum\u00e9 Resume resumes resume R\u00e9sum\u00e9"));
print(sorted("a1 a_b a-b ab a10 a2 $a _a 1"));
print(sorted("Strasse Stra\u00dfe Strauch Strase \u00d8re Oslo Paris"));
print("\u00c5".localeCompare("A\u030a"), "a".localeCompare("a"), "".localeCompare("a"), "b".localeCompare("A"));

// expect: a A b B e E é f Z
// expect: resume Resume résumé Résumé resumes
// expect: _a $a 1 a_b a-b a1 a10 a2 ab
// expect: Øre Oslo Paris Strase Strasse Straße Strauch
// expect: 0 0 -1 1
