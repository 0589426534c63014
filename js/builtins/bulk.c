#include "builtins/bulk.h"

/* `holder` is NULL for bytes that are no values. */
JS_INLINE void move_step(js_runtime *rt, void *holder, char *to, const char *from, size_t size)
{
    if (holder)
        tn_store_range(rt->mutator, holder, to, from, size);
    else
        memmove(to, from, size);
}

JS_INLINE void move(js_runtime *rt, void *holder, char *to, const char *from, size_t size)
{
    for (; JS_UNLIKELY(size > JS_BULK_STEP); size -= JS_BULK_STEP) {
        size_t rest = size - JS_BULK_STEP;
        if ((uintptr_t)to - (uintptr_t)from < size) {
            move_step(rt, holder, to + rest, from + rest, JS_BULK_STEP);
        } else {
            move_step(rt, holder, to, from, JS_BULK_STEP);
            to += JS_BULK_STEP;
            from += JS_BULK_STEP;
        }
        js_poll(rt);
    }
    move_step(rt, holder, to, from, size);
}

void js_move_bytes(js_runtime *rt, void *to, const void *from, size_t size)
{
    move(rt, NULL, to, from, size);
}

void js_move_values(js_runtime *rt, void *holder, js_value *to, const js_value *from, size_t count)
{
    move(rt, holder, (char *)to, (const char *)from, count * sizeof *to);
}

void js_repeat_bytes(js_runtime *rt, void *bytes, size_t pattern_size, size_t size)
{
    for (size_t done = pattern_size; done < size;) {
        size_t step = JS_MIN(pattern_size, size - done);
        js_move_bytes(rt, (char *)bytes + done, bytes, step);
        done += step;
        if (done < JS_BULK_STEP) /* past that, a longer source would only leave the cache */
            pattern_size = done;
        js_poll(rt);
    }
}
