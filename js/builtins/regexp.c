/* The RegExp constructor, its accessors and its tables. */
#include "builtins/regexp.h"

const js_class_spec js_regexp_state_class = {
    .type = {.name = "RegExp state",
             .slot_names = "result_shape, untouched_shape, subject, input",
             .size = sizeof(js_regexp_state),
             .refs = TN_REF(js_regexp_state, result_shape) |
                     TN_REF(js_regexp_state, untouched_shape) | TN_REF(js_regexp_state, subject) |
                     TN_REF(js_regexp_state, input)}};

static const struct {
    char letter, property[12];
} flag_names[] = {
#define X(name, letter, property) {letter, #property},
    JS_REGEXP_FLAGS(X)
#undef X
};

js_string *js_spell_flags(js_runtime *rt, unsigned flags)
{
    char letters[JS_REGEXP_FLAG_COUNT + 1] = {0}, *end = letters;
    for (int bit = 0; bit < JS_REGEXP_FLAG_COUNT; bit++)
        if (flags >> bit & 1)
            *end++ = flag_names[bit].letter;
    return js_string_of_ascii(rt, letters);
}

js_string *js_get_regexp_flags(js_runtime *rt, js_object *regexp)
{
    return js_to_string(rt, js_get(rt, regexp, JS_KEY(rt, flags)));
}

bool js_flags_include(js_runtime *rt, js_string *flags, char letter)
{
    return js_chars_find(rt, js_string_chars(rt, flags), (js_chars){.data = &letter, .length = 1},
                         0) >= 0;
}

bool js_flags_are_unicode(js_runtime *rt, js_string *flags)
{
    return js_flags_include(rt, flags, 'u') || js_flags_include(rt, flags, 'v');
}

bool js_is_regexp(js_runtime *rt, js_value value)
{
    if (!js_is_object(value))
        return false;
    js_value matcher = js_get(rt, js_as_object(value), JS_KEY(rt, symbol_match));
    return matcher == JS_UNDEFINED ? js_has_class(value, JS_CLASS_REGEXP) : js_to_boolean(matcher);
}

/* ---- The constructor ---- */

static js_shape *add_last_index(js_runtime *rt, js_shape *root)
{
    return js_shape_add(rt, root, JS_KEY(rt, lastIndex), JS_WRITABLE);
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_value source = js_argument(call, 0), flags = js_argument(call, 1);
    bool is_regexp = js_is_regexp(rt, source);
    if (js_new_target(call) == JS_UNDEFINED && is_regexp && flags == JS_UNDEFINED &&
        js_get(rt, js_as_object(source), JS_KEY(rt, constructor)) == js_cell(call->callee))
        return source;

    js_pattern *shared = NULL;
    if (js_has_class(source, JS_CLASS_REGEXP)) {
        js_pattern *original = ((js_regexp *)js_as_cell(source))->pattern;
        shared = flags == JS_UNDEFINED ? original : NULL;
        source = js_cell(original->source);
    } else if (is_regexp) {
        js_object *original = js_as_object(source);
        source = js_get(rt, original, JS_KEY(rt, source));
        if (flags == JS_UNDEFINED)
            flags = js_get(rt, original, JS_KEY(rt, flags));
    }
    js_shape *shape = js_shape_for_new(rt, js_new_target(call), JS_REGEXP);
    return js_cell(js_new_regexp(rt, shape, shared ? shared : js_pattern_of(rt, source, flags)));
}

/* ---- The prototype ---- */

/* NULL if `this` is the prototype itself. */
static js_pattern *pattern_of_this(js_runtime *rt, const js_frame *call)
{
    if (js_this(call) == js_cell(js_builtin_of(rt, JS_REGEXP)->prototype))
        return NULL;
    return ((js_regexp *)js_this_of_class(rt, call, JS_CLASS_REGEXP, "a RegExp"))->pattern;
}

static js_value get_flag(js_runtime *rt, js_frame *call)
{
    const js_pattern *pattern = pattern_of_this(rt, call);
    return pattern ? js_boolean(pattern->flags & (unsigned)js_callee(call)->variant) : JS_UNDEFINED;
}

static js_value get_flags(js_runtime *rt, js_frame *call)
{
    js_object *regexp = js_this_object(rt, call);
    const js_regexp *untouched = js_as_untouched_regexp(rt, js_cell(regexp));
    unsigned flags = untouched ? untouched->pattern->flags : 0;
    for (int bit = 0; !untouched && bit < JS_REGEXP_FLAG_COUNT; bit++)
        if (js_to_boolean(js_get(rt, regexp, js_key_of_ascii(rt, flag_names[bit].property))))
            flags |= 1u << bit;
    return js_cell(js_spell_flags(rt, flags));
}

static js_value get_source(js_runtime *rt, js_frame *call)
{
    js_pattern *pattern = pattern_of_this(rt, call);
    if (!pattern)
        return js_cell(js_escape_pattern(rt, rt->roots.empty_string));
    if (!pattern->printed)
        js_store_cell(rt, pattern, &pattern->printed, js_escape_pattern(rt, pattern->source));
    return js_cell(pattern->printed);
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    js_object *regexp = js_this_object(rt, call);
    js_builder text = {0};
    js_builder_add_unit(rt, &text, '/');
    js_builder_add_string(rt, &text, js_to_string(rt, js_get(rt, regexp, JS_KEY(rt, source))));
    js_builder_add_unit(rt, &text, '/');
    js_builder_add_string(rt, &text, js_get_regexp_flags(rt, regexp));
    return js_cell(js_builder_finish(rt, &text));
}

static js_value run_method(js_runtime *rt, js_frame *call)
{
    return js_run_pattern_method(rt, (js_pattern_method)js_callee(call)->variant,
                                 js_this_object(rt, call), js_argument(call, 0),
                                 js_argument(call, 1));
}

/* ---- Knowing that the built-in is untouched ---- */

static bool is_standard(js_runtime *rt, js_object *holder, js_key key, js_native *call,
                        int32_t variant)
{
    js_value found = js_peek_constant(rt, holder, key);
    if (!js_is_native(found, call))
        return false;
    const js_native_function *function = js_as_cell(found);
    return function->variant == variant && function->routine->realm == js_current_realm(rt);
}

static bool is_untouched(js_runtime *rt, const js_builtin_objects *builtin)
{
    js_object *prototype = builtin->prototype;
    for (int bit = 0; bit < JS_REGEXP_FLAG_COUNT; bit++)
        if (!is_standard(rt, prototype, js_key_of_ascii(rt, flag_names[bit].property), get_flag,
                         1 << bit))
            return false;
    for (js_pattern_method method = JS_PATTERN_MATCH; method <= JS_PATTERN_SPLIT; method++)
        if (!is_standard(rt, prototype, js_key_of_pattern_method(rt, method), run_method,
                         (int32_t)method))
            return false;
    return is_standard(rt, prototype, JS_KEY(rt, exec), js_regexp_exec_method, 0) &&
           is_standard(rt, prototype, JS_KEY(rt, flags), get_flags, 0) &&
           is_standard(rt, builtin->constructor, JS_KEY(rt, symbol_species), js_return_this, 0) &&
           js_peek_constant(rt, prototype, JS_KEY(rt, constructor)) ==
               js_cell(builtin->constructor);
}

void js_recheck_regexp_builtin(js_runtime *rt, js_regexp_state *state)
{
    const js_builtin_objects *builtin = js_builtin_of(rt, JS_REGEXP);
    js_store_cell(rt, state, &state->untouched_shape,
                  is_untouched(rt, builtin) ? builtin->shape : NULL);
    state->checked_epoch = rt->watch_epoch;
}

/* ---- The tables ---- */

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_add_members(rt, made->constructor, js_regexp_legacy_statics);
    made->shape = add_last_index(rt, made->shape);

    js_shape *result = js_builtin_of(rt, JS_ARRAY)->shape;
    result = js_shape_add(rt, result, JS_KEY(rt, index), JS_ORDINARY);
    result = js_shape_add(rt, result, JS_KEY(rt, input), JS_ORDINARY);
    result = js_shape_add(rt, result, JS_KEY(rt, groups), JS_ORDINARY);
    js_regexp_state *state = js_new_cell(rt, JS_CLASS_REGEXP_STATE);
    js_store_cell(rt, state, &state->result_shape, result);
    js_set_realm_slot(rt, JS_REALM_REGEXP_STATE, js_cell(state));
}

static const js_member statics[] = {
    JS_METHOD("escape", js_regexp_escape_method, 1), JS_GETTER("@@species", js_return_this), {0}};

#define FLAG_GETTER(name, letter, property) \
    JS_GETTER(#property, get_flag, .variant = JS_REGEXP_##name),

static const js_member members[] = {
    JS_METHOD("exec", js_regexp_exec_method, 1),
    JS_METHOD("test", js_regexp_test_method, 1),
    JS_METHOD("toString", to_string, 0),
    JS_METHOD("compile", js_regexp_compile_method, 2),
    JS_METHOD("@@match", run_method, 1, .variant = JS_PATTERN_MATCH),
    JS_METHOD("@@matchAll", run_method, 1, .variant = JS_PATTERN_MATCH_ALL),
    JS_METHOD("@@replace", run_method, 2, .variant = JS_PATTERN_REPLACE),
    JS_METHOD("@@search", run_method, 1, .variant = JS_PATTERN_SEARCH),
    JS_METHOD("@@split", run_method, 2, .variant = JS_PATTERN_SPLIT),
    JS_GETTER("source", get_source),
    JS_GETTER("flags", get_flags),
    JS_REGEXP_FLAGS(FLAG_GETTER){0},
};

const js_builtin_spec js_regexp_builtin = {.name = "RegExp",
                                           .is_global = true,
                                           .instance_class = JS_CLASS_REGEXP,
                                           .construct = construct,
                                           .length = 2,
                                           .statics = statics,
                                           .members = members,
                                           .finish = finish};
