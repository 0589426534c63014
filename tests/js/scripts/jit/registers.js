// More live values than any CPU has registers: across calls, around loops, and at an exit.
const names = Array.from({length: 40}, (_, i) => 'v' + i);
function crowded(start, body) {
  const f = Function('x', 'odd', 'call', `
    let ${names.map((name, i) => `${name} = ${start(i)}`)};
    for (let i = 0; i < 7; i++) { ${body}; v0 += i === 5 ? odd : 1; }
    return [${names}].join()`);
  const hash = text => [...text].reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  let usual;
  for (let i = 0; i < 12; i++) usual = f(3, 1, parseInt);
  return `${hash(usual)} ${hash(f(3, 'text', parseInt))}`;
}
const ints = i => `x + ${i}`, doubles = i => `x / 8 + ${i}`, mixed = i => [ints, doubles, () => '[x]'][i % 3](i);
const rotation = `const first = v1; ${names.slice(1).map((name, i) => `${name} = ${names[i + 2] ?? 'first'}`).join(';')}`;
const sums = names.slice(2).map((name, i) => `${name} += v${i + 1} % 4`).join(';');

print(crowded(ints, rotation));
// expect: 1321443902 -1022042799
print(crowded(doubles, rotation));
// expect: 1707435797 463477639
print(crowded(mixed, rotation));
// expect: -840765948 922769943
print(crowded(ints, sums));
// expect: 627771915 1236435870
print(crowded(doubles, `${sums}; v1 += call(i)`));
// expect: -1719842075 -1982371497
print(crowded(mixed, `if (i & 1) { ${rotation} } else v3 = call(i)`));
// expect: 893655499 -1203206306
print(crowded(doubles, `v2 += {items: [v3, v4]}.items.concat()[1]; v5 = (v6 * 1e20) | 0`));
// expect: -1786622813 1065462933
