var object = { toString: () => "string", valueOf: () => "value" };
print(`${object}`, "" + object, `${1}${2}`, `a${`b${3}`}c`); // expect: string value 12 ab3c
function tag(strings, ...values) { return [strings, values]; }
var site = () => tag`a\t${1}\unicode${2}`;
var [strings, values] = site();
print(strings[0].length, strings[1], strings.raw, values, site()[0] === strings, Object.isFrozen(strings));
// expect: 2 undefined a\t,\unicode, 1,2 true true
print({ name: "receiver", tag() { return this.name; } }.tag``); // expect: receiver
