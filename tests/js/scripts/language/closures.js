function counter() {
    var count = 0;
    return { up: () => ++count, deep() { let step = 10; return () => () => count += step; } };
}
var a = counter(), b = counter();
print(a.up(), a.up(), b.up(), a.deep()()(), a.up()); // expect: 1 2 1 12 13
print(function () { return hoisted(); function hoisted() { return typeof later; } var later = 1; }());
// expect: undefined
print(function (x, read = () => x) { var x = 2; return [x, read()]; }(1)); // expect: 2,1
print(function (x, y = 1) { var x; return x; }("copied")); // expect: copied
print(function () { return (() => () => [this.name, arguments[0], new.target])()(); }.call({ name: "n" }, 1));
// expect: n,1,
