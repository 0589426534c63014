const outcome = (promise) => promise.then(JSON.stringify, (error) => `rejected ${error?.name ?? error}`);
(async () => {
    const own = Promise.resolve().then(() => own);
    print(await outcome(own)); // expect: rejected TypeError
    print(await outcome(new Promise((resolve, reject) => { resolve(1); reject(2); throw 3; }))); // expect: 1
    print(await outcome(Promise.resolve({ get then() { throw "getter"; } }))); // expect: rejected getter
    print(await outcome(Promise.reject(1).finally(() => 2)), await outcome(Promise.resolve(1).finally(() => { throw 2; }))); // expect: rejected 1 rejected 2
    print(await outcome(Promise.allSettled([1, Promise.reject(2)]))); // expect: [{"status":"fulfilled","value":1},{"status":"rejected","reason":2}]
    print(await Promise.any([Promise.reject(1), Promise.reject(2)]).catch((error) => error.errors)); // expect: 1,2
    print(await outcome(Promise.all(5)), await outcome(Promise.all([]))); // expect: rejected TypeError []

    // Fast paths notice a changed `then` and a subclass.
    let calls = 0;
    const then = Promise.prototype.then;
    Promise.prototype.then = function (...handlers) { calls++; return then.apply(this, handlers); };
    await Promise.all([1, 2, 3]);
    Promise.prototype.then = then;
    class Counted extends Promise { constructor(run) { super(run); calls += 10; } }
    print(Counted.resolve().then() instanceof Counted, calls); // expect: true 23
})();
