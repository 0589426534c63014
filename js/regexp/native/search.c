/* The loop over the places where a match could start. BOUND holds the last of them. */
#include "regexp/native/translator.h"

/* Fewer places than this are not worth a call to memchr. */
enum { LEAST_FOR_MEMCHR = 24 };

static bool has_one_start(const js_regexp_translator *t)
{
    return t->image->head.flags & JS_REGEXP_STICKY || t->image->search == JS_REGEXP_SEARCH_START;
}

static bool reads_pairs(const js_regexp_translator *t)
{
    return t->is_wide && t->image->head.flags & JS_REGEXP_UNICODE;
}

static void write_first_start(js_regexp_translator *t)
{
    uint32_t distance = t->image->max_distance_to_end;
    if (!(t->image->head.flags & JS_REGEXP_STICKY) && distance < JS_REGEXP_MAX_NATIVE_LENGTH) {
        js_label is_near = js_asm_label(t->a);
        add(t, SPARE, LENGTH, -(int64_t)distance);
        branch(t, AT, JS_IF_NOT_LESS, in(t, SPARE), is_near);
        add(t, AT, SPARE, 0);
        js_regexp_join(t, is_near);
    }
    if (reads_pairs(t))
        js_regexp_write_back_out_of_pair(t);
}

/* Goes back to `again` from `count` places on. */
static void write_skip(js_regexp_translator *t, int32_t count, js_label again)
{
    add(t, AT, AT, count);
    branch(t, AT, JS_IF_NOT_GREATER, in(t, BOUND), again);
    js_asm_jump(t->a, t->no_match);
}

/* Leaves in `to` the offsets in the prefix at which the unit at `offset` may stand. */
static void write_offsets_of(js_regexp_translator *t, role to, int32_t offset)
{
    load_unit(t, to, offset);
    if (t->is_wide) {
        js_label is_latin1 = js_asm_label(t->a);
        branch(t, to, JS_IF_BELOW, js_immediate(JS_REGEXP_WIDE), is_latin1);
        js_asm_constant(t->a, t->regs[to], JS_REGEXP_WIDE);
        js_asm_bind(t->a, is_latin1);
    }
    js_asm_load(t->a, JS_ACCESS_UINT8, t->regs[to], table_at(t, t->image->prefix, to));
}

/* As js_regexp_find_prefix, with its inner loop unrolled. */
static void write_prefix_search(js_regexp_translator *t, js_label found)
{
    js_label again = new_join(t);
    int32_t read = t->image->prefix_length - 1;
    write_offsets_of(t, UNIT, read);
    while (read--) {
        js_label fits = read ? js_asm_label(t->a) : found;
        write_offsets_of(t, SPARE, read);
        compute(t, JS_INTEGER_SHIFT_UNSIGNED, UNIT, js_immediate(1));
        branch(t, UNIT, JS_IF_ANY_BIT, in(t, SPARE), fits);
        write_skip(t, read + 1, again);
        if (read) {
            js_asm_bind(t->a, fits);
            compute(t, JS_INTEGER_AND, UNIT, in(t, SPARE));
        }
    }
}

static void write_key_search(js_regexp_translator *t, js_label found)
{
    js_label is_short = js_asm_label(t->a);
    add(t, SPARE, AT, LEAST_FOR_MEMCHR * JS_MAX(t->image->prefix_length / 2, 1));
    branch(t, SPARE, JS_IF_GREATER, in(t, BOUND), is_short);
    js_regexp_write_call(t, JS_REGEXP_FIND_KEY);
    branch(t, UNIT, JS_IF_NOT_EQUAL, js_immediate(0), found);
    js_asm_jump(t->a, t->no_match);
    js_regexp_join(t, is_short);
}

static void write_scan(js_regexp_translator *t)
{
    const js_regexp_image *image = t->image;
    js_label found = js_asm_label(t->a), again = js_asm_label(t->a);
    if (image->search == JS_REGEXP_SEARCH_UNIT)
        write_key_search(t, found);
    js_regexp_join_with_room(t, again, image->min_length);
    if (image->search == JS_REGEXP_SEARCH_LINE_START) {
        branch(t, AT, JS_IF_EQUAL, js_immediate(0), found);
        js_regexp_write_if_at_line_end(t, -1, found);
        write_skip(t, 1, again);
    } else if (image->prefix_length) {
        write_prefix_search(t, found);
    } else {
        js_regexp_write_test(t, image->first, true, found);
        write_skip(t, 1, again);
    }
    js_regexp_join_with_room(t, found, image->min_length);
    if (image->search == JS_REGEXP_SEARCH_FILTER)
        t->known.symbols =
            js_regexp_filter_common(t->known.symbols, js_regexp_filter_of_test(t, image->first));
}

js_label js_regexp_write_search(js_regexp_translator *t)
{
    uint32_t min_length = t->image->min_length;
    new_join(t);
    write_first_start(t);
    js_regexp_write_unset(t, t->optional_captures);
    js_label search = new_join(t);
    if (has_one_start(t)) {
        js_regexp_write_need(t, min_length, t->no_match);
    } else {
        add(t, BOUND, LENGTH, -(int64_t)min_length);
        branch(t, AT, JS_IF_GREATER, in(t, BOUND), t->no_match);
        write_scan(t);
    }
    js_asm_store(t->a, JS_ACCESS_64, LOCAL(machine.start), in(t, AT));
    if (reads_pairs(t) && !has_one_start(t))
        js_regexp_write_if_in_pair(t, t->next_start);
    return search;
}

/* With one start, this goes on into `no_match`. */
void js_regexp_write_next_start(js_regexp_translator *t, js_label search)
{
    js_regexp_join(t, t->next_start);
    if (has_one_start(t))
        return;
    js_regexp_write_interrupt_check(t);
    js_regexp_write_unset(t, t->stale_captures);
    js_asm_load(t->a, JS_ACCESS_64, t->regs[AT], LOCAL(machine.start));
    js_regexp_filter futile = js_regexp_filter_of_test(t, t->image->futile);
    if (js_regexp_filters_overlap(futile, futile)) {
        js_label is_alone = js_asm_label(t->a);
        js_regexp_write_test(t, t->image->futile, false, is_alone);
        js_label again = new_join(t);
        js_regexp_write_advance(t, 1);
        js_regexp_write_test(t, t->image->futile, true, again);
        js_asm_jump(t->a, search);
        js_regexp_join(t, is_alone);
    }
    add(t, AT, AT, 1);
    js_asm_jump(t->a, search);
}
