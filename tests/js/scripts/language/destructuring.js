var { a, b: [c, , d = "default", ...rest], ["e" + 1]: e = 5, ...others } = { a: 1, b: [2, 3, , 4, 5], x: 6, 0: 7 };
print(a, c, d, rest, e, Object.keys(others)); // expect: 1 2 default 4,5 5 0,x
(function () {
    var x = 1, y = 2, o = {};
    [x, y] = [y, x];
    ({ length: o.size, 0: o[x] } = "abc");
    print(x, y, o.size, o[2]); // expect: 2 1 3 a
    x = { x: "first", y: "second" };
    ({ x, y } = x);
    print(x, y); // expect: first second
})();
var log = [];
var endless = { [Symbol.iterator]: () => ({ next: () => ({}), return() { log.push("closed"); return {}; } }) };
var [one] = endless;
try { [{ missing: one }] = endless; } catch (error) { log.push(error.name); }
print(log); // expect: closed,closed,TypeError
var { named = function () {} } = {};
print(named.name, (({ p }, [q] = [2]) => p + q)({ p: 1 })); // expect: named 3
