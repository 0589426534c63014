// Long subjects need no C stack, and a pattern that is nested too deeply is an error.
const long = "ab".repeat(100000);
print(/^(?:(a)|(b)|ab)*$/.exec(long)[2]); // expect: b
print(/(?:ab){100000}/.test(long), /(?:ab){1000000000}/.test(long)); // expect: true false

try {
    new RegExp("(?:".repeat(200000) + ")".repeat(200000));
} catch (error) {
    print(error.name, error.message.endsWith("nested too deeply")); // expect: SyntaxError true
}

new RegExp("a{2,1}"); // expect error: /a{2,1}/: numbers out of order in quantifier
