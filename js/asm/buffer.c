#include "asm/buffer.h"

enum { FIRST_BYTES = 2048, FIRST_LABELS = 64 };

js_asm *js_asm_create(tn_zone *zone)
{
    js_asm *a = TN_ZONE_NEW(zone, js_asm);
    js_label_state *labels = tn_zone_alloc(zone, FIRST_LABELS * sizeof *labels);
    uint8_t *start = tn_zone_alloc(zone, FIRST_BYTES + JS_ASM_ROOM_BYTES);
    if (!a || !labels || !start)
        return NULL;
    *a = (js_asm){.at = start,
                  .limit = start + FIRST_BYTES,
                  .start = start,
                  .labels = labels,
                  .label_count = 1,
                  .label_capacity = FIRST_LABELS,
                  .zone = zone};
    return a;
}

uint8_t *js_asm_reserve_slow(js_asm *a)
{
    size_t used = (size_t)(a->at - a->start), capacity = (size_t)(a->limit - a->start);
    uint8_t *start = NULL;
    if (!a->has_failed && used <= JS_MAX_CODE_BYTES)
        start = tn_zone_realloc(a->zone, a->start, capacity + JS_ASM_ROOM_BYTES,
                                2 * capacity + JS_ASM_ROOM_BYTES);
    if (!start) {
        a->has_failed = true;
        return a->at = a->start;
    }
    a->start = start;
    a->limit = start + 2 * capacity;
    return a->at = start + used;
}

const uint8_t *js_asm_finish(js_asm *a, size_t *size_bytes)
{
    *size_bytes = (size_t)(a->at - a->start);
    if (a->has_failed || *size_bytes > JS_MAX_CODE_BYTES)
        return NULL;
    for (js_label label = 1; label < a->label_count; label++)
        JS_ASSERT(!a->labels[label].last_use);
    return a->start;
}

js_label js_asm_label(js_asm *a)
{
    if (JS_UNLIKELY(a->label_count == a->label_capacity)) {
        size_t bytes = a->label_capacity * sizeof *a->labels;
        js_label_state *labels =
            a->has_failed ? NULL : tn_zone_realloc(a->zone, a->labels, bytes, 2 * bytes);
        if (!labels) {
            a->has_failed = true;
            return 1;
        }
        a->labels = labels;
        a->label_capacity *= 2;
    }
    a->labels[a->label_count] = (js_label_state){JS_UNBOUND, 0};
    return a->label_count++;
}

void js_asm_bind(js_asm *a, js_label label)
{
    uint32_t offset = (uint32_t)(a->at - a->start);
    if (offset >= JS_MAX_CODE_BYTES)
        a->has_failed = true;
    if (a->has_failed)
        return;
    JS_ASSERT(!js_asm_is_bound(a, label));
    for (uint32_t use = a->labels[label].last_use; use;)
        use = js_asm_patch(a->start + use, offset - use);
    a->labels[label] = (js_label_state){offset, 0};
}

uint32_t js_asm_offset_of(const js_asm *a, js_label bound)
{
    JS_ASSERT(a->has_failed || js_asm_is_bound(a, bound));
    return a->has_failed ? 0 : a->labels[bound].offset;
}

/* The return address lies at the top, and both CPUs keep the stack 16-aligned. */
uint32_t js_asm_frame_bytes(uint32_t bytes)
{
    return (bytes + 8 + 15) & ~15U;
}
