// Times `work(SIZE)`, which the text before this defines, without the engine's start-up.
var started = performance.now();
var result = work(SIZE);
console.log("figure work_ms " + (performance.now() - started).toFixed(3));
console.log(result);
