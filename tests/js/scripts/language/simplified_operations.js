// The bytecode compiler leaves out conversions, and joins literals, only where nothing can tell.
const attempt = f => { try { return f(); } catch (error) { return error.name; } };
const show = x => Object.is(x, -0) ? '-0' : typeof x === 'string' ? `'${x}'` : String(x);
const apply = (forms, x) => forms.map(text => show(attempt(() => Function('x', `return ${text}`)(x)))).join(' ');

const appended = ['x + "a" + "b"', 'x + 1 + "a" + "b" + 2', 'x + "a" + 1 + 2 + x', 'x + x + "" + "" + x', '"a" + x + "b" + "c"'];
print(apply(appended, 1));
// expect: '1ab' '2ab2' '1a121' '21' 'a1bc'
print(apply(appended, {valueOf: () => 5, toString: () => 'text'}));
// expect: '5ab' '6ab2' '5a125' '105' 'a5bc'
print(apply(appended, Symbol()));
// expect: 'TypeError' 'TypeError' 'TypeError' 'TypeError' 'TypeError'

const converted = ['(x | 0) | 0', 'x >> 1 | 0 | 0', 'x >>> 0 | 0', '~x | 0', '-x | 0', '+x * 1 * 1', '-x - 0', '(x & x) | 0', '(x < 1) | 0', '!x | 0'];
print(apply(converted, -1.5));
// expect: -1 -1 -1 0 1 -1.5 1.5 -1 1 0
print(apply(converted, '0'));
// expect: 0 0 0 -1 0 0 -0 0 1 0
print(apply(converted, 3n));
// expect: 'TypeError' 'TypeError' 'TypeError' 'TypeError' 'TypeError' 'TypeError' 'TypeError' 'TypeError' 0 0

const typed = ['typeof x + 1', '+typeof x', '(typeof x) | 0', 'void x + 1', 'void x | 0', '`${void x}`', '`${typeof x}`', '+true + x', 'true | 0', '(false + x) | 0', '!!void x'];
print(apply(typed, 2));
// expect: 'number1' NaN 0 NaN 0 'undefined' 'number' 3 1 2 false

class Marked { #mark; static count(x) { return [(#mark in x) | 0, +(#mark in x), (#mark in x) + 1].join(); } }
print(Marked.count(new Marked), Marked.count({}));
// expect: 1,1,2 0,0,1
