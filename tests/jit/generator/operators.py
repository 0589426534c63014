"""Expressions on numbers, strings and truth values.

For int and num, KIND_op is certainly a number; KIND_read is whatever some place holds; KIND may
also concatenate, should it meet strings; and KIND_kept is safe to store.
"""

from .grammar import Action, action, actions, choice, define, expand
from .scope import Scope


def variable_of(fallback: str, *kinds: str) -> Action:
    return lambda scope, depth: scope.variable(*kinds) or expand(scope, fallback, depth)


actions.update(
    counter=variable_of("small", "counter"),
    pure_int_var=variable_of("int_literal", "pure_int", "counter"),
    pure_num_var=variable_of("num_literal", "pure_num"),
    int_var=variable_of("int_global", "int", "pure_int", "counter"),
    num_var=variable_of("num_global", "num", "pure_num"),
    int_place=variable_of("int_global", "int", "pure_int"),
    num_place=variable_of("num_global", "num", "pure_num"),
    **{f"{kind}_var": variable_of(f"{kind}_global", kind) for kind in "str obj arr typed".split()},
)


def math_function(*names: str) -> Action:
    def pick(scope: Scope, _: int) -> str:
        scope.program.math_names.append(scope.program.pick(names))
        return "Math." + scope.program.math_names[-1]

    return pick


actions.update(
    rounding=math_function("floor", "ceil", "round", "trunc"),
    exact=math_function("abs", "sqrt", "fround", "floor", "ceil", "round", "trunc", "sign"),
    inexact=math_function("sin", "cos", "exp", "log", "atan"),
    extreme=math_function("min", "max"),
    int_function=math_function("abs", "abs", "clz32", "sign"),
)


@action
def observed(scope: Scope, _: int) -> str:
    """Comes before a value in parentheses."""
    return "" if scope.is_quiet else "see"


choice("bit", "&", "|", "^", "&", "|", "^", "<<", ">>")
choice("order", "<", "<=", ">", ">=")
choice("equality", "===", "!==", "===", "!==", "==", "!=")
choice("step", "++", "--")
choice("type", *(f'"{t}"' for t in "number number string object undefined function".split()))

define("int_op", {
    "(@int @bit @int)": 6, "(@int - @int)": 5, "(@int * @int)": 4, "(@int_op + @int_op)": 4,
    "(@int * @int_literal)": 2, "((@int + @int) | 0)": 3, "((@int * @int) | 0)": 1,
    "((@int / @int) | 0)": 2, "(@int / @int_literal)": 1, "(@int * @positive:1 / @positive:1)": 1,
    "(@int % @int)": 2, "(@int % @positive)": 3, "(@int % @edge_int)": 1, "(@int << @shift)": 1,
    "(@int >> @shift)": 1, "(@int >>> @shift)": 2, "(@int >>> 0)": 1, "(@int >>> @int)": 1,
    "(- @int)": 2, "(~@int)": 1, "(+ @bool)": 1, "(@num | 0)": 2, "(~~@num)": 1,
    "@rounding(@num)": 2, "@int_function(@int)": 2, "@extreme(@int, @int)": 2,
    "Math.imul(@int, @int)": 1, "(@int_place@step)": 1, "(@step@int_place)": 1,
    "@str.charCodeAt(@index)": 2, "(@str.indexOf(@str_read) | 0)": 1,
}, {"@pure_int_var": 8, "@int_literal": 5})
define("num_op", {
    "(@num - @num)": 4, "(@num * @num)": 4, "(@num / @num)": 3, "(@num_op + @num_op)": 4,
    "(@num % @num)": 1, "(@int / @int)": 2, "(@int * @num)": 2, "(- @num)": 2, "(+ @num)": 1,
    "(1 / @int)": 1, "(@num * @edge_num)": 1, "@exact(@num)": 4, "@extreme(@num, @num)": 2,
    "@extreme(@num, @int, @num)": 1, "@int_op": 2, "Number(@any)": 1,
    # Libraries may differ in the last bit of these.
    "Math.fround(@inexact(@num))": 1, "Math.fround(@num ** @small)": 1,
    "Math.fround(Math.pow(@num, 0.5))": 1,
}, {"@pure_num_var": 6, "@num_literal": 4})

for kind in ("int", "num"):
    define(f"{kind}_read", {}, {f"@{kind}_var": 14, f"@{kind}_global": 2, "@constant": 2})
    define(kind, {
        f"@{kind}_op": 12, f"(@{kind} + @{kind})": 5, f"(@bool ? @{kind} : @{kind})": 2,
        f"(@{kind} @logical @{kind})": 1, f"@observed(@{kind})": 1,
        f"(@counter === @small ? @odd_{kind} : @{kind})": 1,
    }, {f"@{kind}_read": 16, f"@{kind}_literal": 3})
    define(f"{kind}_kept", {
        f"@{kind}_op": 6, f"@{kind}_read": 3, f"(@{kind}_read + @{kind}_op)": 2,
        f"@cap(@{kind})": 1,
    })
    define(f"pure_{kind}_kept", {f"@{kind}_op": 1})
choice("logical", "&&", "||", "??")

define("bool", {
    "(@int @order @int)": 6, "(@num @order @num)": 4, "(@int @equality @int)": 4,
    "(@num @equality @num)": 2, "((@int >>> 0) @order @int)": 1, "(@str @order @str)": 1,
    "(@str @equality @str)": 2, "(@any @equality @any)": 2, "(@any @equality null)": 1,
    "(@any === undefined)": 1, "(typeof @any @equality @type)": 2, "(!@any)": 2, "(!@bool)": 2,
    "(@bool && @bool)": 2, "(@bool || @bool)": 2, "(@num_var:1 !== @num_var:1)": 1,
    "Object.is(@int, -0)": 1, "Number.isInteger(@num)": 1, "isNaN(@num)": 1,
}, {"(@int_var @order @int_literal)": 3, "(!(@int_var & @small))": 2})

define("str_read", {}, {"@str_var": 3, "@str_literal": 1})
define("str", {
    "(@str + @str)": 4, "(@str + @int)": 2, "(@num + @str)": 1, "`${@int}:${@str}`": 1,
    "@str.slice(@small)": 1, "@str.substring(@index, @int)": 1, "@str.charAt(@index)": 2,
    '(@str[@index] ?? "")': 2, "String.fromCharCode(@int)": 1, "(typeof @any)": 1,
    "String(@num)": 1, "(@bool ? @str : @str)": 1,
}, {"@str_read": 14})
define("str_kept", {"@str_read": 1, "@cap(@str)": 2, "(@str_read + @str_literal)": 1})

define("any", {"@int": 6, "@num": 4, "@str": 2, "@bool": 1, "@obj": 1})
define("any_kept", {"@int_kept": 6, "@num_kept": 4, "@str_kept": 1, "@bool": 1, "@odd": 1})
