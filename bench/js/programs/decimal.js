// Computes roots, logarithms, sines and powers to 150 digits.
// expect: decimal 15206 d0ddaade
(function (Decimal) {
  Decimal.set({ precision: 150 });
  for (var i = 0; i < 20; i++) {
    var x = new Decimal(Input.below(90000) + 1).div(7919);
    Output.add([x.sqrt(), x.ln(), x.exp(), x.sin(), x.pow(17)].join());
  }
  Output.report("decimal");
})(module.exports);
