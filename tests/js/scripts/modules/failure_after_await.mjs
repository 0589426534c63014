// A module fails once what it waited for is ready. Those above it never run, and keep its error.
const outcome = name => import(`./fixtures/${name}.mjs`).then(() => 'ran', error => error);
const first = await outcome('above_late_failure');
print(first.message);
// expect: after the wait
print(await outcome('late_failure') === first, await outcome('beside_late_failure') === first, await outcome('awaits'));
// expect: true true ran
