var scope = { a: "object", hidden: 1, who() { return this === scope; }, [Symbol.unscopables]: { hidden: true } };
(function () {
    var a = "local", hidden = "local", read;
    with (scope) {
        print(a, hidden, who(), typeof missing); // expect: object local true undefined
        var a = "assigned";
        a += (delete scope.a, "!");
        read = () => a;
    }
    print(a, scope.a, read()); // expect: local assigned! assigned!
    delete scope.a;
    print(read()); // expect: local
})();
