#include "runtime/bulk.h"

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

/* ---- Characters ---- */

/* Removes a step's worth from the front of `rest`, and returns it. */
JS_INLINE js_chars take_step(js_runtime *rt, js_chars *rest)
{
    js_chars step = *rest;
    rest->length = 0;
    if (JS_LIKELY(step.length <= JS_BULK_STEP))
        return step;
    js_poll(rt);
    *rest = js_chars_slice(step, JS_BULK_STEP, step.length);
    return js_chars_slice(step, 0, JS_BULK_STEP);
}

static JS_NOINLINE void copy_in_steps(js_runtime *rt, void *to, bool is_wide, js_chars from)
{
    while (from.length) {
        js_chars step = take_step(rt, &from);
        if (is_wide == step.is_wide)
            memcpy(to, step.data, (size_t)step.length << is_wide);
        else if (is_wide)
            for (uint32_t i = 0; i < step.length; i++)
                ((uint16_t *)to)[i] = step.narrow[i];
        else
            for (uint32_t i = 0; i < step.length; i++)
                ((uint8_t *)to)[i] = (uint8_t)step.wide[i];
        to = (char *)to + ((size_t)step.length << is_wide);
    }
}

void js_copy_chars(js_runtime *rt, void *to, bool is_wide, js_chars from)
{
    if (JS_LIKELY(is_wide == from.is_wide && from.length && from.length <= JS_BULK_STEP))
        memcpy(to, from.data, (size_t)from.length << is_wide);
    else
        copy_in_steps(rt, to, is_wide, from);
}

bool js_chars_need_width(js_runtime *rt, js_chars chars)
{
    while (chars.is_wide && chars.length) {
        js_chars step = take_step(rt, &chars);
        for (uint32_t i = 0; i < step.length; i++)
            if (step.wide[i] > 0xff)
                return true;
    }
    return false;
}

int js_compare_chars(js_runtime *rt, js_chars a, js_chars b)
{
    int order = 0, by_length = (int)a.length - (int)b.length;
    while (!order && a.length && b.length) {
        js_chars left = take_step(rt, &a), right = take_step(rt, &b);
        uint32_t common = JS_MIN(left.length, right.length);
        if (!left.is_wide && !right.is_wide)
            order = memcmp(left.data, right.data, common);
        else
            for (uint32_t i = 0; i < common && !order; i++)
                order = js_chars_at(left, i) - js_chars_at(right, i);
    }
    return order ? order : by_length;
}

uint32_t js_hash_chars(js_runtime *rt, js_chars chars)
{
    uint32_t hash = js_hash_seed(rt) + chars.length;
    while (chars.length)
        hash = js_chars_mix(hash, take_step(rt, &chars));
    return js_finish_hash(hash);
}
