/* The sets behind \p{...}.
 *
 * A list of names gives each value's spellings, parted by spaces and closed by a comma. The offset
 * at the same position leads into property_runs, where a set is the lengths of its runs, by turns
 * outside and inside, up to a full stop. A length is written in base 26, with letters for digits:
 * its last in lower case and the others in upper. */
#include "text/unicode.h"

#include "text/tables/properties.inc"

/* The position of `name` in a list of names, or -1. */
static int find_name(const char *names, js_chars name)
{
    for (int position = 0; *names;) {
        size_t length = strcspn(names, " ,");
        if (js_chars_equal(name, (js_chars){.data = names, .length = (uint32_t)length}))
            return position;
        position += names[length] == ',';
        names += length + 1;
    }
    return -1;
}

static const char *find_set(const char *names, const uint16_t *offsets, js_chars name)
{
    int position = find_name(names, name);
    return position < 0 ? NULL : property_runs + offsets[position];
}

static const char *find_property(js_chars name, js_chars value)
{
    if (!value.length) {
        const char *set = find_set(category_names, category_offsets, name);
        return set ? set : find_set(binary_names, binary_offsets, name);
    }
    if (find_name("General_Category gc,", name) == 0)
        return find_set(category_names, category_offsets, value);
    if (find_name("Script sc,", name) == 0)
        return find_set(script_names, script_offsets, value);
    if (find_name("Script_Extensions scx,", name) == 0)
        return find_set(script_names, script_extension_offsets, value);
    return NULL;
}

static uint32_t read_length(const char **at)
{
    uint32_t length = 0;
    while (**at < 'a')
        length = length * 26 + (uint32_t)(*(*at)++ - 'A');
    return length * 26 + (uint32_t)(*(*at)++ - 'a');
}

bool js_unicode_visit_property(js_chars name, js_chars value, js_range_visitor *visit,
                               void *context)
{
    const char *at = find_property(name, value);
    if (!at)
        return false;
    for (uint32_t end = 0; visit && *at != '.';) {
        uint32_t first = end + read_length(&at);
        end = first + read_length(&at);
        visit(context, first, end - 1);
    }
    return true;
}
