var log = [];
var o = { get x() { log.push("get"); return 1; }, set x(v) { log.push("set " + v); } };
o.x ||= 2; o.x &&= 3; o.x ??= 4; o.x **= 5; o.x++; --o.x;
print(log); // expect: get,get,set 3,get,get,set 1,get,set 2,get,set 0
var conversions = 0, key = { toString() { conversions++; return "k"; } }, table = { k: "1" };
print(table[key]++, table[key] += 2, conversions); // expect: 1 4 2
var f; f ??= () => {};
var big = 1n; big++;
print(f.name, big); // expect: f 2
