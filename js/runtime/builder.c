/* Building a string piece by piece. */
#include "runtime/bulk.h"
#include "runtime/string.h"

enum { FIRST_CAPACITY = 52 };

static js_chars built_chars(const js_builder *builder)
{
    return (js_chars){
        .data = builder->buffer->data, .length = builder->length, .is_wide = builder->is_wide};
}

void js_builder_reserve(js_runtime *rt, js_builder *builder, uint64_t count, bool is_wide)
{
    if (count > JS_MAX_STRING_LENGTH - builder->length)
        js_throw_string_too_long(rt);
    uint32_t needed = builder->length + (uint32_t)count, capacity = builder->capacity;
    is_wide |= builder->is_wide;
    if (builder->buffer && needed <= capacity && is_wide == builder->is_wide)
        return;

    if (needed > capacity)
        capacity = JS_MAX(needed, JS_MIN(capacity * 2, JS_MAX_STRING_LENGTH));
    capacity = JS_MAX(capacity, FIRST_CAPACITY);
    js_string *buffer = js_new_blank_string(rt, capacity, is_wide);
    if (builder->buffer)
        js_copy_chars(rt, buffer->data, is_wide, built_chars(builder));
    builder->buffer = buffer;
    builder->capacity = capacity;
    builder->is_wide = is_wide;
}

void js_builder_add_code_point(js_runtime *rt, js_builder *builder, uint32_t code)
{
    uint16_t units[2];
    for (size_t i = 0, count = js_utf16_encode_one(code, units); i < count; i++)
        js_builder_add_unit(rt, builder, units[i]);
}

void js_builder_add_chars(js_runtime *rt, js_builder *builder, js_chars chars)
{
    if (!chars.length)
        return;
    bool widens = chars.is_wide && !builder->is_wide && js_chars_need_width(rt, chars);
    if (widens || chars.length > builder->capacity - builder->length)
        js_builder_reserve(rt, builder, chars.length, widens);
    js_copy_chars(rt, builder->buffer->data + ((size_t)builder->length << builder->is_wide),
                  builder->is_wide, chars);
    builder->length += chars.length;
}

void js_builder_add_ascii(js_runtime *rt, js_builder *builder, const char *text)
{
    js_builder_add_chars(rt, builder, js_chars_of_ascii(text));
}

void js_builder_add_string(js_runtime *rt, js_builder *builder, js_string *string)
{
    js_builder_add_chars(rt, builder, js_string_chars(rt, string));
}

js_string *js_builder_finish(js_runtime *rt, js_builder *builder)
{
    if (!builder->length)
        return rt->roots.empty_string;
    if (builder->length < builder->capacity - builder->capacity / 4)
        return js_new_string(rt, built_chars(builder));
    builder->buffer->length = builder->length;
    return builder->buffer;
}
