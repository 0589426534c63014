"""A whole program: globals, functions, calls that warm them, and rounds of surprises."""

from .grammar import define, expand
from .scope import Function, Program, Scope
from .statements import statements
from .world import FAMILIES

PARAMETER_KINDS = "int int int int num num str obj obj arr typed".split()
FORMS = ["plain"] * 10 + ["generator", "async"]
KEYWORDS = {"plain": "function", "generator": "function*", "async": "async function"}

# About how much work the calls that warm one function do, within these counts.
WARMING_COST = 2000
WARMING_CALLS = (8, 16)

for kind in ("int", "num", "str"):
    define("tame_" + kind, {f"@{kind}_literal": 1})
for kind in ("obj", "arr", "typed"):
    define("tame_" + kind, {f"@{kind}_global": 1})
define("link", {"@call": 1, "@call + @int": 2, "@int - @call": 2, "@bool ? @call : @int": 1})
define("int_result", {"@int + @int": 2, "@int_read @bit @int": 1, "@int_read * @int": 1, "@int": 2})
define("num_result", {"@num + @num": 1, "@num_read * @num": 1, "@num": 1})
define("any_result", {"@bool": 2, "@str": 2, "@obj": 1, "@typed[@index]": 1, "@arr[@index]": 1})
define("plain_entry", {"@it": 1})
define("generator_entry", {"(a, b, c) => @drain(@it(a, b, c), @small)": 1})
define("async_entry", {"(a, b, c) => void @it(a, b, c).then(see, caught)": 1})


def write_function(program: Program, statement_count: int) -> str:
    scope = Scope(program, form=program.pick(FORMS), is_quiet=program.random() < 0.4,
                  result=program.pick(("int", "int", "int", "num", "any")))
    kinds = [program.pick(PARAMETER_KINDS) for _ in range(program.between(1, 3))]
    parameters = ", ".join(scope.declare(kind) for kind in kinds)
    body, total = "", ""
    if statement_count:
        total = scope.declare("sum")
        body = f"  let {total} = 0;\n"
        for _ in range(program.between(0, 2)):
            body += f"  {expand(scope, 'declaration', 1)}\n"
        body += statements(scope, statement_count)
    if scope.form != "plain":
        body += f"  see({expand(scope, 'pause', 2)});\n" + statements(scope, 1)
    # Functions that would otherwise be strangers make chains, to be inlined.
    is_link = any(not each.is_called for each in program.functions) and program.random() < 0.6
    result = expand(scope, "link" if is_link else scope.result + "_result", 3)
    if total:
        names = ", ".join(name for kind, name in scope.variables[len(kinds):])
        body += f"  const result = {result};\n"
        body += f"  see([{names}]);\n" if program.random() < 0.3 else f"  see({total});\n"
        result = "result"
    name = program.fresh("f")
    program.functions.append(Function(name, scope.form, kinds, scope.cost + 5))
    return f"{KEYWORDS[scope.form]} {name}({parameters}) {{\n{body}  return {result};\n}}"


class Driver:
    """Writes the calls of one function."""

    def __init__(self, program: Program, function: Function) -> None:
        self.program, self.function = program, function
        self.scope = Scope(program, subject=function.name)
        self.entry = program.fresh("entry")
        self.tame = [[expand(self.scope, "tame_" + kind, 2) for kind in function.parameters]
                     for _ in range(2)]

    def calls(self, count: int, lists: list[list[str]]) -> str:
        written = ", ".join(f"[{', '.join(each)}]" for each in lists)
        return f"attempt(() => repeat({count}, {self.entry}, {written}));"

    def warm(self) -> str:
        low, high = WARMING_CALLS
        count = min(max(WARMING_COST // self.function.cost, low), high)
        text = f"const {self.entry} = {expand(self.scope, self.function.form + '_entry', 2)};\n"
        if self.program.random() < 0.8:
            return text + self.calls(count, self.tame)
        return text + (f"for (let n = 0; n < {count}; n++) "
                       f"try {{ see({self.entry}({', '.join(self.tame[0])})); }} "
                       "catch (error) { caught(error); }")

    def again(self) -> str:
        return self.calls(self.program.between(2, 4), self.tame)

    def surprise(self) -> str:
        odd = list(self.tame[0])
        for _ in range(self.program.between(1, 2)):
            at = self.program.between(0, len(odd) - 1)
            odd[at] = expand(self.scope, "odd_" + self.function.parameters[at], 3)
        return self.calls(2, [odd, self.tame[1]])


def write_round(program: Program, driver: Driver) -> str:
    if program.random() < 0.4:
        return driver.surprise()
    scope = Scope(program)
    start = "attempt(" if program.random() < 0.4 else f"after({expand(scope, 'delay', 1)}, "
    return f"{start}() => {{ {expand(scope, 'change', 3)} }});\n{driver.again()}"


def generate(seed: int) -> str:
    program = Program(seed)
    sizes = program.pick(([3], [5], [0, 3], [1, 3], [2, 2], [0, 1, 2], [0, 0, 0, 1]))
    lines = [write_function(program, size) for size in sizes]
    drivers = [Driver(program, function) for function in program.functions
               if not function.is_called or program.random() < 0.3]
    lines += [driver.warm() for driver in drivers]
    for _ in range(program.between(4, 7)):
        lines.append(write_round(program, program.pick(drivers + drivers[-1:])))
    used = [name for name in FAMILIES if name in program.fixtures]
    state = [name for name in used if FAMILIES[name].endswith(("_global", "doubles"))]
    lines.append(f"attempt(() => {{ {' '.join(f'dump({name});' for name in state)} }});")
    head = ['"use strict";'] * program.is_strict + [program.fixtures[name] for name in used]
    return "\n".join(head + lines) + "\n"
