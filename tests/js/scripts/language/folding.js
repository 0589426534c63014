print(1 + 2 * 3, 7 / 2, -7 % 2, 2 ** 10, 1 / -0, 1 / (-4 % 2), 0 / 0);
// expect: 7 3.5 -1 1024 -Infinity -Infinity NaN
print(1 << 31, -1 >>> 0, -8 >> 33, ~5, 2 ** 32 + 5 | 0, 1 ** Infinity);
// expect: -2147483648 4294967295 -4 -6 5 NaN
print("a" + "b" + 1 + 2, 1 + 2 + "a", !0, !"", !1n, void 0, typeof 1);
// expect: ab12 3a true true false undefined number
(function (x, big) {
    print(1 + x, x + 1, 2 * x, 1 - x, 7 & x, 2 < x, 3 == x, 3 === x, x - 0, 1 / (0 * -x));
    // expect: 13 31 6 -2 3 true true false 3 -Infinity
    print((x & 7) | 0, (-x >>> 0) | 0, x % -2, x * -0); // expect: 3 -3 1 0
    try { (big & big) | 0; } catch (error) { print(error.name); } // expect: TypeError
})("3", 1n);
(function (undefined, NaN) { print(undefined, NaN, Infinity); })(1, 2); // expect: 1 2 Infinity
