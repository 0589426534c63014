print([1, [2]], {}, Symbol("s")); // expect: 1,2 [object Object] Symbol(s)
console.log("%s|%d|%i|%f|%j", "a", "4.5", 4.5, "1.5x", { a: 1 }); // expect: a|4.5|4|1.5|{"a":1}
console.info("%O%c %% %x %s", [1], "color: red"); // expect: [ 1 ] % %x %s
console.debug("100%", "%s", 1); // expect: 100% %s 1
console.dir("text"); // expect: 'text'

console.group("outer"); // expect: outer
console.group();
console.log("a\nb");
// expect:     a
// expect:     b
console.groupEnd();
console.count(); // expect:   default: 1
console.groupEnd();
console.groupEnd();
console.count(); // expect: default: 2
console.count("%s"); // expect: %s: 1
console.countReset();
console.count(); // expect: default: 1

console.table([{ a: 1, b: "日本" }, { b: [2] }, 3]);
// expect: ┌─────────┬───┬────────┬────────┐
// expect: │ (index) │ a │ b      │ Values │
// expect: ├─────────┼───┼────────┼────────┤
// expect: │ 0       │ 1 │ '日本' │        │
// expect: │ 1       │   │ [ 2 ]  │        │
// expect: │ 2       │   │        │ 3      │
// expect: └─────────┴───┴────────┴────────┘
console.table(new Map([["k", { a: 1, b: 2 }]]), ["b"]);
// expect: ┌─────────┬───┐
// expect: │ (index) │ b │
// expect: ├─────────┼───┤
// expect: │ 'k'     │ 2 │
// expect: └─────────┴───┘
console.table("plain"); // expect: plain
