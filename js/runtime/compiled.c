#include "runtime/compiled.h"

#include "runtime/dictionary.h"
#include "runtime/errors.h"
#include "runtime/label.h"

enum {
    FILTER_BITS = 1 << 16,
    CALLS_TO_COMPILE = 400,
    ITERATIONS_PER_CALL = 5,
    EAGER_RUNS = 4,
    MOST_DOUBLINGS = 8
};

static void release_compiled(tn_gc *gc, void *cell)
{
    js_compiled *compiled = cell;
    tn_gc_add_external(gc, -(ptrdiff_t)compiled->size_bytes);
    tn_code_free(compiled->instructions);
    tn_free(compiled->exits);
}

const js_class_spec js_compiled_class = {
    .type = {.name = "compiled code",
             .slot_names = "code, next",
             .size = sizeof(js_compiled),
             .refs = TN_REF(js_compiled, code) | TN_REF(js_compiled, next),
             .tail = TN_TAIL_VALUES,
             .release = release_compiled}};

int32_t js_call_budget(const js_runtime *rt, const js_code *code)
{
    return rt->jit_options.is_eager
               ? EAGER_RUNS
               : CALLS_TO_COMPILE << JS_MIN(code->discard_count / 2, MOST_DOUBLINGS);
}

void js_cool(const js_runtime *rt, js_code *code)
{
    code->call_budget = js_call_budget(rt, code);
    code->loop_budget = code->call_budget * (rt->jit_options.is_eager ? 1 : ITERATIONS_PER_CALL);
}

static void unlist(js_runtime *rt, js_compiled *compiled)
{
    void *holder = compiled->code;
    js_compiled **link = &compiled->code->compiled;
    while (*link != compiled) {
        holder = *link;
        link = &(*link)->next;
    }
    js_store_cell(rt, holder, link, compiled->next);
    js_store_cell(rt, compiled, &compiled->next, NULL);
}

void js_discard(js_runtime *rt, js_compiled *compiled, const char *why)
{
    js_code *code = compiled->code;
    if (compiled->state == JS_COMPILED_DISCARDED)
        return;
    if (rt->jit_options.traces && why)
        (void)fprintf(stderr, "invalidated %s: %s\n", js_label_of_code(code, compiled->entry).text,
                      why);
    compiled->state = JS_COMPILED_DISCARDED;
    unlist(rt, compiled);
    if (code->discard_count < UINT8_MAX)
        code->discard_count++;
    if (compiled->entry == JS_CALL_ENTRY) {
        code->ready = NULL;
        code->machine_entry = rt->interpreter_entry;
    }
    js_cool(rt, code);
}

/* ---- Assumptions. The filter has a bit set for each, so most changes need no search. ---- */

static uint32_t filter_bit(js_value subject, js_key key)
{
    return (uint32_t)(tn_hash_of(js_as_cell(subject)) + (key ? js_key_hash(0, key) : 0)) %
           FILTER_BITS;
}

static js_compiled *assumer_at(js_runtime *rt, uint32_t index)
{
    return js_as_cell(tn_load_weak_value(rt->mutator, &rt->roots.assumers[index]));
}

static void add_assumer(js_runtime *rt, js_value *assumers, js_compiled *compiled)
{
    js_store(rt, assumers, &assumers[rt->assumer_count++], js_cell(compiled));
    for (size_t i = 0; i < compiled->assumption_count; i++) {
        uint32_t bit = filter_bit(compiled->values[2 * i], compiled->values[2 * i + 1]);
        rt->roots.assumption_filter[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
}

/* Also forgets the assumptions of the code that has died. */
static void grow_assumers(js_runtime *rt)
{
    uint32_t old_count = rt->assumer_count, live_count = 0;
    for (uint32_t i = 0; i < old_count; i++)
        live_count += assumer_at(rt, i) != NULL;
    js_value *assumers =
        js_new_cell_with_tail(rt, JS_CLASS_WEAK_VALUES, 2 * (size_t)live_count + 32);
    rt->roots.assumption_filter = js_new_bytes(rt, FILTER_BITS / 8);
    rt->assumer_count = 0;
    for (uint32_t i = 0; i < old_count; i++)
        if (assumer_at(rt, i))
            add_assumer(rt, assumers, assumer_at(rt, i));
    rt->roots.assumers = assumers;
}

void js_watch_assumptions(js_runtime *rt, js_compiled *compiled)
{
    if (!compiled->assumption_count)
        return;
    if (!rt->roots.assumers || rt->assumer_count == js_values_count(rt->roots.assumers))
        grow_assumers(rt);
    add_assumer(rt, rt->roots.assumers, compiled);
}

static bool assumes(const js_compiled *compiled, js_value subject, js_key key)
{
    for (size_t i = 0; i < compiled->assumption_count; i++)
        if (compiled->values[2 * i] == subject && compiled->values[2 * i + 1] == key)
            return true;
    return false;
}

static const char *describe_change(const void *subject, js_key key)
{
    js_class class = js_class_of(subject);
    return key != JS_WHOLE                  ? "a constant property has changed"
           : class == JS_CLASS_BOX          ? "a global has changed"
           : class == JS_CLASS_ARRAY_BUFFER ? "a buffer has been detached"
                                            : "a prototype chain has changed";
}

/* Code that has been discarded already may still be running, and so still assumes. */
void js_break_assumptions(js_runtime *rt, const void *subject, js_key key)
{
    uint32_t bit = filter_bit(js_cell(subject), key);
    if (!(rt->roots.assumption_filter[bit / 8] >> bit % 8 & 1))
        return;
    for (uint32_t i = 0; i < rt->assumer_count; i++) {
        js_compiled *compiled = assumer_at(rt, i);
        if (!compiled || !assumes(compiled, js_cell(subject), key))
            continue;
        js_discard(rt, compiled, describe_change(subject, key));
        js_store(rt, rt->roots.assumers, &rt->roots.assumers[i], JS_HOLE);
        for (js_frame *frame = rt->frame; frame; frame = js_unhide(frame->caller))
            if (frame->code == compiled->code)
                frame->flags |= JS_FRAME_INVALIDATED;
    }
}
