// stress: 500
// Warm sites agree with a plain walk of the prototype chain, however the objects change.
let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
const pick = (list) => list[random(list.length)];
const KEYS = ["x", "y", "0", "length"];

function find(object, key) {
    for (; object; object = Object.getPrototypeOf(object)) {
        const found = Object.getOwnPropertyDescriptor(object, key);
        if (found) return found;
    }
}
const outcome = (run) => { try { return run(); } catch (error) { return error.name; } };

const makers = [
    () => ({}), () => ({ x: 1, y: 2 }), () => [1], () => [,], () => new Uint8Array(1), () => function () {},
    (all) => Object.create(pick(all)), (all) => ({ ...pick(all) }), (all) => new Proxy(pick(all), {}),
];
const changes = [
    (object, key) => (object[key] = random(5)),
    (object, key) => delete object[key],
    (object, key) => Reflect.defineProperty(object, key, { get() { return this; }, configurable: true }),
    (object, key) => Reflect.defineProperty(object, key, { value: random(5), writable: false }),
    (object) => Reflect.setPrototypeOf(object, pick([null, { x: 7, 0: 8 }])),
    (object) => Object.preventExtensions(object),
    (object, key, all) => all.push(pick(makers)(all)),
];

let checks = 0;
for (let round = 0; round < 10; round++) {
    const all = [{}];
    for (let i = 0; i < 4; i++) all.push(pick(makers)(all));
    const sites = KEYS.map((key) => [key, Function("o", `return o["${key}"]`), Function("o", `return "${key}" in o`)]);
    for (let step = 0; step < 20; step++) {
        outcome(() => pick(changes)(pick(all), pick(KEYS), all));
        for (const [key, read, has] of sites) {
            const object = pick(all), found = find(object, key);
            const expected = outcome(() => (found?.get ? found.get.call(object) : found?.value));
            for (let again = 0; again < 2; again++, checks++)
                if (outcome(() => read(object)) !== expected || has(object) !== !!found) print("differs", round, step, key);
        }
    }
}
print(checks); // expect: 1600
