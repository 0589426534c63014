// An operand keeps the value that it had, however deep in a later one its variable is assigned.
class Secret { #p = 0; static read(x, o) { return x + (x = 10, o).#p; } }
const later = [
  '(x = 10, o).p', '(x = 10, o)?.p', 'o?.[x = 10, "p"]', '-(x = 10, 0)', '+!(x = 10)', '(typeof (x = 10), 0)',
  '((x = 10) ? 0 : 1)', '(o ? (x = 10, 0) : 1)', '(!o ? 1 : (x = 10, 0))', '[x = 10, 0][1]', '[...(x = 10, [0])][0]',
  '({p: 0, q: x = 10}).p', '({[x = 10]: 1, p: 0}).p', '({...(x = 10, o)}).p', '+`${x = 10, 0}`', 'Number((x = 10, 0))',
  '([y = x = 10] = [], 0)', '({[x = 10]: y} = o, 0)', '({q: x = 10} = o, 0)', '([[x]] = [[10]], 0)', '([o[x = 10]] = [], 0)',
  '(x &&= 10, 0)', '(x += 9, 0)', '(class { static [x = 10] = 0 })[10]', '(delete o[x = 10], 0)',
];
print(later.filter(text => Function('x', 'o', `let y; return x + ${text} + x`)(1, {p: 0}) !== 11).join(' | ') || 'all');
// expect: all
print(Secret.read(1, new Secret));
// expect: 1

function logical(x, log) {
  x && log.push('and'); x || log.push('or'); x ?? log.push('nullish');
  x && log.length && log.push('both');
  let a = x, b = x, c = x;
  a = a && 'A'; b = b || 'B'; c = c ?? 'C';
  return `${log}/${a}/${b}/${c}`;
}
print([1, 0, null].map(x => logical(x, [])).join(' '));
// expect: and,both/A/1/1 or/0/B/0 or,nullish/null/B/C

function branch(x, log) { if ((log.push(x), x > 1)) return 'big'; while (log.push(0), log.length < 4); return log.join(''); }
print(branch(2, []), branch(1, []));
// expect: big 1000

(async x => x + await (x = 10) + x)(1).then(print);
// expect: 21
