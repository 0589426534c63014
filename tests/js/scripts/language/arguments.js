print(function (a, b) { a = 5; arguments[1] = 6; return [arguments[0], b, arguments.length]; }(1, 2, 3));
// expect: 5,6,3
print(function (a) { "use strict"; a = 5; return arguments[0]; }(1)); // expect: 1
print(function (a = 0) { a = 5; return arguments[0]; }(1)); // expect: 1
print(function (a, a) { a = 9; return [...arguments]; }(1, 2)); // expect: 1,9
print(function (a, ...rest) { return rest; }(1, 2, 3)); // expect: 2,3
print(function () { var arguments; return typeof arguments; }()); // expect: object
function list() { return this.name + [].join.call(arguments); }
function forward(a) { return list.apply(this, arguments); }
print(forward.call({ name: "n" }, 1, 2, 3)); // expect: n1,2,3
list.apply = (self, args) => "own apply " + args.length;
print(forward(1, 2)); // expect: own apply 2
