const failure = (name) => import(`./fixtures/${name}.mjs`).catch((error) => error);
(async () => {
    const counter = await import("./fixtures/counter.mjs");
    print(counter === await import("./fixtures/../fixtures/counter.mjs")); // expect: true
    print(counter === await eval("import('./fixtures/counter.mjs')")); // expect: true
    print((await counter.loadSibling()).late); // expect: ready
    print(counter.meta.url.endsWith("/fixtures/counter.mjs"), Object.getPrototypeOf(counter.meta)); // expect: true null

    // A module that throws runs once, and gives the same error ever after.
    const first = await failure("throws"), second = await failure("throws");
    print(first.message, first === second, (await import("./fixtures/log.mjs")).default); // expect: from a module true throws
    print((await failure("ambiguous")).name, (await failure("absent")).message.includes("absent.mjs")); // expect: SyntaxError true
    print(await import({ toString() { throw "no name"; } }).catch(String)); // expect: no name
})();
