// stress: 97
// A result is put together in one way from one piece, in another from few, and in a third from many.
let differences = 0;
for (const filler of ["", "a", "a longer run of plain characters", "\u0101", "\u0101 and a longer run after it"]) {
  for (const text of ["", "-", "\u0102", "a replacement that is long enough to share"]) {
    for (let count = 1; count < 40; count++) {
      for (const parts of [Array(count + 1).fill(filler), [...Array(count).fill(""), filler]]) {
        const subject = parts.join(","), expected = parts.join(text);
        differences += subject.replace(/,/g, text) !== expected;
        differences += subject.replace(/,/g, () => text) !== expected;
        differences += subject.replace(/,()/g, `$1${text}$1`) !== expected;
        differences += subject.replaceAll(",", text) !== expected;
      }
    }
  }
}
print(differences); // expect: 0

print("abc".replace(/b/, "$$-$-$`$'$&".repeat(6))); // expect: a$-$-acb$-$-acb$-$-acb$-$-acb$-$-acb$-$-acbc

// The only piece is the replacement, which lies in the subject or beside it.
const whole = "0123456789".repeat(10), middle = whole.slice(10, 60);
print(middle.replace(/.*/, middle.slice(3, 30))); // expect: 345678901234567890123456789
print(middle.replace(/.*/, whole.slice(45, 75))); // expect: 567890123456789012345678901234
