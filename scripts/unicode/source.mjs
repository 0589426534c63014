// Lays out C definitions.

const COLUMNS = 100;
const INDENT = '    ';

export const hex = (number) => `0x${number.toString(16)}`;

export function encodeNumber(number) {
  const letter = (first, digit) => String.fromCharCode(first.charCodeAt(0) + digit);
  let text = letter('a', number % 26);
  while ((number = Math.floor(number / 26)))
    text = letter('A', number % 26) + text;
  return text;
}

export function array(type, name, items) {
  const lines = [];
  for (const item of items) {
    if (lines.length && lines.at(-1).length + item.length + 2 <= COLUMNS)
      lines.push(`${lines.pop()} ${item},`);
    else
      lines.push(`${INDENT}${item},`);
  }
  return `static const ${type} ${name}[] = {\n${lines.join('\n')}\n};\n`;
}

export function string(name, text) {
  const pieces = text.match(new RegExp(`.{1,${COLUMNS - INDENT.length - 3}}`, 'g'));
  const lines = pieces.map((piece) => `${INDENT}"${piece}"`);
  return `static const char ${name}[] =\n${lines.join('\n')};\n`;
}
