const make = () => class {
    #value = 1;
    static #shared = "shared";
    #double() { return this.#value * 2; }
    get #view() { return this.#value; }
    set #view(v) { this.#value = v; }
    static #secret() { return this.#shared; }
    run() { this.#view += 2; [this.#value] = [this.#value++ + 1]; return [this.#double(), this.#double.name]; }
    overwrite() { this.#double = 1; }
    static has(o) { return [#value in o, #double in o]; }
    static read(o) { return o?.#value; }
    static reveal() { return this.#secret(); }
};
const A = make(), B = make();
function outcome(f) { try { return f(); } catch (error) { return error.name; } }
print(new A().run(), A.has(new A()), A.has(new B()), A.read(null), A.reveal());
// expect: 8,#double true,true false,false undefined shared
print(outcome(() => A.read(new B())), outcome(() => new A().overwrite()), outcome(() => A.has(1)));
// expect: TypeError TypeError TypeError
print(outcome(() => (class extends A {}).reveal())); // expect: TypeError
