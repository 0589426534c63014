"""Properties and elements. An object has x and y of its own, and inherits z, w and m."""

from .grammar import choice, define

choice("field", "x", "x", "x", "y", "z", "w")
choice("key", '"x"', '"y"', '"z"', '"q"', "@keys[@counter & 3]", "@keys[@int & 3]")
define("index", {"@counter": 6, "(@int & 7)": 4, "@small": 3, "(@int_var % 8)": 2, "@int_var": 2,
                 "(@counter - 1)": 1, "(@counter + @small)": 1, "(@counter / 2)": 1})
define("store_index", {"@counter": 5, "(@int & 7)": 4, "@small": 2, "(@int_var % 14)": 2,
                       "(@counter - 1)": 1, "(@int & 15)": 1})

define("obj", {
    "@shapes[@counter % @shapes.length]": 2, "@shapes[(@int & 7) % @shapes.length]": 2,
    "(@bool ? @obj : @obj)": 1, "({__proto__: @proto, x: @int_kept, y: @num_kept})": 1,
    "({x: @int_kept, y: @num_kept, z: @small, w: 1, m: @helper})": 1, "@constructed": 2,
}, {"@obj_var": 14, "@obj_global": 3})
define("arr", {"(@bool ? @arr : @arr)": 1, "[@int_op, @int_op, 3, 4, 5, 6, 7, @int_op]": 1},
       {"@arr_var": 12, "@arr_global": 3})
define("typed", {}, {"@typed_var": 3, "@typed_global": 1})
for kind in ("obj", "arr", "typed"):
    define(f"{kind}_kept", {f"@{kind}": 1})

define("int_read", {
    "@obj.x": 5, "@obj.@field": 3, "@obj[@key]": 1, "@obj?.x": 1, "@arr[@index]": 5,
    "@typed[@index]": 4, "@arr.length": 1, "@typed.length": 1, "@str.length": 1,
    "@arr_var:1[@arr_var:1.length - 1]": 1,
}, {"@obj_var.x": 2, "@arr_var[@counter]": 1})
define("num_read", {"@obj.y": 5, "@doubles[@index]": 3, "@typed[@index]": 3, "@arr[@index]": 1},
       {"@obj_var.y": 2})
define("int_op", {"(@obj.x@step)": 1, "(@step@arr[@store_index])": 1, "@arr.indexOf(@int)": 1})

# Objects that die at once.
define("int", {"({p: @int, q: @num}).p": 1, "[@int, @int][@counter & 1]": 1})
define("num", {"({...@obj, q: @int}).y": 1})

define("bool", {
    "(@key in @obj)": 1, "(@index in @arr)": 1, "(@obj instanceof @class)": 2,
    "(@obj === @obj)": 1, "Array.isArray(@arr)": 1, "Object.hasOwn(@obj, @key)": 1,
    "(@arr[@index] === undefined)": 1,
})

choice("update", "-=", "*=", "|=", "^=", "&=", ">>=", ">>>=", "%=", "/=")
define("element", {"@int_op": 5, "@num_op": 1, "@cap(@int)": 2, "@cap(@any)": 1})
define("store", {
    "@obj_var.x = @int_kept;": 6, "@obj_var.y = @num_kept;": 4, "@obj_var.@field = @any_kept;": 2,
    "@obj_var.@field @update @int;": 2, "@obj_var[@key] = @int_kept;": 1,
    "@obj_var.q = {x: @int_kept};": 1, "@obj_global.x += @int_op;": 1,
    "@arr_var[@store_index] = @element;": 6, "@arr_var[@store_index] @update @int;": 1,
    "@doubles[@store_index] = @num_op;": 2, "@arr_var:1[@arr_var:1.length & 31] = @element;": 1,
    "@typed[@index] = @int;": 4, "@typed[@index] = @num;": 3, "@typed[@index] += @int;": 1,
    "if (@arr_var:1.length < 30) @arr_var:1.push(@element);": 2,
    "@arr_var:1.push(@cap(@arr_var:1.shift()));": 1,
    "if (@arr_var:1.length > 6) @observed(@arr_var:1.pop());": 1,
    "if (@bool) delete @obj_var.q;": 1,
})
define("statement", {
    # A second load, after what may or may not have changed the first's result.
    "{ const @fresh:1 = @obj_var:1.@field:1; @effect @total(@fresh:1 - @obj_var:1.@field:1); }": 3,
    "{ const @fresh:1 = @arr_var:1[@counter:1]; @effect "
    "@total(@fresh:1 - @arr_var:1[@counter:1] + @arr_var:1.length); }": 2,
    "{ const @fresh:1 = @typed_var:1[@small:1]; @effect "
    "@total(@fresh:1 - @typed_var:1[@small:1]); }": 2,
    "{ const @fresh:1 = @int_global:1; @effect @total(@fresh:1 - @int_global:1); }": 1,
    # An object that is live across a guard, and seldom escapes.
    "{ const @fresh:1 = {x: @int_kept, y: {x: @num_kept}}; @effect @fresh:1.x -= @int; "
    "if (@rarely) see(@fresh:1); @total(@fresh:1.x * @fresh:1.y.x); }": 3,
    "{ const @fresh:1 = [@int, @num]; @effect if (@rarely) see(@fresh:1); "
    "@total(@fresh:1[1] - @fresh:1[0]); }": 1,
    "{ const {x: @fresh:1, q: @fresh:2 = @int} = @obj; @total(@fresh:1 ^ @fresh:2); }": 1,
    "{ const [@fresh:1, , @fresh:2 = @int] = @arr; @total(@fresh:1 - @fresh:2); }": 1,
})
define("effect", {"@store": 4, "see(@int_var);": 3, "@total(@call);": 2})
