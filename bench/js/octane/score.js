// Runs the one test that was loaded, by Octane's own rules. A test throws if its result is wrong.
BenchmarkSuite.RunSuites({
  NotifyResult: function (name, score) {
    var figure = name.endsWith("Latency") ? "latency_score" : "score";
    console.log("figure " + figure + " " + score);
  },
  NotifyError: function (name, error) { throw error; }
});
console.log("correct");
