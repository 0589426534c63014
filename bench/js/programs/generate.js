// Generates `count` ES2015 classes and as many functions, as input for a parser or a compiler.
function generateSource(count) {
  function expression(depth) {
    if (depth === 0) {
      var number = String(Input.below(999)), string = "'" + Input.words(2) + "'";
      return Input.pick(["a", "b", "a.x", "b[1]", number, string]);
    }
    var left = expression(depth - 1), right = expression(depth - 1);
    switch (Input.below(6)) {
      case 0: return `(${left} ? ${right} : null)`;
      case 1: return `Math.max(${left}, ${right})`;
      case 2: return `[${left}, ...[${right}]].map(v => v + a)`;
      default: return `(${left} ${Input.pick(["+", "*", "&&", "||", "===", "<"])} ${right})`;
    }
  }

  var source = "";
  for (var i = 0; i < count; i++) {
    source += `// ${Input.words(6)}
class C${i} { constructor(a, b = 2) { this.v = ${expression(2)}; }
  get size() { return \`\${this.v}:${i}\`; }
  *each(a, b) { for (const k of b) yield ${expression(1)}; } }
function f${i}(a, b) { const { x, y = 1 } = a; let sum = 0;
  for (let j = 0; j < x; j++) { if (/^[a-z]+\\d$/.test(b)) sum += ${expression(3)}; else continue; }
  try { return new C${i}(sum, y); } catch (e) { return { e, sum }; } }
`;
  }
  return source;
}
