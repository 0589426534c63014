// flags: --memory-limit 16M
// stress: 997
// A pattern becomes machine code once it is hot, separately for narrow and for wide subjects.
function warm(pattern) {
  for (const filler of ["\0", "\u3000"]) {
    const subject = filler.repeat(6400);
    for (let i = 0; i < (pattern.sticky ? 2000 : 20); i++) pattern.test(subject);
  }
  pattern.lastIndex = 0;
  return pattern;
}

function outcomes(pattern, subject) {
  /none/.test("none"); // sets RegExp.lastMatch
  return JSON.stringify([
    pattern.exec(subject)?.indices,
    pattern.lastIndex,
    RegExp.lastMatch,
    subject.replace(pattern, "<$1|$&>"),
    subject.split(pattern),
    subject.match(pattern),
    subject.search(pattern),
  ]);
}

const text = "Ab ab  aab;\n(x=1, yy = 22) \"q\\\"r\" abab@host.example";
let differences = 0;
for (const source of [
  "\\s?[;,]\\s?", "(\\w+)\\s*=\\s*(\\d+)", "\"((?:[^\"\\\\]|\\\\.)*)\"", "(ab)\\1", "^(.)|(.)$",
  "(?<=\\()(\\w)(?==)", "\\b(a+?)b(?!;)", "(\\w{1,4})@", "(\\p{L})\\P{L}", "(x|y|q|r|host|Ab)+", "()",
]) {
  for (const flags of ["du", "dgimu", "dyu"]) {
    const hot = warm(new RegExp(source, flags));
    for (const subject of [text, `\u0101${text}\u{1f600}`]) {
      hot.lastIndex = 0;
      const cold = new RegExp(`(?:${source})`, flags);
      if (outcomes(cold, subject) !== outcomes(hot, subject)) differences++;
    }
  }
}
print(differences); // expect: 0

// Its stack counts towards the limit.
const greedy = warm(/^(?:a|ab)*$/);
print(greedy.test("a".repeat(1000))); // expect: true
try {
  greedy.test("a".repeat(4e6));
} catch (error) {
  print(error); // expect: RangeError: Out of memory
}
print(greedy.test("aab")); // expect: true
