/* Machine code for a function, and the assumptions that it rests on.
 *
 * An assumption is that a subject will not change: one property of a watched object, its prototype,
 * a global's box, or a buffer's memory. Whoever is about to change such a thing says so. The code
 * that assumed it is then discarded, and the frames that may be running it are marked: compiled
 * code looks for that mark after each call.
 */
#ifndef JS_RUNTIME_COMPILED_H
#define JS_RUNTIME_COMPILED_H

#include "runtime/code.h"

/* An entry is this, or one more than the offset of a loop's head or of a coroutine's resumption. */
enum { JS_CALL_ENTRY = 0 };

typedef enum js_compiled_state {
    JS_COMPILED_PENDING,
    JS_COMPILED_READY,
    JS_COMPILED_DISCARDED
} js_compiled_state;

/* Pinned. `code` lists it until it is discarded, and then only the C stack does, where each call
 * that is running it has a pointer to it. */
typedef struct js_compiled {
    js_code *code;
    struct js_compiled *next; /* of the same code */
    void *instructions;
    struct jit_exits *exits; /* a block of rt->heap */
    size_t size_bytes;       /* of both */
    uint32_t entry;
    uint32_t assumption_count;
    uint32_t exit_count; /* how often its guards have failed */
    js_compiled_state state;

    /* Each assumption's subject and key, and then the cells that the instructions use. */
    js_value values[];
} js_compiled;

/* The key of an assumption about a prototype link, a box or a buffer. */
#define JS_WHOLE JS_HOLE

/* Starts to watch its assumptions. */
void js_watch_assumptions(js_runtime *rt, js_compiled *compiled);

void js_break_assumptions(js_runtime *rt, const void *subject, js_key key);

JS_INLINE void js_will_change(js_runtime *rt, const void *subject, js_key key)
{
    if (JS_UNLIKELY(rt->roots.assumption_filter))
        js_break_assumptions(rt, subject, key);
}

/* Stops it from being entered again. `why` is for the trace, or NULL to leave it out. */
void js_discard(js_runtime *rt, js_compiled *compiled, const char *why);

/* How many calls make it hot. */
int32_t js_call_budget(const js_runtime *rt, const js_code *code);

/* Sets how long `code` is to be interpreted before the compiler next looks at it. */
void js_cool(const js_runtime *rt, js_code *code);

#endif
