function dense(v) {
    switch (v) {
    case -1: return "minus";
    case 0: return "zero";
    case 1:
    case 2: v = "small";
    default: return "default " + v;
    case 4: return "four";
    case 0: return "second zero";
    case 5: break;
    }
    return "after";
}
print([-1, -0, 1, 3, 4, 8 / 2, 4.5, "4", 5, NaN].map(dense).join("|"));
// expect: minus|zero|default small|default 3|four|four|default 4.5|default 4|after|default NaN
function sparse(v) {
    switch (v) {
    case "a": return 1;
    case 1000000: return 2;
    case null: return 3;
    case sparse: return 4;
    }
}
print(["a", 1e6, null, sparse, undefined].map(sparse).map(String)); // expect: 1,2,3,4,undefined
function skipped(v) {
    switch (v) {
    case 0: let x = "set";
    case 1: return x;
    }
}
print(skipped(0)); // expect: set
try { skipped(1); } catch (error) { print(error.name); } // expect: ReferenceError
