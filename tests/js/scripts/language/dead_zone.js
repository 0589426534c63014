function outcome(f) { try { return f(); } catch (error) { return error.name; } }
print(outcome(() => { x; let x; }), outcome(() => { x = 1; let x; }), outcome(() => { typeof x; let x; }));
// expect: ReferenceError ReferenceError ReferenceError
print(outcome(() => { let x = x; }), outcome(() => { const f = () => x; f(); let x; }));
// expect: ReferenceError ReferenceError
print(outcome(() => { for (let x of [x]); }), outcome((a = b, b) => a));
// expect: ReferenceError ReferenceError
print(outcome(() => { const x = 1; x = 2; }), outcome(() => { x = 2; const x = 1; }));
// expect: TypeError ReferenceError
print(outcome(() => { class A extends A {} }), outcome(() => { class A { static m() { A = 1; } } A.m(); }));
// expect: ReferenceError TypeError
print(outcome(function f() { f = 1; return typeof f; }), outcome(function f() { "use strict"; f = 1; }));
// expect: function TypeError
