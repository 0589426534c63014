// stress: 0
// Long strings are worked on in steps of 65536 units, and the seams do not show.
const STEP = 65536;
let misses = 0;
for (const filler of ["a", "\u0101"])
  for (const needle of ["b", "bcd", "b".repeat(STEP + 1)])
    for (let at = STEP - 4; at <= STEP + 2; at++) {
      const text = filler.repeat(at) + needle + filler.repeat(STEP);
      misses += text.indexOf(needle) !== at || text.indexOf(needle + "!") !== -1;
      misses += text.search(/b/) !== at || text.search(/[bc]/) !== at || /^[^b]*/.exec(text)[0].length !== at;
      misses += JSON.parse(JSON.stringify(text + "\n")) !== text + "\n";
      misses += !(text < text + "a") || !(text.slice(0, -1) + "\0" < text);
    }
print(misses);

const narrow = "xy".repeat(STEP), wide = ("\u0101" + narrow).slice(1);
print(narrow === wide, new Set([narrow, wide]).size, { [narrow]: 1 }[wide]);
print("e\u0301".repeat(STEP).normalize() === "\xe9".repeat(STEP));
print(("x" + "\uac01".repeat(STEP)).normalize("NFD").normalize() === "x" + "\uac01".repeat(STEP));
print(Number(" ".repeat(STEP * 2) + "0".repeat(STEP * 2) + "12"));

// Strings that share a growing buffer keep their own characters.
let seed = 1;
const random = n => (seed = (seed * 48271) % 2147483647) % n;
const kept = [{ text: "-".repeat(30), units: [..."-".repeat(30)] }];
for (let i = 0; i < 1500; i++) {
  const old = kept[random(8) ? kept.length - 1 : Math.max(0, kept.length - 1 - random(4))];
  const piece = () => (random(2) ? (i === 1000 ? "\u0101" : "") + i : "");
  const before = piece(), after = piece(), cut = random(20) ? 0 : 1;
  const text = before + old.text.slice(cut) + after;
  if (random(4)) text.charAt(0);
  kept.push({ text, units: [...before].concat(old.units.slice(cut), [...after]) });
}
print(kept.every(({ text, units }) => text === units.join("")));

const sparse = [];
for (let i = 0; i < 1000; i++) sparse[random(2 ** 31) * 2] = 1;
print(Object.keys(sparse).every((key, i, keys) => !i || +keys[i - 1] < +key));

// expect: 0
// expect: true 1 1
// expect: true
// expect: true
// expect: 12
// expect: true
// expect: true
