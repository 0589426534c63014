// stress: 0
// An error says what is wrong and where, and nesting without end is an error too.
const report = (action) => { try { action(); } catch (e) { print(`${e.name}: ${e.message}`); } };

report(() => JSON.parse('{\n  "a": 1,\n}'));
report(() => JSON.parse("[1, 2"));
report(() => JSON.parse('"tab\t"'));
report(() => JSON.parse("tru3"));
const parent = { child: {} };
parent.child.owner = parent;
report(() => JSON.stringify(parent));
report(() => JSON.stringify(new Array(2 ** 32 - 1)));

const name = (action) => { try { action(); } catch (e) { return e.name; } };
const endless = { toJSON: () => [endless] };
print(name(() => JSON.parse("[".repeat(1e7))), name(() => JSON.stringify(endless)));
print(name(() => JSON.parse("[0,0]", function () { this[1] = [0, 0]; })));

// expect: SyntaxError: Expected a key in double quotes but found '}' in JSON at position 12 (line 3, column 1)
// expect: SyntaxError: Expected ',' or ']' but found the end in JSON at position 5 (line 1, column 6)
// expect: SyntaxError: Expected the rest of a string but found U+0009 in JSON at position 4 (line 1, column 5)
// expect: SyntaxError: Expected true but found '3' in JSON at position 3 (line 1, column 4)
// expect: TypeError: Cannot write a circular structure as JSON: 'owner' closes a cycle
// expect: RangeError: The array is too long for its JSON to fit in a string
// expect: RangeError RangeError
// expect: RangeError
