// A replacing function gets every match, though they are all found before it is first called.
// stress: 20
const text = Array.from({length: 300}, (_, i) => `k${i}=${i % 3 ? i * 2 : ''}`).join(';');
let count = 0, wrong = 0;
const swapped = text.replace(/k(\d+)=(\d+)?/g, (whole, key, value, at) => {
  wrong += +key !== count++ || value !== (key % 3 ? String(key * 2) : undefined) || !text.startsWith(whole, at);
  return `${value ?? '-'}:${key}`;
});
print(count, wrong, swapped.slice(0, 16), swapped.slice(-21));
// expect: 300 0 -:0;2:1;4:2;-:3; -:297;596:298;598:299

const groups = new RegExp('(.)'.repeat(100), 'g');
print('0123456789'.repeat(30).replace(groups, (...parts) => `${parts[1]}${parts[100]}@${parts[101]} `).trim());
// expect: 09@0 09@100 09@200
