// The jobs run after the script and after each timer. Timers of one delay run in order.
const start = performance.now();
setTimeout(() => {
    print("first");
    queueMicrotask(() => print("its job"));
    clearTimeout(cancelled);
});
const cancelled = setTimeout(print, 0, "cancelled");
setTimeout(print, -5, "second", [1]);
setImmediate(print, "third");
setTimeout(repeat, "no number");
clearTimeout(setTimeout(print, Infinity, "never"));
clearTimeout(undefined);
Promise.resolve("job").then(print);
try {
    setTimeout("print(1)");
} catch (error) {
    print(error); // expect: TypeError: setTimeout needs a function
}
// expect: job
// expect: first
// expect: its job
// expect: second 1
// expect: third

function repeat() {
    let count = 0;
    const id = setInterval(() => {
        if (++count < 3) return;
        clearInterval(id);
        print(count, performance.now() - start >= 6); // expect: 3 true
        setTimeout(() => null.x); // expect error: TypeError
        setTimeout(print, 0, "after the error");
    }, 2);
}
