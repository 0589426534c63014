function failure(action) {
    try {
        action();
    } catch (error) {
        return error.name;
    }
}

print(encodeURI("a b/é?\u{1f600}#\0"), encodeURIComponent("a/b-(c)"));
// expect: a%20b/%C3%A9?%F0%9F%98%80#%00 a%2Fb-(c)
print(decodeURI("%2f%41%c3%a9%F0%9F%98%80"), decodeURIComponent("%2f€%23")); // expect: %2fAé😀 /€#
print(failure(() => encodeURI("\ud800a")), failure(() => encodeURIComponent("\udc00")));
// expect: URIError URIError
const malformed = ["%", "%4", "%zz", "%80", "%c3", "%c3a9", "%c0%80", "%ed%a0%80", "%f4%90%80%80"];
print(malformed.every((text) => failure(() => decodeURIComponent(text)) === "URIError"));
// expect: true
print(escape("a+é €"), unescape("%u20ac%e9%u12%4%")); // expect: a+%E9%20%u20AC €é%u12%4%
