const show = (promises) => Promise.all(promises.map((promise) =>
    promise.then(({ value, done }) => value + (done ? "." : ""), (error) => `!${error}`)));
async function* guarded() {
    try { yield await "a"; yield "b"; } finally { yield "cleanup"; await null; }
}
(async () => {
    // Requests queue up while the generator runs.
    let it = guarded();
    print(await show([it.next(), it.return(Promise.resolve("r")), it.next(), it.next()])); // expect: a,cleanup,r.,undefined.
    it = guarded();
    print(await show([it.next(), it.throw("t"), it.next(), it.next()])); // expect: a,cleanup,!t,undefined.
    it = guarded();
    print(await show([it.return(Promise.reject("early")), it.next()])); // expect: !early,undefined.
    it = (async function* () { try { yield Promise.reject("x"); } catch (error) { yield* guarded(); } })();
    print(await show([it.next(), it.return("r"), it.next()])); // expect: a,cleanup,undefined.

    const log = [];
    const source = { [Symbol.asyncIterator]: () => source, next: () => ({ value: 1 }), return: async () => (log.push("closed"), {}) };
    outer: for (const round of [1, 2]) for await (const _ of source) { log.push(round); continue outer; }
    print(log); // expect: 1,closed,2,closed
})();
