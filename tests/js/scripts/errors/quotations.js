// A message cuts what it quotes between characters, and loses nothing else.
function messageOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

print(messageOf(() => null["a\0b"])); // expect: Cannot read properties of null (reading 'a\0b')

const upToPair = "x".repeat(79) + "😀";
print(messageOf(() => null[upToPair]).slice(-5)); // expect: x😀')
print(messageOf(() => null[upToPair + "y"]).slice(-8)); // expect: x😀...')

function assignToItself(text) {
  "use strict";
  text[text] = 1;
}
print(messageOf(() => assignToItself("中".repeat(100))).slice(-6)); // expect: 中中..."
