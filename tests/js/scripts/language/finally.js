function run(how) {
    var log = [];
    for (var i = 0; i < 2; i++) {
        try {
            try {
                if (how === "break") break;
                if (how === "continue") continue;
                if (how === "return") return log;
                if (how === "throw") throw "thrown";
            } finally { log.push("inner"); }
            log.push("between");
        } catch (error) { log.push(error); } finally { log.push("outer"); }
    }
    return log.concat("end");
}
print(run("break")); // expect: inner,outer,end
print(run("continue")); // expect: inner,outer,inner,outer,end
print(run("return")); // expect: inner,outer
print(run("throw")); // expect: inner,thrown,outer,inner,thrown,outer,end
print(run("normal")); // expect: inner,between,outer,inner,between,outer,end
print(function () { var v = 1; try { return v; } finally { v = 2; } }()); // expect: 1
print(function () { try { throw 1; } finally { return "overridden"; } }()); // expect: overridden
print(function () { try { return 1; } finally { do try { return 2; } finally { break; } while (0); } }());
// expect: 1
