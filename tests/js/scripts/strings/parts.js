const s = "ab\u{1F600}cd";
print(s.length, s.charAt(1), s.charAt(9) === "", s.charCodeAt(2), s.charCodeAt(-1), s.at(-1), s.at(6));
print(s.codePointAt(2), s.codePointAt(3), [...s].length, [..."\ud83d\ud83d"].length);
print(s.slice(-2), s.slice(4, 1) === "", s.substring(2, -5), s.substr(-2, 1), s.substr(4));
print("a".concat(1, null), String(Symbol("s")), typeof new String(1), new String("xy").valueOf());
print(String.fromCharCode(0x10041, 0x3b1), String.fromCodePoint(0x1f600, 97).length);
print(String.raw`a\n${1}b${2}`, String.prototype.length, String.prototype.slice.call(1234, 1, 3));
print("x".link('a"b'), "x".bold());
for (const action of [() => "".trim.call(null), () => String.fromCodePoint(1.5), () => "".valueOf.call(1)])
    try {
        action();
    } catch (error) {
        print(error.name);
    }

// expect: 6 b true 55357 NaN d undefined
// expect: 128512 56832 5 2
// expect: cd true ab c cd
// expect: a1null Symbol(s) object xy
// expect: Aα 3
// expect: a\n1b2 0 23
// expect: <a href="a&quot;b">x</a> <b>x</b>
// expect: TypeError
// expect: RangeError
// expect: TypeError
