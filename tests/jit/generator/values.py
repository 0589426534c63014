"""Literals: the tame ones that functions are warmed with, and the odd ones that they meet later."""

from .grammar import choice, define

TYPED_KINDS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64".split()

choice("small", *"0 1 1 2 2 3 3 4 5 6 7".split())
choice("positive", *"1 2 3 4 5 7 8 10 16 31 100 255 256 1000".split())
choice("shift", *"0 1 2 3 8 16 24 30 31 32 33 (-1)".split())
choice("edge_int", *"""0 0 (-1) (-1) 2147483647 2147483647 2147483646 (-2147483648) (-2147483648)
       (-2147483647) 1073741824 (-1073741824) 65536 46341 (-46341) 32768 255 256 (-129)""".split())
choice("edge_num", *"""(-0) (-0) (-0) NaN NaN Infinity (-Infinity) 0.5 (-0.5) 2.5 (-1.5) 254.5
       2147483648 (-2147483649) 4294967295 4294967296 2147483647.5 9007199254740992 1e21 (-1e300)
       9223372036854775808 5e-324 0.49999999999999994 (1.5+1.5) (0.5-0.5)""".split())
define("int_literal", {"@small": 8, "@positive": 8, "(-@positive)": 3, "@edge_int": 1})
define("num_literal", {"@small.5": 3, "@positive.25": 2, "(-@small.75)": 2, "0.1": 1, "@small": 1})
choice("str_literal", '"a"', '"x"', '"abc"', '"12"', '"hello, world"', '"caf\\xe9 au lait"',
       '"the quick brown fox jumps over it"')
choice("odd_str", '""', '"7"', '"-0"', '"1.5"', '"length"', '"\\u20ac"', '"\\u03b1\\u03b2 \\u03b3"',
       '"\\ud83d\\ude00 smile"', '("a rope of two halves, " + "each long enough".repeat(2))',
       '("narrow on the left, and " + "\\u20ac wide".repeat(4))',
       '"a slice out of the middle of a longer string, this".slice(3, 44)', '["a", "bc"].join("")')
define("odd_primitive", {"@edge_num": 6, "@edge_int": 4, "@odd_str": 3, "undefined": 2, "null": 1,
                         "true": 1, "false": 1})
define("odd", {
    "@odd_primitive": 24, "1n": 1, "Symbol.iterator": 1, "({})": 1, "[@small]": 1,
    "Object(@small)": 1, '({valueOf() { see("valueOf"); return @odd_primitive; }})': 3,
    '({valueOf() { throw new RangeError("valueOf"); }})': 1,
})
define("odd_int", {"@edge_int": 5, "@edge_num": 3, "(-@positive)": 1, "@odd": 4})
define("odd_num", {"@edge_num": 5, "@edge_int": 2, "@odd": 4})

choice("ints", *(", ".join(["@int_literal"] * count) for count in (8, 8, 9, 12)))
choice("nums", ", ".join(["@num_literal"] * 8))
choice("typed_kind", *(kind + "Array" for kind in TYPED_KINDS))
define("typed_literal", {
    "new @typed_kind([@ints])": 6, "new @typed_kind([@nums])": 2,
    "new @typed_kind([@ints, 1, 2]).subarray(2)": 1, "new @typed_kind(new ArrayBuffer(96), 8)": 1,
})

choice("odd_obj", "({y: 1.5, x: 2})", "({x: @odd, y: @odd})", "({})", "({q: 1, x: 3, y: 4, z: 5})",
       "Object.create(@obj_global)", "Object.create(null)", "Object.freeze({x: 1, y: 2.5})",
       "({__proto__: @proto, x: @odd, y: @odd})", "({__proto__: @proto, y: @odd, x: @odd})",
       '({get x() { return see(@odd_primitive); }, set x(v) { see(v); }, y: 1})', "@odd", "[1, 2]",
       "new Proxy(@obj_global, {get(t, k) { see(k); return t[k]; }})", "@obj_global")
choice("odd_arr", "[]", "[1, , 3, , 5, , , 8]", "[@nums]", "[@odd_primitive, 1, @odd_primitive, 3]",
       "new Array(8)", "Object.freeze([@ints])", "({length: 3, 0: 1, 1: 2, 2: 3})", "@odd",
       "@typed_literal", '"string"', "(function () { return arguments; })(@ints)", "[@edge_int]",
       "Object.setPrototypeOf([1, , 3], [@ints])", "[@edge_int, @edge_int, @edge_int, @edge_int]")
define("odd_typed", {
    "@typed_literal": 4, "new @typed_kind(@small)": 2, "[@ints]": 1, "@odd": 1,
    "new Uint32Array(8).fill(-@positive)": 1, "new BigInt64Array(8)": 1,
    # NaNs whose bits look like other values.
    "new Float64Array(new Int32Array(16).fill(-@positive).buffer)": 1,
    "new Float32Array(new Int32Array(8).fill(-@positive).buffer)": 1,
})
