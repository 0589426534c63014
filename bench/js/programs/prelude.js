// Comes before each library. Makes it take its CommonJS path, and hides Node from it.
var module = { exports: {} }, exports = module.exports, process;
var require = function () { return {}; };

// Makes a driver's input, which is the same on every engine.
var Input = (function () {
  var WORDS = "heap zone shape frame value scope page mark sweep young old root cell stack";
  var seed = 12345;

  function below(limit) {
    seed = seed * 16807 % 2147483647;
    return seed % limit;
  }

  function pick(choices) {
    return choices[below(choices.length)];
  }

  function words(count) {
    var choices = WORDS.split(" "), picked = [];
    while (count--) picked.push(pick(choices));
    return picked.join(" ");
  }

  return { below: below, pick: pick, words: words };
})();

// Sums up what a driver produces as one line: a label, the characters and their checksum.
var Output = (function () {
  var hash = 0, size = 0;

  function add(value) {
    var text = String(value);
    for (var i = 0; i < text.length; i++) hash = ((hash << 5) - hash + text.charCodeAt(i)) | 0;
    size += text.length;
  }

  function report(label) {
    console.log(label + " " + size + " " + (hash >>> 0).toString(16));
  }

  return { add: add, report: report };
})();
