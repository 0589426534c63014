// The methods notice every change that a script could expect them to, even once they have run.
const run = (regexp) => ["aa".replace(regexp, "b"), "aa".search(regexp), regexp.test("aa")];
print(run(/a/g)); // expect: bb,0,true

const own = /a/g;
own.exec = () => null;
print(run(own)); // expect: aa,-1,false

// Converting an argument is the last chance to change something.
const late = /a/;
print("aa".replace(late, { toString: () => ((late.exec = () => null), "b") })); // expect: aa

const counted = /a/;
let reads = 0;
counted.lastIndex = { valueOf: () => reads++ };
print(counted.test("a"), "a".replace(counted, "b"), reads); // expect: true b 2

// Results that go backward are ignored.
const results = [{ 0: "c", index: 2 }, { 0: "a", index: 0 }, null];
print("abcd".replace(Object.assign(/x/g, { exec: () => results.shift() }), "[$&]"));
// expect: ab[c]d

const exec = RegExp.prototype.exec;
RegExp.prototype.exec = () => null;
print(run(/a/g)); // expect: aa,-1,false
RegExp.prototype.exec = exec;
print(run(/a/g)); // expect: bb,0,true

Object.defineProperty(RegExp, Symbol.species, { value: function () { return /b/y; } });
print("abc".split(/c/)); // expect: a,c

Object.defineProperty(RegExp.prototype, "global", { value: false });
print("aa".match(/a/g)); // expect: a

RegExp.prototype[Symbol.replace] = () => "mine";
print("aa".replace(/a/, "b")); // expect: mine
