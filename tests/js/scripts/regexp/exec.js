// What exec returns, and what it does to lastIndex.
const show = JSON.stringify;

const date = /(?<year>\d{4})-(?<month>\d\d)(-\d\d)?/d.exec("in 2024-05");
print(show(date), date.index, date.input); // expect: ["2024-05","2024","05",null] 3 in 2024-05
print(Object.keys(date)); // expect: 0,1,2,3,index,input,groups,indices
print(show(date.groups), Object.getPrototypeOf(date.groups));
// expect: {"year":"2024","month":"05"} null
print(show(date.indices), show(date.indices.groups));
// expect: [[3,10],[3,7],[8,10],null] {"year":[3,7],"month":[8,10]}
print(/a/.exec("a").groups, /a/.exec("b")); // expect: undefined null

const every = /a/g;
print(every.test("aba"), every.lastIndex, every.test("aba"), every.lastIndex);
// expect: true 1 true 3
print(every.test("aba"), every.lastIndex); // expect: false 0

const sticky = /b/y;
print(sticky.test("ab"), ((sticky.lastIndex = "1"), sticky.test("ab")), sticky.lastIndex);
// expect: false true 2
print(((sticky.lastIndex = 2 ** 40), sticky.test("b")), sticky.lastIndex); // expect: false 0
print(((sticky.lastIndex = -5), sticky.test("b")), sticky.lastIndex); // expect: true 1

// Each evaluation of a literal makes an object of its own.
const make = () => /a/g;
make().test("a");
print(make() === make(), make().lastIndex); // expect: false 0

const many = new RegExp("(.)".repeat(40)).exec("0123456789".repeat(4));
print(many.length, many[40]); // expect: 41 9
