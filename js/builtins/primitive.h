/* What the built-ins for primitive values share. */
#ifndef JS_BUILTINS_PRIMITIVE_H
#define JS_BUILTINS_PRIMITIVE_H

#include "builtins/library.h"

/* `this`, or the primitive that it wraps, which must pass `test`. `expected` is for the message. */
JS_INLINE js_value js_this_primitive(js_runtime *rt, const js_frame *call, bool test(js_value),
                                     const char *expected)
{
    js_value self = js_this(call);
    if (js_has_class(self, JS_CLASS_WRAPPER))
        self = ((js_wrapper *)js_as_cell(self))->value;
    if (JS_UNLIKELY(!test(self)))
        js_throw_wrong_this(rt, expected);
    return self;
}

/* What a constructor returns: `primitive` to a plain call, and a wrapper to `new`. */
static inline js_value js_wrap_if_constructing(js_runtime *rt, const js_frame *call,
                                               js_builtin builtin, js_value primitive)
{
    if (!(call->flags & JS_FRAME_CONSTRUCTS))
        return primitive;
    return js_cell(js_new_wrapper(rt, js_shape_for_new(rt, call->new_target, builtin), primitive));
}

/* The argument of toString. */
static inline unsigned js_to_radix(js_runtime *rt, js_value value)
{
    double radix = value == JS_UNDEFINED ? 10 : js_to_integer(rt, value);
    if (radix < 2 || radix > 36)
        js_throw_range_error(rt, "A radix must be from 2 to 36");
    return (unsigned)radix;
}

#endif
