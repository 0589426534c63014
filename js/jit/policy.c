/* What to do when a function has used up a budget. */
#include "jit/jit.h"
#include "jit/jobs.h"
#include "runtime/function.h"

enum {
    /* While it is being compiled, and before a loop's code is next entered. */
    RUNS_BETWEEN_LOOKS = 50,
    MOST_DISCARDS = 24,
    MOST_COMPILATIONS = 64
};

/* Returns the one that is pending or ready, or NULL and how many others there are. */
static js_compiled *find(const js_code *code, uint32_t entry, uint32_t *count)
{
    *count = 0;
    js_compiled *compiled = code->compiled;
    for (; compiled && compiled->entry != entry; compiled = compiled->next)
        ++*count;
    return compiled;
}

static int32_t *budget_for(js_code *code, uint32_t entry)
{
    return entry == JS_CALL_ENTRY ? &code->call_budget : &code->loop_budget;
}

static void wait_a_little(const js_runtime *rt, js_code *code, uint32_t entry)
{
    *budget_for(code, entry) = rt->jit_options.is_eager ? 1 : RUNS_BETWEEN_LOOKS;
}

static void request(js_runtime *rt, js_code *code, uint32_t entry)
{
    uint32_t count;
    if (find(code, entry, &count) || jit_is_busy(rt))
        return;
    if (code->discard_count >= MOST_DISCARDS || count >= MOST_COMPILATIONS) {
        *budget_for(code, entry) = INT32_MAX;
        return;
    }
    jit_request(rt, code, entry);
    jit_install_finished(rt);
}

/* Loops make their function hot. Only one that a single call stays in is entered midway. */
static void consider_place(js_runtime *rt, js_frame *frame, uint32_t entry)
{
    js_code *code = frame->code;
    if (frame->flags & (JS_FRAME_LOOPED | JS_FRAME_COROUTINE) || rt->jit_options.is_eager) {
        request(rt, code, entry);
        return;
    }
    frame->flags |= JS_FRAME_LOOPED;
    int32_t budget = js_call_budget(rt, code);
    code->loop_budget = budget;
    if (code->call_budget < budget - 1)
        code->call_budget = 0;
}

const void *js_find_compiled(js_runtime *rt, uint32_t entry)
{
    js_frame *frame = rt->frame;
    js_code *code = frame->code;
    if (!jit_start(rt)) {
        *budget_for(code, entry) = INT32_MAX;
        return NULL;
    }
    jit_install_finished(rt);
    wait_a_little(rt, code, entry);

    uint32_t count;
    const js_compiled *compiled = find(code, entry, &count);
    if (!compiled) {
        if (entry == JS_CALL_ENTRY)
            request(rt, code, entry);
        else
            consider_place(rt, frame, entry);
        compiled = find(code, entry, &count);
    }
    if (!compiled || compiled->state != JS_COMPILED_READY)
        return NULL;
    if (entry == JS_CALL_ENTRY || frame->flags & JS_FRAME_COROUTINE)
        *budget_for(code, entry) = 0;
    return compiled->instructions;
}
