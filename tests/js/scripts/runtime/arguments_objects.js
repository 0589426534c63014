// A mapped index follows its parameter until it is deleted or made read-only.
function mapped(a, b, c) {
    a = 10; arguments[1] = 20; c = 30;
    print(arguments[0], b, arguments[2], arguments.length);
    Object.defineProperty(arguments, 0, { writable: false });
    a = 11;
    delete arguments[1];
    b = 21;
    print(arguments[0], arguments[1], Object.keys(arguments).join());
}
mapped(1, 2);
function* later(a) { yield a; yield arguments.length; yield arguments[3]; }
print([...later(1, 2, 3, 4)].join());
function forward() { return Math.max.apply(null, arguments); }
print(forward(...Array.from({ length: 300 }, (_, i) => i)));

// expect: 10 20 undefined 2
// expect: 10 undefined 0
// expect: 1,4,4
// expect: 299
