/* Source text, and places in it. */
#include "runtime/bulk.h"
#include "text/unicode.h"
#include "text/utf8.h"

static void release_source(tn_gc *gc, void *source)
{
    (void)gc;
    tn_free(((js_source *)source)->line_index);
}

const js_class_spec js_source_class = {
    .type = {.name = "source",
             .slot_names = "name, text, line_starts, module, referrer",
             .size = sizeof(js_source),
             .refs = TN_REF(js_source, name) | TN_REF(js_source, text) |
                     TN_REF(js_source, line_starts) | TN_REF(js_source, module) |
                     TN_REF(js_source, referrer),
             .release = release_source}};

static js_source *new_source(js_runtime *rt, js_string *name, size_t length, bool is_wide)
{
    if (length > JS_MAX_STRING_LENGTH)
        js_throw_string_too_long(rt);
    js_string *text = js_new_pinned_cell(rt, JS_CLASS_FLAT_STRING, length << is_wide);
    text->flags = JS_CELL_PRIMITIVE | JS_CELL_STRING | (is_wide ? JS_STRING_WIDE : 0);
    text->length = (uint32_t)length;

    js_source *source = js_new_cell(rt, JS_CLASS_SOURCE);
    js_store_cell(rt, source, &source->name, name);
    js_store_cell(rt, source, &source->text, text);
    js_store_cell(rt, source, &source->referrer, source);
    return source;
}

js_source *js_new_source(js_runtime *rt, js_string *name, js_chars text)
{
    bool is_wide = js_chars_need_width(rt, text);
    js_source *source = new_source(rt, name, text.length, is_wide);
    js_copy_chars(rt, source->text->data, is_wide, text);
    return source;
}

js_source *js_new_source_of_utf8(js_runtime *rt, js_string *name, const char *bytes, size_t size)
{
    js_utf8_measure measure = js_utf8_measure_decoded(bytes, size);
    js_source *source = new_source(rt, name, measure.length, measure.is_wide);
    js_utf8_decode(bytes, size, source->text->data, measure.is_wide);
    return source;
}

js_source *js_running_source(js_runtime *rt)
{
    for (const js_frame *frame = rt->frame; frame; frame = js_unhide(frame->caller))
        if (frame->code->source)
            return frame->code->source;
    return NULL;
}

/* Returns the number of lines. `starts` may be NULL. */
static uint32_t find_lines(js_chars text, uint32_t *starts)
{
    uint32_t count = 1;
    for (uint32_t i = 0; i < text.length; i++) {
        if (!js_ends_line(text, i))
            continue;
        if (starts)
            starts[count] = i + 1;
        count++;
    }
    return count;
}

js_location js_locate(js_runtime *rt, js_source *source, uint32_t offset)
{
    js_chars text = js_flat_chars(source->text);
    if (!source->line_starts) {
        uint32_t *starts = js_new_bytes(rt, find_lines(text, NULL) * sizeof *starts);
        find_lines(text, starts);
        js_store_cell(rt, source, &source->line_starts, starts);
    }

    const uint32_t *starts = source->line_starts;
    uint32_t count = (uint32_t)(tn_size_of(starts) / sizeof *starts), low = 0, high = count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(starts[middle] <= offset ? &low : &high) = middle;
    }
    uint32_t end = high < count ? starts[high] : text.length;
    while (end > starts[low] && js_is_line_terminator(js_chars_at(text, end - 1)))
        end--;
    return (js_location){source, low + 1, offset - starts[low] + 1, starts[low], end};
}
