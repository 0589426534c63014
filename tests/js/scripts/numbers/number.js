function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

print(Number(), Number(undefined), Number(" 0x10 "), Number(2n ** 64n), typeof new Number(1));
// expect: 0 NaN 16 18446744073709552000 object
print((255.5).toString(16), (-0.1).toString(2), (1.45).toFixed(1), (1e21).toFixed(2));
// expect: ff.8 -0.0001100110011001100110011001100110011001100110011001101 1.4 1e+21
print((123.456).toExponential(), (0).toExponential(2), (123.456).toPrecision(2), (1).toPrecision());
// expect: 1.23456e+2 0.00e+0 1.2e+2 1
print(NaN.toPrecision(0), failure(() => NaN.toFixed(101)), failure(() => (1).toString(37)));
// expect: NaN RangeError RangeError
print(Number.isInteger(1e300), Number.isSafeInteger(2 ** 53), Number.isFinite("1"), Number.isNaN(NaN));
// expect: true false false true
print(Number.prototype.valueOf(), Boolean.prototype.toString(), new Boolean("").valueOf());
// expect: 0 false false
print(failure(() => Number.prototype.valueOf.call(Object(true))), Number.parseInt === parseInt);
// expect: TypeError true
print(parseInt(1e21), parseInt(5e-7), 1 / parseInt(-0.5), parseInt(-12.9), parseInt(11, 2));
// expect: 1 5 -Infinity -12 3
print(1 / parseFloat(-0), parseFloat(" .5e1x"), isNaN("x"), isFinite(null));
// expect: Infinity 5 true true
