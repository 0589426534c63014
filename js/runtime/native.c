/* The steps that many built-in functions share: checking `this` and `new`, and finding a species.
 */
#include "runtime/errors.h"

js_shape *js_shape_for_new(js_runtime *rt, js_value new_target, js_builtin builtin)
{
    const js_builtin_objects *own = js_builtin_of(rt, builtin);
    if (new_target == JS_UNDEFINED || new_target == js_cell(own->constructor))
        return own->shape;
    js_value prototype = js_get(rt, js_as_object(new_target), JS_KEY(rt, prototype));
    if (!js_is_object(prototype))
        return js_builtin_in(rt, js_function_realm(rt, js_as_object(new_target)), builtin)->shape;

    const js_shape *model = own->shape;
    js_shape *shape = js_root_shape(rt, model->class, js_as_object(prototype),
                                    model->root->inline_capacity, model->flags);
    for (uint32_t count = 1; count <= model->count; count++) {
        const js_shape *step = model;
        while (step->count > count)
            step = step->parent;
        shape = js_shape_add(rt, shape, step->key, step->attributes);
    }
    return shape;
}

void js_require_new(js_runtime *rt, const js_frame *call)
{
    if (!(call->flags & JS_FRAME_CONSTRUCTS))
        js_throw_type_error(rt, "Constructor %s requires 'new'",
                            js_describe_key(rt, js_cell(js_function_name(rt, call->callee))));
}

void *js_construct_builtin(js_runtime *rt, const js_frame *call, js_builtin builtin)
{
    js_require_new(rt, call);
    return js_new_instance(rt, js_shape_for_new(rt, call->new_target, builtin));
}

js_value js_species_constructor(js_runtime *rt, js_object *object, js_builtin fallback)
{
    js_value constructor = js_get(rt, object, JS_KEY(rt, constructor));
    js_value species = JS_UNDEFINED;
    if (js_is_object(constructor))
        species = js_get(rt, js_as_object(constructor), JS_KEY(rt, symbol_species));
    else if (constructor != JS_UNDEFINED)
        js_throw_type_error(rt, "The property 'constructor' is %s, which is not an object",
                            js_describe(rt, constructor));
    if (js_is_nullish(species))
        return js_cell(js_builtin_of(rt, fallback)->constructor);
    if (!js_is_constructor(species))
        js_throw_type_error(rt, "The species is %s, which is not a constructor",
                            js_describe(rt, species));
    return species;
}

js_value js_return_this(js_runtime *rt, js_frame *call)
{
    (void)rt;
    return js_this(call);
}

void *js_this_of_class(js_runtime *rt, const js_frame *call, js_class class, const char *expected)
{
    if (JS_UNLIKELY(!js_has_class(js_this(call), class)))
        js_throw_wrong_this(rt, expected);
    return js_as_cell(js_this(call));
}
