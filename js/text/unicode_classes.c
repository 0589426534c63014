/* The classes that single characters are tested against. A table lists the code points at which
 * membership changes, in rising order. */
#include "text/unicode.h"

#include "text/tables/classes.inc"

static bool contains(const uint32_t *edges, size_t count, uint32_t code)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (edges[middle] <= code)
            low = middle + 1;
        else
            high = middle;
    }
    return low % 2;
}

bool js_unicode_is_id_start(uint32_t code)
{
    return contains(id_start_edges, JS_COUNT_OF(id_start_edges), code);
}

bool js_unicode_is_id_continue(uint32_t code)
{
    return contains(id_continue_edges, JS_COUNT_OF(id_continue_edges), code);
}

bool js_unicode_is_cased(uint32_t code)
{
    return contains(cased_edges, JS_COUNT_OF(cased_edges), code);
}

bool js_unicode_is_case_ignorable(uint32_t code)
{
    return contains(case_ignorable_edges, JS_COUNT_OF(case_ignorable_edges), code);
}
