// Parses generated source, with locations and tokens.
// expect: acorn 459951 bb78d8a0
(function (acorn) {
  var source = generateSource(120);
  for (var i = 0; i < 2; i++) {
    var tokens = [];
    var tree = acorn.parse(source, { ecmaVersion: 2023, locations: true, onToken: tokens });
    Output.add(tokens.length + JSON.stringify(tree.body.slice(i * 20, i * 20 + 20)));
  }
  Output.report("acorn");
})(module.exports);
