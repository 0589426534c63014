/* Ropes and slices.
 *
 * Flattening copies a rope into a buffer, and makes it a slice of that. If the rope starts with a
 * slice that ends where its buffer's characters do, the rest is appended in place, and a buffer
 * that is too small for that is doubled. So a loop that appends and reads costs time linear in the
 * text.
 */
#include "runtime/errors.h"

/* Shorter results are copied: that takes no more room than a js_indirect_string. */
enum { LEAST_INDIRECT_LENGTH = 21 };

const js_class_spec js_indirect_string_class = {
    .type = {.name = "indirect string",
             .size = sizeof(js_indirect_string),
             .refs = TN_REF(js_indirect_string, left) | TN_REF(js_indirect_string, right)}};

static js_indirect_string *as_indirect(js_string *string)
{
    return (js_indirect_string *)(void *)string;
}

/* Of a flat string or a slice. */
JS_INLINE js_chars leaf_chars(js_string *leaf)
{
    if (!(leaf->flags & JS_STRING_SLICE))
        return js_flat_chars(leaf);
    js_indirect_string *slice = as_indirect(leaf);
    return js_chars_slice(js_flat_chars(slice->left), slice->offset, slice->offset + slice->length);
}

/* Writes the characters of `string` from `skipped` on, where that is 0 or the length of its first
 * leaf. It recurses into the shorter side, so no deeper than the logarithm of the length. */
static void write_rope(js_string *string, uint8_t *to, bool is_wide, uint32_t skipped)
{
    while (string->flags & JS_STRING_ROPE) {
        js_string *left = as_indirect(string)->left, *right = as_indirect(string)->right;
        uint8_t *right_to = to + ((size_t)left->length << is_wide);
        if (left->length > right->length) {
            write_rope(right, right_to, is_wide, 0);
            string = left;
        } else {
            write_rope(left, to, is_wide, skipped);
            string = right;
            to = right_to;
            skipped = 0;
        }
    }
    if (!skipped)
        js_copy_chars(to, is_wide, leaf_chars(string));
}

/* The first leaf of `rope` if that is a slice that ends its buffer, or else NULL. */
static js_indirect_string *growing_start(js_string *rope)
{
    while (rope->flags & JS_STRING_ROPE)
        rope = as_indirect(rope)->left;
    if (!(rope->flags & JS_STRING_SLICE))
        return NULL;
    js_indirect_string *slice = as_indirect(rope);
    bool is_last = slice->offset + slice->length == slice->left->length;
    return is_last && slice->left->flags & JS_STRING_BUFFER ? slice : NULL;
}

static bool has_room(const js_string *buffer, uint32_t end, bool is_wide)
{
    return is_wide == !!(buffer->flags & JS_STRING_WIDE) &&
           sizeof *buffer + ((size_t)end << is_wide) <= tn_size_of(buffer);
}

static void flatten(js_runtime *rt, js_string *string)
{
    bool is_wide = string->flags & JS_STRING_WIDE;
    uint32_t length = string->length, offset = 0, skipped = 0;
    js_indirect_string *start = growing_start(string);
    js_string *buffer;
    if (start && has_room(start->left, start->offset + length, is_wide)) {
        buffer = start->left;
        offset = start->offset;
        skipped = start->length;
    } else {
        uint32_t spare = start && start->length > length / 2 ? length / 2 : 0;
        buffer = js_new_blank_string(rt, JS_MIN(length + spare, JS_MAX_STRING_LENGTH), is_wide);
        buffer->flags |= JS_STRING_BUFFER;
    }
    write_rope(string, buffer->data + ((size_t)offset << is_wide), is_wide, skipped);
    buffer->length = offset + length;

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
    return leaf_chars(string);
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
    js_copy_chars(joined->data, width, js_flat_chars(left));
    js_copy_chars(joined->data + (left->length << !!width), width, js_flat_chars(right));
    return joined;
}

js_string *js_substring(js_runtime *rt, js_string *string, uint32_t start, uint32_t end)
{
    JS_ASSERT(start <= end && end <= string->length);
    if (end - start == string->length)
        return string;
    js_chars chars = js_string_chars(rt, string);
    if (end - start < LEAST_INDIRECT_LENGTH)
        return js_new_string(rt, js_chars_slice(chars, start, end));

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
