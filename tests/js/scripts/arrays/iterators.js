const a = ["a", , "c"];
print([...a.keys()].join(), [...a.values()].join(), [...a.entries()].join(";"));

// An iterator sees what is added, until it has said that it is done.
const growing = [1], iterator = growing.values();
iterator.next();
growing.push(2);
print(iterator.next().value, iterator.next().done);
growing.push(3);
print(iterator.next().done, String(iterator));

var values = "outer";
with ([]) print(values, typeof join);

// expect: 0,1,2 a,,c 0,a;1,;2,c
// expect: 2 true
// expect: true [object Array Iterator]
// expect: outer function
