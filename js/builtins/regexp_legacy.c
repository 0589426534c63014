/* What the web keeps of early regular expressions: `compile`, and RegExp.$1 and its kin. */
#include "builtins/regexp.h"

js_value js_regexp_compile_method(js_runtime *rt, js_frame *call)
{
    js_regexp *regexp = js_this_of_class(rt, call, JS_CLASS_REGEXP, "a RegExp");
    js_value source = js_argument(call, 0), flags = js_argument(call, 1);
    bool is_copy = js_has_class(source, JS_CLASS_REGEXP);
    if (is_copy && flags != JS_UNDEFINED)
        js_throw_type_error(rt,
                            "The method compile takes no flags along with a regular expression");
    js_pattern *pattern =
        is_copy ? ((js_regexp *)js_as_cell(source))->pattern : js_pattern_of(rt, source, flags);
    js_store_cell(rt, regexp, &regexp->pattern, pattern);
    js_set(rt, &regexp->object, JS_KEY(rt, lastIndex), js_int(0));
    return js_cell(regexp);
}

/* A getter's variant is one of these, or the number of a capture. */
enum { INPUT = JS_LEGACY_CAPTURES, LAST_PAREN, LEFT_CONTEXT, RIGHT_CONTEXT };

static js_regexp_state *state_of_this(js_runtime *rt, const js_frame *call)
{
    if (js_this(call) != js_cell(js_builtin_of(rt, JS_REGEXP)->constructor))
        js_throw_wrong_this(rt, "the RegExp constructor");
    return js_current_regexp_state(rt);
}

static js_regexp_span span_of(const js_regexp_state *state, int32_t part)
{
    const js_regexp_span none = {0, 0};
    switch (part) {
    case INPUT:
        return (js_regexp_span){0, (int32_t)state->subject->length};
    case LAST_PAREN:
        return state->capture_count > 1 ? state->last_capture : none;
    case LEFT_CONTEXT:
        return (js_regexp_span){0, state->captures->start};
    case RIGHT_CONTEXT:
        return (js_regexp_span){state->captures->end, (int32_t)state->subject->length};
    default:
        return (uint32_t)part < state->capture_count ? state->captures[part] : none;
    }
}

static js_value get_part(js_runtime *rt, js_frame *call)
{
    const js_regexp_state *state = state_of_this(rt, call);
    int32_t part = js_callee(call)->variant;
    if (part == INPUT && state->input)
        return js_cell(state->input);
    js_value text =
        state->subject ? js_span_text(rt, state->subject, span_of(state, part)) : JS_UNDEFINED;
    return text == JS_UNDEFINED ? js_cell(rt->roots.empty_string) : text;
}

static js_value set_input(js_runtime *rt, js_frame *call)
{
    js_regexp_state *state = state_of_this(rt, call);
    js_store_cell(rt, state, &state->input, js_to_string(rt, js_argument(call, 0)));
    return JS_UNDEFINED;
}

#define PART(name, part) JS_GETTER(name, get_part, .variant = (part))

const js_member js_regexp_legacy_statics[] = {
    PART("input", INPUT),
    JS_SETTER("input", set_input),
    PART("$_", INPUT),
    JS_SETTER("$_", set_input),
    PART("lastMatch", 0),
    PART("$&", 0),
    PART("lastParen", LAST_PAREN),
    PART("$+", LAST_PAREN),
    PART("leftContext", LEFT_CONTEXT),
    PART("$`", LEFT_CONTEXT),
    PART("rightContext", RIGHT_CONTEXT),
    PART("$'", RIGHT_CONTEXT),
    PART("$1", 1),
    PART("$2", 2),
    PART("$3", 3),
    PART("$4", 4),
    PART("$5", 5),
    PART("$6", 6),
    PART("$7", 7),
    PART("$8", 8),
    PART("$9", 9),
    {0},
};
