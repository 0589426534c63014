// Compresses 40,000 words with some noise at two levels, and expands them again.
// expect: pako 399886 1157250b
(function (pako) {
  var text = Input.words(40000), data = new Uint8Array(text.length);
  for (var i = 0; i < data.length; i++) {
    data[i] = Input.below(40) ? text.charCodeAt(i) : Input.below(256);
  }
  [1, 6].forEach(function (level) {
    var packed = pako.gzip(data, { level: level }), unpacked = pako.ungzip(packed);
    for (i = 0; i < data.length; i++) {
      if (unpacked[i] !== data[i]) throw new Error("round trip differs");
    }
    Output.add(packed.join());
  });
  Output.report("pako");
})(module.exports);
