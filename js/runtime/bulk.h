/* Work on runs whose size a script decides. It goes in steps, between which an interrupt may stop
 * it, so a short run never throws. Nothing here allocates. */
#ifndef JS_RUNTIME_BULK_H
#define JS_RUNTIME_BULK_H

#include "runtime/errors.h"

/* How many bytes or elements a tight loop may go through between calls of js_poll. */
enum { JS_BULK_STEP = 1 << 16 };

/* For each turn of such a loop, which `count` numbers. */
JS_INLINE void js_poll_at(js_runtime *rt, uint64_t count)
{
    if (JS_UNLIKELY((count + 1) % JS_BULK_STEP == 0))
        js_poll(rt);
}

enum { JS_SHORT_CHAIN = 256 };

/* For each step along a prototype chain. A step may allocate, and the whole walk may be one turn of
 * a loop that uses js_poll_at, so all but short chains poll at every step. */
JS_INLINE void js_poll_along(js_runtime *rt, uint32_t depth)
{
    if (JS_UNLIKELY(depth >= JS_SHORT_CHAIN))
        js_poll(rt);
}

/* Returns `number`, from work that was given rt->interrupt as its js_halt, unless that is void. */
JS_INLINE double js_unless_halted(js_runtime *rt, double number)
{
    js_poll(rt);
    return number;
}

/* Both as memmove. */
void js_move_bytes(js_runtime *rt, void *to, const void *from, size_t size);
void js_move_values(js_runtime *rt, void *holder, js_value *to, const js_value *from, size_t count);

/* Fills `size` bytes with copies of the first `pattern_size` of them, which is not 0. */
void js_repeat_bytes(js_runtime *rt, void *bytes, size_t pattern_size, size_t size);

/* ---- Characters ---- */

/* Copies `from` to `to`, which has that width. If it is narrow, every unit fits. */
void js_copy_chars(js_runtime *rt, void *to, bool is_wide, js_chars from);

/* Whether some unit is above 0xff. */
bool js_chars_need_width(js_runtime *rt, js_chars chars);

/* By code unit: negative, zero or positive. */
int js_compare_chars(js_runtime *rt, js_chars a, js_chars b);

JS_INLINE bool js_same_chars(js_runtime *rt, js_chars a, js_chars b)
{
    return JS_LIKELY(a.length <= JS_BULK_STEP) ? js_chars_equal(a, b) : !js_compare_chars(rt, a, b);
}

/* Differs between processes, so that keys which collide cannot be prepared. */
uint32_t js_hash_chars(js_runtime *rt, js_chars chars);

#endif
