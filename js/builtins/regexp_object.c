/* Patterns, which are checked when made and compiled when first used, and their objects. */
#include <tenure/inspect.h>

#include "builtins/regexp.h"
#include "runtime/label.h"
#include "runtime/machine_code.h"
#include "runtime/span.h"

enum { CACHE_SIZE = 256, MAX_CACHED_LENGTH = 4096, MAX_QUOTED_LENGTH = 60 };

/* Translating a pattern costs about as much as machine code saves in this many short searches. */
enum { HOT = 1000, UNITS_PER_SEARCH = 64 };

static void release_pattern(tn_gc *gc, void *cell)
{
    js_pattern *pattern = cell;
    if (!pattern->matcher_bytes)
        return;
    tn_gc_add_external(gc, -(ptrdiff_t)pattern->matcher_bytes);
    for (size_t i = 0; i < JS_COUNT_OF(pattern->matchers); i++)
        tn_code_free((void *)pattern->matchers[i]);
}

const js_class_spec js_pattern_class = {
    .type = {.name = "pattern",
             .slot_names = "source, program, printed, group_keys",
             .size = sizeof(js_pattern),
             .refs = TN_REF(js_pattern, source) | TN_REF(js_pattern, program) |
                     TN_REF(js_pattern, printed) | TN_REF(js_pattern, group_keys),
             .release = release_pattern}};

const js_class_spec js_regexp_class = {.type = {.name = "RegExp",
                                                .slot_names = "pattern",
                                                .size = sizeof(js_regexp),
                                                .refs = TN_REF(js_regexp, pattern)},
                                       .is_object = true};

/* The start of `source`, between slashes. */
static const char *quote(js_runtime *rt, js_string *source)
{
    js_builder text = {0};
    js_builder_add_unit(rt, &text, '/');
    js_builder_add_string(rt, &text,
                          js_substring(rt, source, 0, JS_MIN(source->length, MAX_QUOTED_LENGTH)));
    js_builder_add_ascii(rt, &text, source->length > MAX_QUOTED_LENGTH ? ".../" : "/");
    return js_string_to_utf8(rt, js_builder_finish(rt, &text), NULL);
}

static _Noreturn void throw_for_pattern(js_runtime *rt, js_string *source, js_regexp_status status,
                                        const char *message)
{
    if (status == JS_REGEXP_OUT_OF_MEMORY)
        js_throw_out_of_memory(rt);
    js_throw_syntax_error(rt, "Invalid regular expression %s: %s", quote(rt, source), message);
}

/* Inlined, its buffer would keep stale words on the stack through the caller's collection. */
static JS_NOINLINE void end_span(js_span span, const char *name, const js_string *source)
{
    if (!js_span_matters(span))
        return;
    js_label_text text = {0};
    js_label_string(&text, source);
    tn_tracing_add(span.start, name, text.text);
}

/* Leaves `*program` in rt->zone. With NULL for that, it only checks the pattern. */
static void compile(js_runtime *rt, js_string *source, unsigned flags,
                    const js_regexp_program **program)
{
    js_chars text = js_string_chars(rt, source);
    for (bool has_collected = false;; has_collected = true) {
        const char *message;
        js_span span = js_span_begin();
        js_regexp_status status =
            js_regexp_compile(rt->zone, rt->c_stack_limit, text, flags, program, &message);
        end_span(span, program ? "compile pattern" : "check pattern", source);
        if (status == JS_REGEXP_OK)
            return;
        if (status == JS_REGEXP_TOO_DEEP && program) /* it was shallow enough when it was checked */
            js_throw_stack_overflow(rt);
        if (status != JS_REGEXP_OUT_OF_MEMORY || has_collected)
            throw_for_pattern(rt, source, status, message);
        tn_zone_reset(rt->zone);
        tn_gc_compact(rt->mutator);
    }
}

static js_pattern *new_pattern(js_runtime *rt, js_string *source, unsigned flags)
{
    js_pattern *pattern = js_new_cell(rt, JS_CLASS_PATTERN);
    js_store_cell(rt, pattern, &pattern->source, source);
    pattern->flags = flags;
    return pattern;
}

static js_pattern *new_checked_pattern(js_runtime *rt, js_string *source, unsigned flags)
{
    compile(rt, source, flags, NULL);
    tn_zone_reset(rt->zone);
    return new_pattern(rt, source, flags);
}

/* Programs often make the same expression from strings again and again. */
static js_pattern *find_pattern(js_runtime *rt, js_string *source, unsigned flags)
{
    if (source->length > MAX_CACHED_LENGTH)
        return new_checked_pattern(rt, source, flags);
    if (!rt->roots.pattern_cache)
        rt->roots.pattern_cache = js_new_values(rt, CACHE_SIZE);
    js_value *cache = rt->roots.pattern_cache;
    js_value *entry = &cache[((js_string_hash(rt, source) >> 16) + flags) % CACHE_SIZE];
    js_pattern *pattern = js_as_cell(*entry);
    if (!pattern || pattern->flags != flags || !js_string_equal(rt, pattern->source, source)) {
        pattern = new_checked_pattern(rt, source, flags);
        js_store(rt, cache, entry, js_cell(pattern));
    }
    return pattern;
}

static unsigned parse_flags(js_runtime *rt, js_string *text)
{
    unsigned flags;
    if (!js_regexp_parse_flags(js_string_chars(rt, text), &flags))
        js_throw_syntax_error(rt, "Invalid regular expression flags %s",
                              js_describe(rt, js_cell(text)));
    return flags;
}

js_pattern *js_pattern_of(js_runtime *rt, js_value source, js_value flags)
{
    js_string *text = source == JS_UNDEFINED ? rt->roots.empty_string : js_to_string(rt, source);
    return find_pattern(rt, text,
                        flags == JS_UNDEFINED ? 0 : parse_flags(rt, js_to_string(rt, flags)));
}

static js_key *make_group_keys(js_runtime *rt, const js_regexp_program *program)
{
    js_key *keys = js_new_values(rt, program->name_count);
    for (uint32_t i = 0, capture; i < program->name_count; i++)
        js_store(rt, keys, &keys[i],
                 js_key_of_chars(rt, js_regexp_group_name(program, i, &capture)));
    return keys;
}

void js_compile_pattern(js_runtime *rt, js_pattern *pattern)
{
    const js_regexp_program *program;
    compile(rt, pattern->source, pattern->flags, &program);
    program = memcpy(js_new_bytes(rt, program->size_bytes), program, program->size_bytes);
    tn_zone_reset(rt->zone);
    if (program->name_count)
        js_store_cell(rt, pattern, &pattern->group_keys, make_group_keys(rt, program));
    js_store_cell(rt, pattern, &pattern->program, program);
}

/* If this fails, the pattern stays with the interpreter. */
static JS_NOINLINE void make_matcher(js_runtime *rt, js_pattern *pattern, bool is_wide)
{
    if (!js_code_space(rt))
        return;
    const char *name = rt->jit_options.writes_perf_map ? quote(rt, pattern->source) : "";
    size_t size;
    js_span span = js_span_begin();
    const uint8_t *code = js_regexp_translate(rt->zone, pattern->program, is_wide, &size);
    void *matcher = code ? js_install_code(rt, code, size, name) : NULL;
    tn_zone_reset(rt->zone);
    end_span(span, "optimize pattern", pattern->source);
    if (!matcher)
        return;
    pattern->matchers[is_wide] = (js_regexp_matcher *)matcher;
    pattern->matcher_bytes += (uint32_t)size;
    tn_gc_add_external(rt->gc, (ptrdiff_t)size);
}

void js_warm_pattern(js_runtime *rt, js_pattern *pattern, bool is_wide, uint32_t length)
{
    uint32_t *heat = &pattern->heat[is_wide];
    if (*heat >= HOT)
        return;
    *heat += rt->jit_options.is_eager ? HOT : 1 + length / UNITS_PER_SEARCH;
    if (*heat >= HOT)
        make_matcher(rt, pattern, is_wide);
}

js_regexp *js_new_regexp(js_runtime *rt, js_shape *shape, js_pattern *pattern)
{
    js_regexp *regexp = js_new_instance(rt, shape);
    *js_last_index_slot(regexp) = js_int(0);
    js_store_cell(rt, regexp, &regexp->pattern, pattern);
    return regexp;
}

js_object *js_new_regexp_literal(js_runtime *rt, js_string *source, js_string *flags,
                                 void **pattern)
{
    if (JS_UNLIKELY(!*pattern))
        *pattern = new_pattern(rt, source, parse_flags(rt, flags));
    return &js_new_regexp(rt, js_builtin_of(rt, JS_REGEXP)->shape, *pattern)->object;
}
