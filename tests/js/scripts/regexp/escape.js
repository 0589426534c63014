// RegExp.escape gives text that matches only itself, wherever it is put.
print(RegExp.escape("a.b*c/1")); // expect: \x61\.b\*c\/1
print(RegExp.escape("_-, \n\u2028\ud800")); // expect: _\x2d\x2c\x20\n\u2028\ud800

const text = "1+[\u{1f600}]\\";
print(new RegExp(`^${RegExp.escape(text)}$`, "u").test(text)); // expect: true

RegExp.escape(1); // expect error: RegExp.escape takes a string
