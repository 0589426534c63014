// Strings that share a buffer keep their own characters as it grows.
let text = "x".repeat(30);
const kept = [];
for (let i = 0; i < 40; i++) {
    text += i;
    text.charCodeAt(0);
    kept.push(text);
}
const left = kept[20] + "left", right = kept[20] + "right", wide = text + "\u20ac";
print(left.slice(-8), right.slice(-9), kept[21].slice(-6), wide.slice(-3) === "39\u20ac");
print(kept.every((s, i) => s.endsWith(String(i)) && text.startsWith(s)));

let doubled = "abcdefghijklmnopqrstuvwxyz";
for (let i = 0; i < 10; i++) doubled += doubled;
print(doubled.length, doubled.slice(13310, 13315));

let prepended = "";
for (let i = 0; i < 500; i++) prepended = (i % 10) + prepended;
print(prepended.slice(0, 12), { [prepended]: 1 }[prepended.slice(0)]);
try { for (;;) doubled += doubled; } catch (error) { print(error.name); }

// expect: 1920left 1920right 192021 true
// expect: true
// expect: 26624 yzabc
// expect: 987654321098 1
// expect: RangeError
