async function* count() {
    try {
        yield 1;
        yield 2;
    } finally {
        print("closed");
    }
}
(async () => {
    print((await Array.fromAsync(count(), async (x, i) => x * 10 + i)).join());
    print((await Array.fromAsync([Promise.resolve("a"), "b"])).join());
    print((await Array.fromAsync({ length: 2, 0: Promise.resolve("c") })).join());
    await Array.fromAsync(count(), () => Promise.reject("refused")).catch(print);
    await Array.fromAsync(null).catch((error) => print(error.name));
})();
// expect: closed
// expect: 10,21
// expect: a,b
// expect: c,
// expect: closed
// expect: refused
// expect: TypeError
