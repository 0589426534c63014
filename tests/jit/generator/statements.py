"""Declarations, assignments, branches, jumps and exceptions."""

from .grammar import action, define, expand
from .scope import Scope

NESTING_MAX = 3
LOCAL_KINDS = "pure_int pure_int pure_int pure_num pure_num int int num str obj arr".split()


def statements(scope: Scope, count: int) -> str:
    """Lines in a scope of their own."""
    variable_count = len(scope.variables)
    scope.nesting += 1
    indent = "  " * scope.nesting
    text = ""
    for _ in range(count):
        is_compound = scope.nesting < NESTING_MAX and scope.program.random() < 0.4 / scope.nesting
        rule = "compound" if is_compound else "statement"
        text += f"{indent}{expand(scope, rule, scope.program.between(2, 3))}\n"
    scope.nesting -= 1
    del scope.variables[variable_count:]
    return text


@action
def block(scope: Scope, _: int) -> str:
    return "{\n" + statements(scope, scope.program.between(1, 2)) + "  " * scope.nesting + "}"


@action
def declaration(scope: Scope, depth: int) -> str:
    kind = scope.program.pick(LOCAL_KINDS)
    value = expand(scope, kind + "_kept", depth)
    return f"{scope.program.pick(('let', 'let', 'var'))} {scope.declare(kind)} = {value};"


@action
def assignment(scope: Scope, depth: int) -> str:
    places = [each for each in scope.variables if each[0] not in ("counter", "sum")]
    if not places:
        return expand(scope, "store", depth)
    kind, name = scope.program.pick(places)
    if scope.program.random() < 0.15:
        odd = "edge" + kind[4:] if kind.startswith("pure") else "odd_" + kind
        return f"if {expand(scope, 'rarely', 1)} {name} = {expand(scope, odd, 1)};"
    return f"{name} = {expand(scope, kind + '_kept', depth)};"


@action
def total(scope: Scope, _: int) -> str:
    """Comes before a value in parentheses, and makes it count in what is observed."""
    name = scope.variable("sum")
    if name and (scope.is_quiet or scope.program.random() < 0.4):
        return f"{name} {scope.program.pick(('+=', '+=', '-=', '^=', '='))} "
    return "see"


@action
def jump(scope: Scope, depth: int) -> str:
    if not scope.labels or scope.program.random() < 0.15:
        return expand(scope, "exit", depth)
    label, is_loop = scope.program.pick(scope.labels)
    return f"{'continue' if is_loop and scope.program.random() < 0.6 else 'break'} {label};"


@action
def result(scope: Scope, depth: int) -> str:
    return expand(scope, scope.result, depth)


@action
def labelled(scope: Scope, depth: int) -> str:
    label = scope.program.fresh("l")
    scope.labels.append((label, False))
    text = f"{label}: {expand(scope, 'breakable', depth)}"
    scope.labels.pop()
    return text


@action
def pressure(scope: Scope, _: int) -> str:
    """More live numbers than there are registers, which trade places around a loop."""
    program, variable_count = scope.program, len(scope.variables)
    if scope.repeats > 1:
        return expand(scope, "statement", 2)
    kinds = program.pick((["int"], ["num"], ["int", "num"], ["int", "num"]))
    chosen = [program.pick(kinds) for _ in range(program.between(8, program.pick((18, 36))))]
    seeds = [expand(scope, "pressure_" + kind, 1) for kind in chosen]
    names = [scope.declare("pure_" + kind) for kind in chosen]
    text = "{ let " + ", ".join(f"{name} = {seed}" for name, seed in zip(names, seeds)) + ";\n"
    counter = scope.declare("counter")
    text += f"  for (let {counter} = 0; {counter} < 3; {counter}++) {{\n"
    scope.repeats = 3
    for kind, name in zip(chosen, names):
        if program.random() < 0.6:
            text += f"    {name} = {expand(scope, 'shuffled_' + kind, 1)};\n"
    text += "  " + expand(scope, "block", 2) + "}\n"
    scope.repeats = 1
    del scope.variables[variable_count:]
    return text + f'  see([{", ".join(names)}].join()); }}'


define("pressure_int", {"@int_var ^ @positive": 1, "@int_var - @small": 1})
define("pressure_num", {"@num_var * @num_literal": 1, "@int_var - @num_literal": 1})
define("shuffled_int", {"@pure_int_var": 2, "@pure_int_var + @pure_int_var": 2,
                        "@pure_int_var @bit @pure_int_var": 2, "@pure_int_var % @positive": 1})
define("shuffled_num", {"@pure_num_var": 2, "@pure_num_var + @pure_num_var": 2,
                        "@pure_num_var * @pure_int_var": 1, "@pure_num_var % @num_literal": 1})

# False while a function is warmed, as a rule.
define("rarely", {"(@alarm > 0)": 4, "(@alarm === @counter)": 2, "(@counter === 9)": 1,
                  "(typeof @int_var !== 'number')": 1, "(@int_var > 1e9)": 1})
define("exit", {"return @result;": 3, "throw @any;": 1, 'throw new TypeError("thrown");': 1})
define("statement", {
    "@declaration": 8, "@assignment": 12, "@store": 16, "@total(@any);": 10,
    "@int_place @update @int;": 3, "@num_place -= @num;": 2, "@int_place += @int_op;": 2,
    "@int_global = @int_kept;": 1, "@num_global = @num_kept;": 1, "if (@rarely) @jump": 3,
    "if (@bool && @bool) @jump": 2, "@total(@arr);": 1,
    "if (@rarely) after(@delay, () => { @local_change });": 1,
})
define("local_change", {"@int_place = @edge_num;": 1, "@num_place = @edge_int;": 1})
define("compound", {
    "if (@bool) @block": 4, "if (@bool) @block else @block": 4, "if (@any) @block": 1,
    "@labelled": 4, "@pressure": 2,
    "try @block catch (@fresh:1) { caught(@fresh:1); @total(@int_var); }": 2,
    "try { @assignment if (@bool) @exit @assignment } catch (@fresh:1) { caught(@fresh:1); }": 2,
    "try @block finally @block": 2,
    "try { if (@bool) @jump @block } catch @block finally @block": 1,
})
define("breakable", {
    "@block": 1,
    "switch (@int & 3) { case 0: @block break; case 1: @block case 2: @store break; default: "
    "@block }": 1,
    "switch (@int_read) { case 0: case 1: @store break; case 2: @store case 3: case 4: @jump "
    "case 5: break; default: @block case -1: case 7: @total(@int); }": 2,
    'switch (@str) { case "a": @block break; case "abc": case "12": @store default: @store }': 1,
    "switch (@any) { case @int: @store break; case @num: @block case undefined: @store }": 1,
})
