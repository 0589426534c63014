// Cancelled timers are dropped as the queue fills, and the rest keep their order.
// stress: 20
const fired = [];
for (let i = 0; i < 600; i++) {
    const id = setTimeout(() => fired.push(i), i % 7 ? 1e6 * (i % 5) : 0);
    if (i % 7) clearTimeout(id);
}
setTimeout(() => print(fired.length, fired.every((i, place) => i === 7 * place))); // expect: 86 true
