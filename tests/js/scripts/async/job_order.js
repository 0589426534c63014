// How many turns of the job queue each way of waiting takes.
async function turns(start) {
    let count = 0, isDone = false;
    start().then(() => (isDone = true));
    for (; !isDone; count++) await null;
    return count;
}
const thenable = { then: (resolve) => resolve() };
(async () => {
    print(await turns(async () => {}), await turns(async () => await Promise.resolve())); // expect: 1 2
    print(await turns(async () => Promise.resolve()), await turns(async () => await thenable)); // expect: 3 3
    print(await turns(() => Promise.resolve().finally(() => {}))); // expect: 4
    print(await turns(() => Promise.all([1, thenable])), await turns(() => Promise.race([1]))); // expect: 3 2
    print(await turns(async () => { for await (const _ of [1, 2]); })); // expect: 7
    print(await turns(() => (async function* () { yield 1; })().next())); // expect: 2
    print(await turns(() => (async function* () { yield* [1]; })().next())); // expect: 3
    print(await turns(() => (async function* () { return 1; })().next())); // expect: 2
    const foreign = Object.assign(Promise.resolve(), { constructor: Object });
    print(await turns(async () => await foreign)); // expect: 4
})();
