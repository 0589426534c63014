// A var reads as undefined on each path that has not written it.
function dirty() { var a = 1, b = 2, c = 3, d = 4; return [a, b, c, d]; }
function branch(flag) { var a = 1, b; if (flag) b = 2; return [a, b]; }
function loop() { var seen = []; for (var i = 0; i < 2; i++) { seen.push(v); var v = i; } return seen; }
function caught() { try { var v = null.x; } catch { return v; } }
function again() { var seen = []; for (var i = 0; i < 2; i++) { let v; seen.push(v); v = 1; } return seen; }
print(dirty(), String(branch(false)[1])); // expect: 1,2,3,4 undefined
print(dirty(), loop().map(String)); // expect: 1,2,3,4 undefined,0
print(dirty(), caught()); // expect: 1,2,3,4 undefined
print(dirty(), again().map(String)); // expect: 1,2,3,4 undefined,undefined
