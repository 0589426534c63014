"""The globals that functions work on. A program defines those that it uses, in the order below."""

from .grammar import Action, action, actions, choice, expand
from .scope import Scope

# By name: the rule that stands for it and its kin.
FAMILIES: dict[str, str] = {}


def use(scope: Scope, name: str) -> str:
    fixtures = scope.program.fixtures
    if name not in fixtures:
        fixtures[name] = ""
        inner = Scope(scope.program, is_leaf=True, subject=name)
        fixtures[name] = expand(inner, FAMILIES[name] + "_definition", 2)
    return name


def user_of(*names: str) -> Action:
    return lambda scope, _: use(scope, scope.program.pick(names))


def fixture(family: str, names: str, *definitions: str) -> None:
    FAMILIES.update(dict.fromkeys(names.split(), family))
    actions[family] = user_of(*names.split())
    choice(family + "_definition", *definitions)


def leaf(scope: Scope, rule: str, *variables: tuple[str, str]) -> str:
    is_quiet = scope.program.random() < 0.7
    return expand(Scope(scope.program, is_leaf=True, is_quiet=is_quiet,
                        variables=[("int", "a"), *variables]), rule, 2)


@action
def of_a_b(scope: Scope, _: int) -> str:
    return leaf(scope, "int", ("int", "b"))


@action
def of_this(scope: Scope, _: int) -> str:
    return leaf(scope, "method_body", ("obj", "this"))


@action
def loose(scope: Scope, _: int) -> str:
    """Declares a global in one of the three ways."""
    return scope.program.pick(("var ", "let ", "globalThis.")) + scope.subject


choice("method_body", "return this.x + @int;", "return @int;", "this.x = @int_op; return this.y;")
choice("accessor", "get w() { return this.x; }, set w(v) { this.x = v; }",
       'get w() { see("get"); return @small; }, set w(v) { see(v); }')
choice("ending", "", "", "", "if (@alarm > 2) return @odd;", "if (@alarm > 0) return {x: b, y: a};",
       "if (a > 4) this.q = a;", "see(new.target === @it);")

fixture("cap", "cap", 'function cap(v) { return typeof v === "string" ? v.slice(-40) : '
        "Array.isArray(v) ? v.length : v; }")
fixture("alarm", "alarm", "@loose = -2;")
fixture("constant", "k0 k1", "@loose = @int_literal;")
fixture("int_global", "g0 g1", "@loose = @int_literal;")
fixture("num_global", "d0", "@loose = @num_literal;")
fixture("str_global", "s0", "@loose = @str_literal;")
fixture("keys", "keys", 'const keys = ["x", "x", "x", "x"];', 'const keys = ["x", "y", "z", "w"];')
fixture("arr_global", "a0 a1", "@loose = [@ints];", "@loose = [@ints];", "const @it = [@ints];",
        "@loose = new Array(10).fill(@int_literal);", "@loose = [0, @ints]; @it.shift();")
fixture("doubles", "e0", "@loose = [@nums];")
fixture("typed_global", "t0 t1", "@loose = @typed_literal;", "const @it = @typed_literal;")
fixture("helper", "h0 h1", "function @it(a, b) { return @of_a_b; }",
        "@loose = (a, b = @small) => @of_a_b;")
fixture("root", "root", "const root = {z: @int_literal};")
fixture("proto", "proto", "const proto = {__proto__: @root, m(a) { @of_this }, @accessor};")
fixture("plain_class", "A", "function A(a, b) { this.x = a; this.y = b; @ending }\n"
        "A.prototype = Object.create(@proto);")
fixture("base", "B", "class B { constructor(a, b) { this.x = a; this.y = b; @ending } }\n"
        "Object.setPrototypeOf(B.prototype, @proto);",
        "class B { x = @small; y; constructor(a, b) { this.y = b; @ending } m(a) { @of_this } }\n"
        "Object.setPrototypeOf(B.prototype, @proto);")
fixture("derived", "D", """class D extends @parent {
  #p = @int_literal;
  constructor(a, b) { @super_call this.#p ^= a; }
  #twice() { return this.#p * 2; }
  m(a) { return super.m(a) - super.z; }
  secret(o) { return #p in o || @alarm > 4 ? o.#p++ : this.#twice(); }
}""", "class D extends @parent { #p = @num_literal; secret(o) { return this.#p -= o.x; } }")
fixture("obj_global", "o0 o1", "@loose = @instance;", "const @it = @instance;")
fixture("shapes", "shapes", *(f"const shapes = [{', '.join(['@shaped'] * n)}];" for n in (2, 3, 7)))
fixture("callees", "callees", "const callees = [@helper:1, @helper:1, @helper:1, @helper:1];",
        "const callees = [@helper, @helper, (a, b) => a - b, Math.max];",
        "const callees = [1, 2, 3, 4].map((b) => (a) => a * b);")
fixture("bound", "bound", "@loose = @helper.bind(null, @int_literal);",
        "@loose = @proto.m.bind(@obj_global);")
fixture("closure", "closure", "const enclose = (b) => (a) => @closure_result;\n"
        "@loose = enclose(@int_literal);")
fixture("variadic", "variadic",
        "function variadic(a) { return arguments[arguments.length - 1] - arguments[1]; }",
        "function variadic(a, b) { a = @small; arguments[1] = 2; return arguments[0] - b; }",
        "function variadic() { return @helper.apply(this, arguments); }",
        "function variadic(a, ...rest) { return rest.length ? rest[0] * a : a; }",
        "const variadic = (...all) => @helper(...all);")
fixture("recursive", "recursive",
        "function recursive(b, a) { return b > 0 ? recursive(b - 1, a) - @of_a_b : a; }",
        "function recursive(n, a) { return n > 0 ? other(n - 1, a * @positive) : a; }\n"
        "function other(b, a) { return recursive(b, a) + @of_a_b; }")
fixture("sequence", "sequence", """const sequence = {[Symbol.iterator]() {
  let n = 0;
  return {next: () => ({done: n > 4, value: n++ * @constant}), return: () => see({})};
}};""")
fixture("drain", "drain", """function drain(iterator, stop) {
  for (let n = 0; n < 12; n++) {
    const step = n === stop + 2 ? iterator.@interruption(n) : iterator.next(n);
    if (step.done) return step.value;
    see(step.value);
  }
}""")

choice("interruption", "next", "return", "throw")
choice("class", "@plain_class", "@base", "@derived")
choice("parent", "@plain_class", "@base")
choice("super_call", "super(a, b);", "super(...arguments);", "if (@alarm < 3) super(a, b);")
choice("closure_result", "b = (b + a) | 0", "b -= a", "@of_a_b")
choice("instance", "{__proto__: @proto, x: @int_literal, y: @num_literal}",
       "new @class(@int_literal, @num_literal)", "@dictionary",
       "{__proto__: @proto, a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, x: @small, y: @num_literal}",
       "Object.assign(Object.create(@proto), {a: 1, b: 2, c: 3, d: 4, x: @small, y: @num_literal})")
choice("dictionary", "((o) => (delete o.gone, o))"
       "({__proto__: @proto, gone: 0, x: @int_literal, y: @num_literal})")
choice("shaped", "{__proto__: @proto, @fresh: 0, x: @int_literal, y: @num_literal}",
       "{__proto__: @proto, y: @num_literal, x: @int_literal, @fresh: 0}", "@instance")
