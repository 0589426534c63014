var log = [];
async function add(a, b = a.missing.x) { log.push("start"); return await a + await b; }
async function* numbers() {
    try { yield 1; yield Promise.resolve(2); yield* [3, Promise.resolve(4)]; yield 5; } finally { log.push(await "closed"); }
}
(async () => {
    print(await add(Promise.resolve(1), 2), log); // expect: 3 start,sync
    try { await add(1); } catch (error) { print(error.name); } // expect: TypeError
    for await (const n of numbers()) { log.push(n); if (n === 4) break; }
    print(log); // expect: start,sync,1,2,3,4,closed
    const g = numbers();
    await g.next();
    print((await g.return(Promise.resolve("returned"))).value); // expect: returned
})();
log.push("sync");
