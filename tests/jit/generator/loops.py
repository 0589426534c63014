"""Loops. Each has a label, and a counter that ends it whatever its body does."""

from .grammar import action, define, expand
from .scope import Scope
from .statements import statements

REPEATS_MAX = 24

# $L is the label, $I the counter and $N its bound. The head may declare a $V or a $K.
define("loop_form", {
    "$L: for (let $I = 0; $I < $N; $I++) {$BODY}": 8,
    "$L: for (var $I = $N - 1; $I >= 0; $I--) {$BODY}": 2,
    "$L: for (let $I = -1; $I <= $N; $I += 2) {$BODY}": 1,
    "$L: for (let $I = 0; $I < @arr_var.length && $I < $N + 8; $I++) {$BODY}": 3,
    "$L: for (let $I = 0; $I < @typed_var.length && $I < $N + 8; $I++) {$BODY}": 2,
    "$L: for (let $I = 0; $I < Math.min(@int, $N) && $I < $N; $I++) {$BODY}": 1,
    "$L: for (let $I = 0; $I < $N / 2; $I += 0.5) {$BODY}": 1,
    "{ let $I = 0; $L: while ($I++ < $N && @bool) {$BODY} }": 1,
    "{ let $I = 0; $L: do {$BODY} while (++$I < $N); }": 1,
    "{ let $I = 0; $L: for (let $V of @iterable) { if ($I++ > $N) break;$BODY} }": 4,
    "{ let $I = 0; $L: for (let [, $V] of @arr.entries()) { if ($I++ > $N) break;$BODY} }": 1,
    "{ let $I = 0; $L: for (let $K in @obj_var:1) { if ($I++ > $N) break; "
    "@total(@obj_var:1[$K]);$BODY} }": 2,
    "{ let $I = 0; $L: for (let $K in @arr) { if ($I++ > $N) break;$BODY} }": 1,
    "{ let $I = 0; $L: for (let $K of @str) { if ($I++ > $N) break;$BODY} }": 1,
    # The counter passes the largest int32.
    "{ let $I = 0; $L: for (let $V = 2147483640 + @alarm; $I < $N; $I++, $V++) {$BODY} }": 1,
})
define("iterable", {"@arr": 5, "@typed": 1, "@doubles": 1, "@sequence": 1, "new Set(@arr)": 1})


def fill(form: str, words: dict[str, str]) -> str:
    for word, text in words.items():
        form = form.replace(word, text)
    return form


@action
def loop(scope: Scope, depth: int) -> str:
    program, variable_count, repeats = scope.program, len(scope.variables), scope.repeats
    bound = min(program.pick((2, 3, 4, 6, 8, 8, 12)), REPEATS_MAX // repeats)
    if bound < 2:
        return expand(scope, "statement", depth)
    form = expand(scope, "loop_form", 2)
    label = program.fresh("l")
    words = {"$L": label, "$I": scope.declare("counter"), "$N": str(bound)}
    for word, kind in (("$V", "int"), ("$K", "str")):
        if word in form:
            words[word] = scope.declare(kind)
    scope.labels.append((label, True))
    scope.repeats *= bound + 8 * ("$N + 8" in form)
    words["$BODY"] = "\n" + statements(scope, program.between(1, 3)) + "  " * scope.nesting
    scope.repeats = repeats
    scope.labels.pop()
    del scope.variables[variable_count:]
    return fill(form, words)


define("compound", {"@loop": 16})
