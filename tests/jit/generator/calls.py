"""Calls, construction and closures."""

from .grammar import Action, action, actions, choice, define, expand
from .scope import Function, Scope

# What the calls in one function may add up to.
CALL_COST_MAX = 500
LEAF_COST = 10


def unless_leaf(rule: str, fallback: str) -> Action:
    def pick(scope: Scope, depth: int) -> str:
        if scope.is_leaf:
            return expand(scope, fallback, depth - 1)
        scope.cost += LEAF_COST * scope.repeats
        return expand(scope, rule, depth)

    return pick


actions.update(leaf_call=unless_leaf("leaf_calls", "int_var"),
               constructed=unless_leaf("constructions", "obj_var"))

define("leaf_calls", {
    "@helper(@int_kept, @int_kept)": 6, "@obj.m(@int_kept, @small)": 6, "@helper(@int_kept)": 1,
    "@helper(@int_kept, @num_kept, @any)": 1, "@callees[@int & 3](@int_kept, @int_kept)": 2,
    "@callees[@counter & 3](@int_kept, 1)": 1, "@proto.m.call(@obj, @int_kept, 2)": 1,
    "@helper.apply(null, @arr)": 1, "@helper(...@arr)": 1, "@bound(@int_kept)": 1,
    "@closure(@int_kept)": 3, "@variadic(@int_kept, @num_kept)": 2, "@variadic(@int_kept)": 1,
    "@variadic(@int_kept, 2, 3, @int_kept)": 1, "@recursive(@int & 3, @int_kept)": 2,
    "@obj.m?.(@int_kept, 1)": 1, "new @derived(@int_kept, @num_kept).secret(@obj_var)": 1,
    "@arr.slice(0, 3).map(@helper)[1]": 1,
})
define("constructions", {
    "new @class(@int_kept, @num_kept)": 8, "new @class(...[@int_kept, @num_kept])": 1,
    "Reflect.construct(@class, [@int_kept, @num_kept], @class)": 1,
})

choice("plain_call", "@it(@arguments)", "@it(@arguments)", "@it(@arguments)", "@it(@arguments)",
       "@it(@arguments, @any)", "@it.call(@obj_var, @arguments)", "@it.apply(null, [@arguments])",
       "@it(...[@arguments])", "@it.bind(null)(@arguments)")
choice("generator_call", "[...@it(@arguments)].at(-1)", "@it(@arguments).next().value",
       "@drain(@it(@arguments), @small)", "@drain(@it(@arguments), @small)")
choice("async_call", "(@it(@arguments).then(see, caught), @small)")


def function_named(scope: Scope, name: str) -> Function:
    return next(each for each in scope.program.functions if each.name == name)


@action
def it(scope: Scope, _: int) -> str:
    return scope.subject


@action
def arguments(scope: Scope, depth: int) -> str:
    kinds = function_named(scope, scope.subject).parameters
    return ", ".join(expand(scope, kind + "_kept", min(depth, 1)) for kind in kinds)


def affordable(scope: Scope) -> list[Function]:
    room = 0 if scope.is_leaf else CALL_COST_MAX - scope.cost
    return [each for each in scope.program.functions if each.cost * scope.repeats < room]


def call_of(scope: Scope, callee: Function, rule: str, depth: int) -> str:
    scope.cost += callee.cost * scope.repeats
    callee.is_called = True
    outer, scope.subject = scope.subject, callee.name
    text = expand(scope, rule, depth)
    scope.subject = outer
    return text


@action
def call(scope: Scope, depth: int) -> str:
    callees = affordable(scope)
    if not callees or scope.program.random() < 0.3:
        return expand(scope, "leaf_call", depth)
    callee = scope.program.pick([each for each in callees if not each.is_called] or callees)
    return call_of(scope, callee, callee.form + "_call", depth)


choice("delegation", "(yield* @it(@arguments))")
choice("awaiting", "(await @it(@arguments))")
choice("generator_pause", "(yield @any)", "(yield @int)", "(yield* [@int, @num])")
choice("async_pause", "(await @any)", "(await Promise.resolve(@int))",
       "(await {then(resolve) { resolve(see(@small)); }})")


@action
def pause(scope: Scope, depth: int) -> str:
    """Suspends the function, if it is of a form that can be."""
    if scope.form == "plain":
        return call(scope, depth)
    alike = [each for each in affordable(scope) if each.form == scope.form]
    if alike and scope.program.random() < 0.4:
        rule = "awaiting" if scope.form == "async" else "delegation"
        return call_of(scope, scope.program.pick(alike), rule, depth)
    scope.cost += LEAF_COST * scope.repeats
    return expand(scope, scope.form + "_pause", depth)


@action
def captured(scope: Scope, depth: int) -> str:
    """The body of an arrow function that reads and writes the variables around it."""
    form, scope.form = scope.form, "plain"
    text = expand(scope, "closure_body", max(depth, 2))
    scope.form = form
    return text


choice("closure_body", "@int", "@num", "@int_place -= @int", "(@int_place++, @num)",
       "@num_place *= @num")

define("int", {"@call": 4})
define("num", {"@call": 1})
define("statement", {
    "@total(@call);": 5, "@total(@pause);": 2,
    "{ const @fresh:1 = () => @captured; @effect @total(@fresh:1() - @fresh:1()); }": 2,
    # The closure may run before its variable is initialized.
    "{ const @fresh:1 = () => @fresh:2 - @int_var; if (@rarely) see(@fresh:1()); "
    "let @fresh:2 = @int_kept; @total(@fresh:1()); }": 1,
    "{ if (@rarely) @fresh:1 = 1; let @fresh:1 = @int; @total(@fresh:1); }": 1,
    "{ const @fresh:1 = []; for (let @fresh:2 = 0; @fresh:2 < 3; @fresh:2++) "
    "@fresh:1.push(() => @fresh:2 - (@captured)); @total(@fresh:1[0]() * @fresh:1[2]()); }": 1,
})
