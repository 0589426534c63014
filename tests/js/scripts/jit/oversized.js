// Past each of the compiler's limits, a function gives the same answers.
// stress: 0
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const list = (n, f, between = ',') => Array.from({length: n}, (_, i) => f(i)).join(between);
const run = (body, count = 12) => { const f = Function('x', 'g', body); times(count, () => f(1, Number)); return [f(2, Number), f(0.5, Number)].join(); };

// Items of a literal, arguments, and variables of one scope.
print(run(`const a = [${list(100, i => `x + ${i}`)}]; return a.length + a[99]`));
// expect: 201,199.5
print(run(`return Math.max(${list(200, i => `x * ${i}`)}) + new Array(${list(200, () => 'x')}).length`));
// expect: 598,299.5
print(run(`let ${list(200, i => `v${i} = x + ${i}`)}; return (() => ${list(200, i => `v${i}`, '+')})()`));
// expect: 20300,20000

// Values that are alive at once, and objects that an exit would have to make.
print(run(`const ${list(1200, i => `v${i} = x * ${i}`)}; g(x); return ${list(1200, i => `v${i}`, '+')}`));
// expect: 1438800,359700
print(run(`const ${list(100, i => `o${i} = {a: ${i}}`)}; x |= 0; return x * 2 + ${list(100, i => `o${i}.a`, '+')}`));
// expect: 4954,4950

// Registers, constants and instructions.
print(run(`let ${list(5000, i => `v${i} = ${i}`)}; for (let i = 0; i < 3; i++) v4999 += x; return v4999 + v17`));
// expect: 5022,5017.5
print(run(`let s; ${list(4200, i => `s = 'text ${i}';`, '')} return s + x`));
// expect: text 41992,text 41990.5
print(run(`let s = 0; ${list(25000, () => 's += x;', '')} return s`));
// expect: 50000,12500
print(run(`let ${list(2000, i => `v${i} = x`)}; ${list(2000, i => `if (x > 1) v${i}++;`, '')} return v0 + v1999`));
// expect: 6,1
