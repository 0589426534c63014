// Cutting the end of a rope gives what cutting an array of its units gives, and changes no other.
// stress: 50
let seed = 1;
const random = (count) => (seed = seed * 48271 % 2147483647) % count;
let text = "", wrong = 0;
const units = [], kept = [];
for (let step = 0; step < 3000; step++) {
  const piece = "abcdé€"[random(step < 1500 ? 5 : 6)].repeat(random(30)) + step;
  if (random(6)) text += piece, units.push(...piece);
  else text = piece + text, units.unshift(...piece);
  const end = Math.max(0, text.length - random(random(4) ? 8 : 70));
  if (!random(100)) kept.push([text, units.join("")]);
  text = text.slice(0, end);
  units.length = end;
  if (!random(50)) wrong += text !== units.join("");
}
print(wrong, kept.every(([rope, flat]) => rope === flat)); // expect: 0 true
