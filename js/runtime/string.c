/* Making flat strings and symbols, and comparing strings. */
#include "runtime/bulk.h"
#include "text/utf8.h"

const js_class_spec js_flat_string_class = {
    .type = {.name = "string", .size = sizeof(js_string), .tail = TN_TAIL_BYTES}};

const js_class_spec js_symbol_class = {.type = {.name = "symbol",
                                                .slot_names = "description",
                                                .size = sizeof(js_symbol),
                                                .values = TN_REF(js_symbol, description)}};

void js_throw_string_too_long(js_runtime *rt)
{
    js_throw_range_error(rt, "Invalid string length: the most is %u", JS_MAX_STRING_LENGTH);
}

js_string *js_new_blank_string(js_runtime *rt, uint64_t length, bool is_wide)
{
    if (JS_UNLIKELY(length > JS_MAX_STRING_LENGTH))
        js_throw_string_too_long(rt);
    js_string *string = js_new_cell_with_tail(rt, JS_CLASS_FLAT_STRING, length << is_wide);
    string->flags = JS_CELL_PRIMITIVE | JS_CELL_STRING | (is_wide ? JS_STRING_WIDE : 0);
    string->length = (uint32_t)length;
    return string;
}

js_string *js_new_flat_string(js_runtime *rt, js_chars chars)
{
    bool is_wide = js_chars_need_width(rt, chars);
    js_string *string = js_new_blank_string(rt, chars.length, is_wide);
    js_copy_chars(rt, string->data, is_wide, chars);
    return string;
}

js_string *js_new_string(js_runtime *rt, js_chars chars)
{
    if (chars.length > 1)
        return js_new_flat_string(rt, chars);
    return chars.length ? js_string_of_unit(rt, js_chars_at(chars, 0)) : rt->roots.empty_string;
}

js_string *js_string_of_ascii(js_runtime *rt, const char *text)
{
    return js_new_string(rt, js_chars_of_ascii(text));
}

js_string *js_string_of_utf8(js_runtime *rt, const char *bytes, size_t size)
{
    js_utf8_measure measure = js_utf8_measure_decoded(bytes, size);
    js_string *string = js_new_blank_string(rt, measure.length, measure.is_wide);
    js_utf8_decode(bytes, size, string->data, measure.is_wide);
    return string;
}

js_string *js_new_character(js_runtime *rt, uint16_t unit)
{
    js_chars chars = {.wide = &unit, .length = 1, .is_wide = true};
    if (unit > 0xff)
        return js_new_flat_string(rt, chars);
    return rt->roots.characters[unit] = js_atom_of_chars(rt, chars);
}

js_symbol *js_new_symbol(js_runtime *rt, js_value description)
{
    js_symbol *symbol = js_new_cell(rt, JS_CLASS_SYMBOL);
    symbol->flags = JS_CELL_PRIMITIVE | JS_CELL_SYMBOL | JS_CELL_KEY;
    symbol->hash = ++rt->hash_serial * 0x9e3779b1;
    js_store(rt, symbol, &symbol->description, description);
    return symbol;
}

const char *js_string_to_utf8(js_runtime *rt, js_string *string, size_t *size)
{
    js_chars chars = js_string_chars(rt, string);
    size_t encoded_size = js_utf8_measure_encoded(chars);
    char *bytes = js_new_bytes(rt, encoded_size + 1);
    js_utf8_encode(chars, bytes);
    if (size)
        *size = encoded_size;
    return bytes;
}

uint32_t js_string_compute_hash(js_runtime *rt, js_string *string)
{
    string->hash = js_hash_chars(rt, js_string_chars(rt, string));
    string->flags |= JS_STRING_HASHED;
    return string->hash;
}

bool js_string_contents_equal(js_runtime *rt, js_string *a, js_string *b)
{
    if (a->flags & b->flags & JS_STRING_HASHED && a->hash != b->hash)
        return false;
    js_chars a_chars = js_string_chars(rt, a);
    return js_same_chars(rt, a_chars, js_string_chars(rt, b));
}

int js_string_compare(js_runtime *rt, js_string *a, js_string *b)
{
    js_chars a_chars = js_string_chars(rt, a);
    return js_compare_chars(rt, a_chars, js_string_chars(rt, b));
}
