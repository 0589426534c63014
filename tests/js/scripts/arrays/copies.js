// Methods that make new arrays: which keep holes, and which fill them.
const keys = (array) => Object.keys(array).join("") + "/" + array.length;
const holey = [1, , 3];
print(keys(holey.slice()), keys(holey.concat(holey, 4)), keys(holey.map((x) => x)));
print(keys(holey.filter(() => true)), keys([holey, [holey]].flat(Infinity)));
print(keys(holey.toReversed()), keys(holey.toSorted()), keys(holey.with(0, 9)));
print(holey.toSpliced(1, 0, "a", "b").join(), holey.with(-1, 9).join(), holey.at(-1), holey.at(3));
print([1, 2].flatMap((x) => [x, [x]]).length, [[[1]]].flat()[0][0]);
print([0].concat({ length: 2, 1: "b", [Symbol.isConcatSpreadable]: true }, "cd").join());
print((function () { return Array.prototype.slice.call(arguments, 1).join(); })(1, 2, 3));
print(Array.from("a\u{1F600}").length, Array.from({ length: 3 }, (_, i) => i * i).join());
print(Array.from(new Set([1, 1, 2])).join(), Array.of(3).join(), Array(3).length, Array(1, 2).join());
print([1, 2, 3, 4, 5].copyWithin(1, 0, 3).join(), keys([1, , 3, 4].reverse()));
print(Array(100).fill(1, 2, -2).reduce((a, b) => a + b));

Array.prototype[1] = "inherited";
print(holey.slice().hasOwnProperty(1), holey.concat()[1], holey.join(), holey.indexOf("inherited"));

// expect: 02/3 02356/7 02/3
// expect: 01/2 0123/4
// expect: 012/3 012/3 012/3
// expect: 1,a,b,,3 1,,9 3 undefined
// expect: 4 1
// expect: 0,,b,cd
// expect: 2,3
// expect: 2 0,1,4
// expect: 1,2 3 3 1,2
// expect: 1,1,2,3,5 013/4
// expect: 96
// expect: true inherited 1,inherited,3 1
