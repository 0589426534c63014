// The constructor, and how an expression is printed.
function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

const original = /a/gi;
print(RegExp(original) === original, new RegExp(original) === original); // expect: true false
print(new RegExp(original), new RegExp(original, "ym"), new RegExp(), new RegExp(null));
// expect: /a/gi /a/my /(?:)/ /null/
print(new RegExp("/[/]\\/\n\\\r\u2028")); // expect: /\/[/]\/\n\r\u2028/
print(new RegExp({ [Symbol.match]: true, source: "x+", flags: "u" })); // expect: /x+/u
print(RegExp.prototype.source, RegExp.prototype.global, `${RegExp.prototype}`);
// expect: (?:) undefined /(?:)/
print(new RegExp("a", "ysumigd").flags); // expect: dgimsuy

// The same source with other flags is another pattern.
print(new RegExp("a").test("A"), new RegExp("a", "i").test("A"), new RegExp("a").test("A"));
// expect: false true false

print(failure(() => new RegExp("(")), failure(() => new RegExp("a", "gg")));
// expect: SyntaxError SyntaxError
print(failure(() => Object.freeze(/a/g).test("a")), Object.freeze(/a/).test("a"));
// expect: TypeError true

// Compiling one object again leaves the literal's others alone.
const make = () => /old/;
print(make().compile("new", "g"), make()); // expect: /new/g /old/

class Words extends RegExp {}
const words = new Words("\\w+", "g");
print(words instanceof Words, words.lastIndex, "to be".match(words)); // expect: true 0 to,be
