// The lexer stops to poll as it reads. Each kind of token must be the same wherever that falls.
const pieces = ['/* * **/7', '// c\n7', '"\\\r\n\\x37"', '`7`', 'seven', '\r\n\t7', '0x7', '14 >>> 1'];
const seven = 7;
let wrong = 0;
for (const first of [' ', '\u2003'])
    for (let count = 1000; count < 1030; count++)
        for (const piece of pieces)
            wrong += eval(first + ' '.repeat(count) + piece) != 7;
print(wrong); // expect: 0

const long = 'a'.repeat(5000);
print(eval(`/*${long}*/ var ${long} = '${long}'; //${long}\n${long}.length`)); // expect: 5000

for (const open of ['/*', '"']) {
    try {
        eval(open + long + '*');
    } catch (error) {
        print(error.name);
    }
}
// expect: SyntaxError
// expect: SyntaxError
