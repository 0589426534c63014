// Typed arrays: conversions, bounds, views that overlap, and detaching.
// flags: --test262
const times = (n, f) => { let last; for (let i = 0; i < n; i++) last = f(i); return last; };
const detach = array => $262.detachArrayBuffer(array.buffer);

function stored(Type) {
  const array = new Type(1), store = Function('a', 'x', `/* ${Type.name} */ a[0] = x; return a[0]`);
  times(20, i => store(array, i));
  return times(10, () => [-1, 300, 2.5, 2 ** 31, NaN, '7'].map(x => store(array, x)).join());
}
print(stored(Int8Array));
// expect: -1,44,2,0,0,7
print(stored(Uint8ClampedArray));
// expect: 0,255,2,255,0,7
print(stored(Uint16Array));
// expect: 65535,300,2,0,0,7
print(stored(Uint32Array));
// expect: 4294967295,300,2,2147483648,0,7
print(stored(Float32Array));
// expect: -1,300,2.5,2147483648,NaN,7

const get = (a, i) => a[i];
times(30, () => get(new Int32Array(2), 1));
print(times(20, () => [get(Int32Array.of(1), 1), get(Int32Array.of(1), -1), get(Float64Array.of(0.5), 0), get([2], 0), get(BigInt64Array.of(3n), 0)].join()));
// expect: ,,0.5,2,3

function overlap(words, bytes) { words[0] = 0; const before = words[0]; bytes[1] = 1; return before + words[0]; }
print(times(30, () => { const words = new Int32Array(1); return overlap(words, new Uint8Array(words.buffer)); }));
// expect: 256

// No bits in a buffer may pass for a pointer.
const bits = new Int32Array([-1, -1]), doubles = new Float64Array(bits.buffer), floats = new Float32Array(bits.buffer);
print(times(30, () => [doubles[0], floats[0], -doubles[0]].join()));
// expect: NaN,NaN,NaN

function sumDetaching(array, when) {
  let text = '';
  for (let i = 0; i < 20; i++) {
    if (i === when) detach(array);
    if (i > 16) text += `${array[0]}/${array.length} `;
    array[0] = i;
  }
  return text.trim();
}
times(10, () => sumDetaching(new Uint8Array(4), 0.5));
print(sumDetaching(new Uint8Array(4), 18));
// expect: 16/4 undefined/0 undefined/0

const fixed = new Uint8Array(1 << 16).fill(1);
function sumFixed(action) { let sum = 0; for (let i = 0; i < 100; i++) { action(i); sum += fixed[i] ?? 1000; } return sum + fixed.length; }
times(10, () => sumFixed(Object));
print(sumFixed(i => i === 98 && detach(fixed)));
// expect: 2098
