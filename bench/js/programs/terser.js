// Minifies generated source.
// expect: terser 21545 ff39d212
(function (terser) {
  var options = { compress: { passes: 2 }, mangle: { toplevel: true } };
  Output.add(terser.minify_sync(generateSource(60), options).code);
  Output.report("terser");
})(module.exports);
