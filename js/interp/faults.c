/* What instructions throw. */
#include "interp/slow_paths.h"
#include "runtime/globals.h"

const char *js_subject(js_runtime *rt, js_value value)
{
    const js_code *code = rt->frame->code;
    js_position position = js_unit_position(code->unit, js_frame_offset(rt->frame));
    if (position.subject_start == position.subject_end)
        return value ? js_describe(rt, value) : "this";
    js_chars text = js_flat_chars(code->source->text);
    return js_quote(rt, "", js_chars_slice(text, position.subject_start, position.subject_end), "");
}

void js_throw_subject_is_not(js_runtime *rt, js_value value, const char *what)
{
    js_throw_type_error(rt, "%s is not %s", js_subject(rt, value), what);
}

void js_throw_dead_zone(js_runtime *rt)
{
    const char *name = js_subject(rt, JS_HOLE);
    if (!strcmp(name, "this") || !strcmp(name, "super"))
        js_throw_error(rt, JS_REFERENCE_ERROR,
                       "A derived constructor must call super() before it uses 'this'");
    js_throw_uninitialized(rt, name);
}

void js_throw_compiled_error(js_runtime *rt, js_thrown_kind kind, js_value message)
{
    static const js_builtin kinds[] = {
        [JS_THROWN_TYPE_ERROR] = JS_TYPE_ERROR, [JS_THROWN_REFERENCE_ERROR] = JS_REFERENCE_ERROR};
    js_throw(rt, js_cell(js_new_error(rt, kinds[kind], js_as_string(message))));
}

void js_throw_from_script(js_runtime *rt, js_value value)
{
    rt->roots.thrown = value;
    rt->roots.thrown_in = rt->frame->code;
    rt->thrown_at = js_frame_offset(rt->frame);
    js_throw(rt, value);
}

void js_throw_class_called(js_runtime *rt)
{
    js_string *name = js_function_name(rt, rt->frame->callee);
    js_throw_type_error(rt, "Class constructor %s cannot be invoked without 'new'",
                        js_describe_key(rt, js_cell(name)));
}
