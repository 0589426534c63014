const numbers = Array.from({ length: 400 }, (_, i) => i);
print(eval(`[${numbers}]`)[399], eval(`Math.max(${numbers})`), eval(`new Array(${numbers})`).length);
// expect: 399 399 400
print(Object.keys(eval(`({${numbers.map(i => `k${i}: ${i}`)}})`)).length); // expect: 400
print(Function("x", `return x${" + x".repeat(5000)}`)(1)); // expect: 5001
print(Function("x", numbers.map(i => `if (x === ${i}) return ${-i};`).join(" else "))(399));
// expect: -399
print(Function(`var ${numbers.map(i => "v" + i)}; v70 = 1; return [v0, v70, v399].map(String)`)());
// expect: undefined,1,undefined
