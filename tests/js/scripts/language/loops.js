var seen = [];
outer: for (var i = 0; i < 4; i++) {
    var j = 0;
    do {
        if (j === 2) continue outer;
        if (i === 2) break outer;
        seen.push(i + "" + j);
    } while (++j < 5);
}
print(seen); // expect: 00,01,10,11
block: { if (i) break block; print("skipped"); }
var closures = [];
for (let k = 0, first = () => k; k < 3; k++) closures.push(() => k + ":" + first());
for (const v of "ab") closures.push(() => v);
for (let key in { x: 1, y: 2 }) closures.push(() => key);
print(closures.map(f => f())); // expect: 0:0,1:0,2:0,a,b,x,y
var object = { a: 1, b: 2, c: 3 }, keys = [], n = 0;
for (keys[n++] in object) delete object.b;
for (var none in null) keys.push(none);
print(keys); // expect: a,c
