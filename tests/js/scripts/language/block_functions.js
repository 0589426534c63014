(function () {
    print(typeof f); // expect: undefined
    { print(f()); function f() { return "in the block"; } } // expect: in the block
    print(typeof f); // expect: function
    if (false) function g() {}
    print(g); // expect: undefined
    let h = "lexical";
    { function h() {} }
    print(h); // expect: lexical
})();
(function () { "use strict"; { function f() {} } print(typeof f); })(); // expect: undefined
{ function global() {} }
print(typeof globalThis.global); // expect: function
