/* Line numbers for those who may not allocate a cell. The index is outside the runtime's
 * budget, so that looking at a runtime changes none of its figures. */
#include "runtime/code.h"

enum { STRIDE = 1024, RECENT_COUNT = 256 };

typedef struct recent_line {
    uint32_t start, units; /* tell the source's functions apart */
    uint32_t offset, line;
} recent_line;

struct js_line_index {
    recent_line recent[RECENT_COUNT]; /* a profile keeps asking for the same few */
    uint32_t known_count;
    uint32_t breaks[]; /* before each stretch of STRIDE units, as far as has been needed */
};

static uint32_t count_breaks(js_chars text, uint32_t start, uint32_t end)
{
    uint32_t count = 0;
    if (text.is_wide || memchr(text.narrow + start, '\r', end - start)) {
        for (uint32_t i = start; i < end; i++)
            count += js_ends_line(text, i);
        return count;
    }
    const uint8_t *at = text.narrow + start, *last = text.narrow + end;
    for (; (at = memchr(at, '\n', (size_t)(last - at))); at++)
        count++;
    return count;
}

static struct js_line_index *index_of(js_source *source)
{
    if (!source->line_index)
        source->line_index =
            tn_calloc(1, sizeof(struct js_line_index) +
                             (source->text->length / STRIDE + 1) * sizeof(uint32_t));
    return source->line_index;
}

uint32_t js_line_at(js_source *source, uint32_t offset)
{
    struct js_line_index *index = index_of(source);
    if (!index)
        return 0;
    js_chars text = js_flat_chars(source->text);
    offset = JS_MIN(offset, text.length);
    uint32_t stretch = offset / STRIDE;
    for (uint32_t i = index->known_count; i < stretch; i = ++index->known_count)
        index->breaks[i + 1] = index->breaks[i] + count_breaks(text, i * STRIDE, (i + 1) * STRIDE);
    return 1 + index->breaks[stretch] + count_breaks(text, stretch * STRIDE, offset);
}

uint32_t js_line_in_code(const js_code *code, uint32_t next_offset)
{
    struct js_line_index *index = index_of(code->source);
    if (!index)
        return 0;
    uint32_t start = code->routine.info ? code->routine.info->start : 0;
    uint32_t units = code->unit->instruction_units;
    recent_line *recent =
        &index->recent[js_hash_word(0, (uint64_t)start << 32 | next_offset) % RECENT_COUNT];
    if (recent->start != start || recent->units != units || recent->offset != next_offset) {
        uint32_t caret = next_offset ? js_unit_position(code->unit, next_offset - 1).caret : 0;
        *recent = (recent_line){start, units, next_offset,
                                js_line_at(code->source, JS_MAX(caret, start))};
    }
    return recent->line;
}
