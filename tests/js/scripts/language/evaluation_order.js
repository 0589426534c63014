// An operand keeps the value that it had, though a later one assigns its variable.
(function () {
    var a = 1;
    print(a + (a = 10), a); // expect: 11 10
    print(a + a++ + a, a-- - a); // expect: 31 1
    a += a *= 2;
    print(a); // expect: 30
    var list = [0, 0, 0], i = 0;
    list[i] = ++i;
    list[i++] = i;
    print(list); // expect: 1,2,0
    var first = {}, o = first;
    o.x = o = { y: 1 };
    print(first.x === o, o.x); // expect: true undefined
    var f = (x, y) => "old " + x + y;
    print(f(i, (f = null, i = 7))); // expect: old 27
    print([i, i = 8, i], { a: i, b: i++ }.a, `${i}${i = 1}`); // expect: 7,8,8 8 91
    print(i < (i = 5), i === ([i] = [6], i)); // expect: true false
    i = i++;
    print(i); // expect: 6
    switch (i) {
    case i = 0: print("reread"); break;
    case 6: print("held"); // expect: held
    }
})();
