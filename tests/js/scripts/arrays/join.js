print([1, -2.5, "a", null, undefined, , true, [2, [3]], 4n].join("|"));
print(["a", "b"].join("\u2014"), ["\u03b1", 1].join(""), Array(4).join("ab"), [].join(), [7].join("-"));

// An array that holds itself is empty text there, also after a join has thrown.
const ring = [1, 2];
ring.push([ring, 3]);
print(String(ring));
ring.push({ toString() { throw "no text"; } });
try {
    ring.join();
} catch (error) {
    print(error);
}
ring.pop();
print(ring.join("-"));

print([{ toLocaleString: () => "local" }, null, "x"].toLocaleString());
print(Array.prototype.toString.call({ join: 1 }), Array.prototype.join.call("abc", "."));

// expect: 1|-2.5|a||||true|2,3|4
// expect: a—b α1 ababab  7
// expect: 1,2,,3
// expect: no text
// expect: 1-2-,3
// expect: local,,x
// expect: [object Object] a.b.c
