/* Strings and symbols. A string's characters never change. A flat one holds them; a slice points
 * into a flat one; a rope joins two strings, and becomes a slice when it is first read. */
#ifndef JS_RUNTIME_STRING_H
#define JS_RUNTIME_STRING_H

#include "runtime/memory.h"
#include "text/chars.h"

#define JS_MAX_STRING_LENGTH (((uint32_t)1 << 30) - 1)

enum {
    JS_STRING_WIDE = 1 << 4, /* UTF-16, though perhaps all below 256; otherwise Latin-1 */
    JS_STRING_ROPE = 1 << 5,
    JS_STRING_SLICE = 1 << 6,
    JS_STRING_ATOM = 1 << 7, /* flat, and the only atom with its characters */
    JS_STRING_HASHED = 1 << 8,
    JS_STRING_BUFFER = 1 << 9, /* made by flattening; only slices see it, and it may grow */
    JS_SYMBOL_PRIVATE = 1 << 10,
    JS_SYMBOL_REGISTERED = 1 << 11
};

struct js_string {
    uint32_t flags, hash; /* as js_primitive */
    uint32_t length;
    uint8_t data[]; /* of a flat one */
};

typedef struct js_indirect_string {
    uint32_t flags, hash, length;
    uint32_t offset;         /* a slice's, in `left` */
    js_string *left, *right; /* a slice has no `right` */
} js_indirect_string;

struct js_symbol {
    uint32_t flags, hash;
    js_value description; /* a string or undefined */
};

/* ---- Reading ---- */

js_chars js_indirect_chars(js_runtime *rt, js_string *string);

JS_INLINE js_chars js_flat_chars(const js_string *string)
{
    return (js_chars){
        .data = string->data, .length = string->length, .is_wide = string->flags & JS_STRING_WIDE};
}

/* Of a flat string or a slice. */
JS_INLINE js_chars js_leaf_chars(const js_string *leaf)
{
    js_chars chars = js_flat_chars(leaf);
    if (leaf->flags & JS_STRING_SLICE) {
        const js_indirect_string *slice = (const void *)leaf;
        chars.data = slice->left->data + ((size_t)slice->offset << chars.is_wide);
    }
    return chars;
}

/* The characters stay alive and in place while a C local points into them. */
JS_INLINE js_chars js_string_chars(js_runtime *rt, js_string *string)
{
    if (string->flags & (JS_STRING_ROPE | JS_STRING_SLICE))
        return js_indirect_chars(rt, string);
    return js_flat_chars(string);
}

uint32_t js_string_compute_hash(js_runtime *rt, js_string *string);

JS_INLINE uint32_t js_string_hash(js_runtime *rt, js_string *string)
{
    return string->flags & JS_STRING_HASHED ? string->hash : js_string_compute_hash(rt, string);
}

bool js_string_contents_equal(js_runtime *rt, js_string *a, js_string *b);

JS_INLINE bool js_string_equal(js_runtime *rt, js_string *a, js_string *b)
{
    if (a == b)
        return true;
    if (a->flags & b->flags & JS_STRING_ATOM || a->length != b->length)
        return false;
    return js_string_contents_equal(rt, a, b);
}

/* By code unit: negative, zero or positive. */
int js_string_compare(js_runtime *rt, js_string *a, js_string *b);

/* The first place at or after `start` where `needle` is, or -1. Linear in the two lengths. */
int32_t js_chars_find(js_runtime *rt, js_chars haystack, js_chars needle, uint32_t start);

/* UTF-8 and a null byte, in a cell. `size`, which leaves that byte out, may be NULL. */
const char *js_string_to_utf8(js_runtime *rt, js_string *string, size_t *size);

/* ---- Making. Each throws a RangeError past JS_MAX_STRING_LENGTH. ---- */

/* A flat string whose `data` the caller fills. */
js_string *js_new_blank_string(js_runtime *rt, uint64_t length, bool is_wide);

JS_COLD _Noreturn void js_throw_string_too_long(js_runtime *rt);

/* A copy, narrowed if it can be. The first is always a new cell. */
js_string *js_new_flat_string(js_runtime *rt, js_chars chars);
js_string *js_new_string(js_runtime *rt, js_chars chars);
js_string *js_string_of_ascii(js_runtime *rt, const char *text);
js_string *js_string_of_utf8(js_runtime *rt, const char *bytes, size_t size);

js_string *js_new_character(js_runtime *rt, uint16_t unit);

JS_INLINE js_string *js_string_of_unit(js_runtime *rt, uint16_t unit)
{
    if (JS_LIKELY(unit < 256 && rt->roots.characters[unit]))
        return rt->roots.characters[unit];
    return js_new_character(rt, unit);
}

/* Both take constant time, but for flattening a rope. start <= end <= the length. */
js_string *js_concat(js_runtime *rt, js_string *left, js_string *right);
js_string *js_substring(js_runtime *rt, js_string *string, uint32_t start, uint32_t end);

js_symbol *js_new_symbol(js_runtime *rt, js_value description);

/* ---- Interning ---- */

js_string *js_atom_of_chars(js_runtime *rt, js_chars chars);

js_key js_key_of_chars(js_runtime *rt, js_chars chars);
js_key js_key_of_ascii(js_runtime *rt, const char *text);
js_key js_key_of_string(js_runtime *rt, js_string *string);

/* For any whole number from 0 to JS_MAX_SAFE_INTEGER. */
js_key js_key_of_integer(js_runtime *rt, int64_t number);

/* A string or a symbol. */
js_value js_key_to_value(js_runtime *rt, js_key key);

/* ---- Building ---- */

/* For a C local. All zeros is an empty one. */
typedef struct js_builder {
    js_string *buffer;
    uint32_t length, capacity;
    bool is_wide;
} js_builder;

/* Makes room for `count` more units. Afterwards the builder is wide if it was, or if `is_wide`. */
void js_builder_reserve(js_runtime *rt, js_builder *builder, uint64_t count, bool is_wide);

JS_INLINE void js_builder_add_unit(js_runtime *rt, js_builder *builder, uint16_t unit)
{
    if (JS_UNLIKELY(builder->length == builder->capacity || (unit > 0xff && !builder->is_wide)))
        js_builder_reserve(rt, builder, 1, unit > 0xff);
    if (builder->is_wide)
        ((uint16_t *)(void *)builder->buffer->data)[builder->length++] = unit;
    else
        builder->buffer->data[builder->length++] = (uint8_t)unit;
}

void js_builder_add_code_point(js_runtime *rt, js_builder *builder, uint32_t code);
void js_builder_add_chars(js_runtime *rt, js_builder *builder, js_chars chars);
void js_builder_add_ascii(js_runtime *rt, js_builder *builder, const char *text);
void js_builder_add_string(js_runtime *rt, js_builder *builder, js_string *string);

/* The builder may not be used again. */
js_string *js_builder_finish(js_runtime *rt, js_builder *builder);

#endif
