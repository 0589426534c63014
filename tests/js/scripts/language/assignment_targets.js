// A variable is written only when the whole right side has a value.
(function () {
    function fail() { throw 0; }
    var x = "kept", yes = 1, no = 0;
    try { x = yes && fail(); } catch { print(x); } // expect: kept
    try { x = [1, ...fail()]; } catch { print(x); } // expect: kept
    try { x = { a: 1, [fail()]: 2 }; } catch { print(x); } // expect: kept
    try { x = `a${yes}${fail()}`; } catch { print(x); } // expect: kept
    try { x = class { static y = fail(); }; } catch { print(x); } // expect: kept
    x = no || x;
    x = yes + x + x;
    print(x); // expect: 1keptkept
    x = { get inner() { return 1; }, outer: x };
    print(x.outer); // expect: 1keptkept
    x = x?.missing ?? x.inner;
    print(x); // expect: 1
})();
