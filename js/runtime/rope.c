/* Ropes and slices.
 *
 * Flattening copies a rope into a buffer, and makes it a slice of that. If most of the rope is a
 * slice that reaches the edge of its buffer's characters, the rest is written beside it in place,
 * and a buffer that is too small for that is replaced by one with room to spare. So a loop that
 * appends or prepends, and reads, costs time linear in the text.
 *
 * No script sees a buffer. Its characters lie from its `hash` to its `length`.
 */
#include "runtime/bulk.h"

/* Shorter results are copied: that takes no more room than a js_indirect_string. */
enum { LEAST_INDIRECT_LENGTH = 21 };

/* Bounds the parts that cut_end walks past, each of which has a unit or more. */
enum { LONGEST_CUT = 64 };

const js_class_spec js_indirect_string_class = {
    .type = {.name = "indirect string",
             .slot_names = "left, right",
             .size = sizeof(js_indirect_string),
             .refs = TN_REF(js_indirect_string, left) | TN_REF(js_indirect_string, right)}};

static js_indirect_string *as_indirect(js_string *string)
{
    return (js_indirect_string *)(void *)string;
}

/* Recurses into the shorter side, so no deeper than the logarithm of the length. */
static void write_rope(js_runtime *rt, js_string *string, uint8_t *to, bool is_wide)
{
    while (string->flags & JS_STRING_ROPE) {
        if (JS_UNLIKELY(string->length > JS_BULK_STEP))
            js_poll(rt);
        js_string *left = as_indirect(string)->left, *right = as_indirect(string)->right;
        uint8_t *right_to = to + ((size_t)left->length << is_wide);
        if (left->length > right->length) {
            write_rope(rt, right, right_to, is_wide);
            string = left;
        } else {
            write_rope(rt, left, to, is_wide);
            string = right;
            to = right_to;
        }
    }
    js_chars chars = js_leaf_chars(string);
    if (chars.data != to)
        js_copy_chars(rt, to, is_wide, chars);
}

/* A slice that is over half of a rope, and how many units the rope has on each side of it. */
typedef struct core {
    js_indirect_string *slice; /* NULL unless its buffer could grow on those sides */
    uint32_t before, after;
} core;

static core find_core(js_runtime *rt, js_string *rope)
{
    js_string *part = rope;
    uint32_t before = 0;
    for (uint32_t depth = 0; part->flags & JS_STRING_ROPE; js_poll_at(rt, depth++)) {
        js_string *left = as_indirect(part)->left, *right = as_indirect(part)->right;
        part = left->length > right->length ? left : right;
        if (part->length <= rope->length / 2)
            return (core){0};
        before += left->length > right->length ? 0 : left->length;
    }
    if (!(part->flags & JS_STRING_SLICE))
        return (core){0};
    js_indirect_string *slice = as_indirect(part);
    const js_string *buffer = slice->left;
    uint32_t after = rope->length - before - slice->length;
    bool can_grow = buffer->flags & JS_STRING_BUFFER &&
                    (!before || slice->offset == buffer->hash) &&
                    (!after || slice->offset + slice->length == buffer->length);
    return can_grow ? (core){slice, before, after} : (core){0};
}

static bool has_room(core found, bool is_wide)
{
    const js_string *buffer = found.slice->left;
    size_t end = (size_t)found.slice->offset + found.slice->length + found.after;
    return is_wide == !!(buffer->flags & JS_STRING_WIDE) && found.before <= found.slice->offset &&
           sizeof *buffer + (end << is_wide) <= tn_size_of(buffer);
}

/* Empty. Growth is given room to spare, and some of that in front once there has been any there. */
static js_string *new_buffer(js_runtime *rt, uint32_t length, bool is_wide, core found)
{
    uint32_t spare = found.slice ? JS_MIN(length, JS_MAX_STRING_LENGTH - length) / 2 : 0;
    uint32_t front = 0, back = spare;
    if (found.before || (found.slice && found.slice->left->hash)) {
        front = spare / 2;
        back = spare - front;
    }
    js_string *buffer = js_new_blank_string(rt, front + length + back, is_wide);
    buffer->flags |= JS_STRING_BUFFER;
    buffer->hash = buffer->length = front;
    return buffer;
}

static void flatten(js_runtime *rt, js_string *string)
{
    bool is_wide = string->flags & JS_STRING_WIDE;
    core found = find_core(rt, string);
    bool is_in_place = found.slice && has_room(found, is_wide);
    js_string *buffer =
        is_in_place ? found.slice->left : new_buffer(rt, string->length, is_wide, found);
    uint32_t offset = is_in_place ? found.slice->offset - found.before : buffer->hash;
    write_rope(rt, string, buffer->data + ((size_t)offset << is_wide), is_wide);
    buffer->hash = JS_MIN(buffer->hash, offset);
    buffer->length = JS_MAX(buffer->length, offset + string->length);

    js_indirect_string *rope = as_indirect(string);
    rope->flags ^= JS_STRING_ROPE | JS_STRING_SLICE;
    rope->offset = offset;
    js_store_cell(rt, rope, &rope->left, buffer);
    js_store_cell(rt, rope, &rope->right, NULL);
}

js_chars js_indirect_chars(js_runtime *rt, js_string *string)
{
    if (string->flags & JS_STRING_ROPE)
        flatten(rt, string);
    return js_leaf_chars(string);
}

static js_string *new_indirect(js_runtime *rt, uint32_t flags, uint32_t length, js_string *left,
                               js_string *right)
{
    js_indirect_string *string = js_new_cell(rt, JS_CLASS_INDIRECT_STRING);
    string->flags = JS_CELL_PRIMITIVE | JS_CELL_STRING | flags;
    string->length = length;
    js_store_cell(rt, string, &string->left, left);
    js_store_cell(rt, string, &string->right, right);
    return (js_string *)(void *)string;
}

js_string *js_concat(js_runtime *rt, js_string *left, js_string *right)
{
    if (!left->length || !right->length)
        return left->length ? left : right;
    uint32_t length = left->length + right->length;
    uint32_t width = (left->flags | right->flags) & JS_STRING_WIDE;
    if (length >= LEAST_INDIRECT_LENGTH) {
        if (JS_UNLIKELY(length > JS_MAX_STRING_LENGTH))
            js_throw_string_too_long(rt);
        return new_indirect(rt, JS_STRING_ROPE | width, length, left, right);
    }

    /* Both are too short to be indirect. */
    js_string *joined = js_new_blank_string(rt, length, width);
    js_copy_chars(rt, joined->data, width, js_flat_chars(left));
    js_copy_chars(rt, joined->data + (left->length << !!width), width, js_flat_chars(right));
    return joined;
}

/* Of 2 to 24 bytes, by moves that overlap. */
JS_INLINE void copy_few(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size / 2 - 4, from + size / 2 - 4, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else {
        memcpy(to, from, 2);
        memcpy(to + size - 2, from + size - 2, 2);
    }
}

JS_INLINE js_string *new_short_string(js_runtime *rt, js_chars chars)
{
    if (chars.is_wide || chars.length < 2)
        return js_new_string(rt, chars);
    js_string *string = js_new_cell_with_tail(rt, JS_CLASS_FLAT_STRING, chars.length);
    string->flags = JS_CELL_PRIMITIVE | JS_CELL_STRING;
    string->length = chars.length;
    copy_few(string->data, chars.narrow, chars.length);
    return string;
}

JS_INLINE js_string *slice_of(js_runtime *rt, js_string *string, uint32_t start, uint32_t end)
{
    if (end - start == string->length)
        return string;
    if (JS_UNLIKELY(string->flags & JS_STRING_ROPE))
        flatten(rt, string);
    if (end - start < LEAST_INDIRECT_LENGTH)
        return new_short_string(rt, js_chars_slice(js_leaf_chars(string), start, end));

    uint32_t offset = start;
    if (string->flags & JS_STRING_SLICE) {
        offset += as_indirect(string)->offset;
        string = as_indirect(string)->left;
    }
    js_string *slice = new_indirect(rt, JS_STRING_SLICE | (string->flags & JS_STRING_WIDE),
                                    end - start, string, NULL);
    as_indirect(slice)->offset = offset;
    return slice;
}

/* A slice that stops short of its buffer's edge cannot grow there, so a loop that appends and then
 * cuts the end would copy everything each time, if the cut flattened the rope. */
static JS_NOINLINE js_string *cut_end(js_runtime *rt, js_string *string, uint32_t end)
{
    while (string->flags & JS_STRING_ROPE && end < string->length) {
        js_string *left = as_indirect(string)->left, *right = as_indirect(string)->right;
        if (end > left->length)
            return js_concat(rt, left, slice_of(rt, right, 0, end - left->length));
        string = left;
    }
    return slice_of(rt, string, 0, end);
}

js_string *js_substring(js_runtime *rt, js_string *string, uint32_t start, uint32_t end)
{
    JS_ASSERT(start <= end && end <= string->length);
    if (JS_UNLIKELY(string->flags & JS_STRING_ROPE) && !start && end >= LEAST_INDIRECT_LENGTH &&
        string->length - end <= LONGEST_CUT)
        return cut_end(rt, string, end);
    return slice_of(rt, string, start, end);
}
