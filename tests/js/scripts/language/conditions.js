function kind(v) {
    if (v == null) return v === undefined ? "undefined" : "null";
    if (typeof v === "object" || "function" == typeof v) return "object";
    if (typeof v != "number") return typeof v === "nonsense" ? "?" : typeof v;
    return !(v < 0) && !(v >= 0) ? "NaN" : 0 > v ? "negative" : "number";
}
print([undefined, null, {}, kind, "", 1n, NaN, -1, 0].map(kind));
// expect: undefined,null,object,object,string,bigint,NaN,negative,number
print(typeof missing === "undefined", typeof missing); // expect: true undefined
print(0 || null || "last", 1 && "" && 2, null ?? 0 ?? 1, (0, null) ?? "comma");
// expect: last  0 comma
var order = [];
var a = { valueOf() { order.push("a"); return 1; } }, b = { valueOf() { order.push("b"); return 2; } };
if (a > b || a >= b || b <= a) order.push("wrong");
print(order); // expect: a,b,a,b,b,a
