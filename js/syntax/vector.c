/* The parser's growing arrays. */
#include "syntax/parser.h"

enum { FIRST_VECTOR_CAPACITY = 32 };

void js_vector_reserve(js_parser *p, js_vector *vector, size_t item_size, size_t count)
{
    size_t capacity = JS_MAX(count + count / 2, FIRST_VECTOR_CAPACITY);
    void *items = capacity > UINT32_MAX
                      ? NULL
                      : tn_zone_realloc(p->name_zone, vector->items, vector->capacity * item_size,
                                        capacity * item_size);
    if (!items)
        js_fail_memory(p);
    vector->items = items;
    vector->capacity = (uint32_t)capacity;
}
