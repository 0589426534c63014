const value = text => String((0, eval)(text));
print(["1; var x", "1; if (0) 2", "1; {}", "1; while (0);", "1; function f() {}"].map(value));
// expect: 1,undefined,1,undefined,1
print(["do { 1; break; } while (0)", "do { 1; if (1) break; } while (0)", "for (var k of [1, 2]) k"].map(value));
// expect: 1,undefined,2
print(["try { 1 } finally { 2 }", "try { 1; throw 0 } catch {}", "do try { 1 } finally { 2; break } while (0)"].map(value));
// expect: 1,undefined,2
print(["1; switch (0) { case 0: }", "switch (0) { case 0: 2; default: break }", "1; with ({}) ;"].map(value));
// expect: undefined,2,undefined
