// Checks the types of a generated program, some of which are wrong, and compiles it to ES5.
// expect: typescript errors=7 30117 df1d1b89
(function (ts) {
  function declarations(i) {
    return `
interface N${i}<T> { kind: 'n${i}'; value: T; next?: N${Input.below(i + 1)}<T[]> }
type P${i}<T> = { readonly [K in keyof T]?: T[K] extends number ? string : T[K] };
enum E${i} { A = ${Input.below(99)}, B, C = A | B }
class S${i}<T> { constructor(private items: T[]) {}
  wrap(): N${i}<T>[] { return this.items.map(value => ({ kind: 'n${i}' as const, value })); } }
function g${i}(n: N${i}<number> | string): P${i}<{ a: number }> {
  if (typeof n === 'string') return { a: n };
  return { a: ${Input.below(5) ? "`${n.next?.kind ?? E" + i + ".C}`" : "n.value"} }; }
`;
  }

  var source =
    "interface Array<T> { length: number; [n: number]: T; map<U>(f: (v: T) => U): U[] }\n" +
    "Boolean Function CallableFunction NewableFunction IArguments Number Object RegExp String"
      .replace(/\w+/g, "interface $& {}");
  for (var i = 0; i < 50; i++) source += declarations(i);

  var host = {
    getSourceFile: function (name, target) { return ts.createSourceFile(name, source, target); },
    writeFile: function (name, text) { Output.add(text); },
    getDefaultLibFileName: function () { return "lib.d.ts"; },
    getCurrentDirectory: function () { return "/"; },
    getCanonicalFileName: function (name) { return name; },
    useCaseSensitiveFileNames: function () { return true; },
    getNewLine: function () { return "\n"; },
    fileExists: function (name) { return name === "a.ts"; },
    readFile: function () {}
  };
  var options = { noLib: true, strict: true, types: [], target: ts.ScriptTarget.ES5 };
  var program = ts.createProgram(["a.ts"], options, host);
  var errors = ts.getPreEmitDiagnostics(program);
  errors.forEach(function (error) {
    var message = ts.flattenDiagnosticMessageText(error.messageText, "\n");
    Output.add(error.code + ":" + error.start + message);
  });
  program.emit();
  Output.report("typescript errors=" + errors.length);
})(module.exports);
