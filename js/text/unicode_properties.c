/* The sets behind \p{...}.
 *
 * A list of names gives each value's spellings, parted by spaces and closed by a comma. The offset
 * at the same position leads into property_runs, where a set is the lengths of its runs, by turns
 * outside and inside, up to a full stop. A length is written in base 26, with letters for digits:
 * its last in lower case and the others in upper.
 *
 * The offset for a property of strings leads into sequence_products, where its members are products
 * of ranges, up to a full stop. A product is its length, and then for each place the position of a
 * range in sequence_ranges. */
#include "text/unicode.h"

#include "text/tables/properties.inc"
#include "text/tables/sequences.inc"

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

static uint32_t read_number(const char **at)
{
    uint32_t number = 0;
    while (**at < 'a')
        number = number * 26 + (uint32_t)(*(*at)++ - 'A');
    return number * 26 + (uint32_t)(*(*at)++ - 'a');
}

bool js_unicode_visit_property(js_chars name, js_chars value, js_range_visitor *visit,
                               void *context)
{
    const char *at = find_property(name, value);
    if (!at)
        return false;
    for (uint32_t end = 0; visit && *at != '.';) {
        uint32_t first = end + read_number(&at);
        end = first + read_number(&at);
        visit(context, first, end - 1);
    }
    return true;
}

static void visit_product(const char **at, js_sequence_visitor *visit, void *context)
{
    uint32_t length = read_number(at), ranges[MAX_SEQUENCE_LENGTH], codes[MAX_SEQUENCE_LENGTH];
    for (uint32_t i = 0; i < length; i++) {
        ranges[i] = sequence_ranges[read_number(at)];
        codes[i] = ranges[i] >> RANGE_SPAN_BITS;
    }
    for (uint32_t place = 0; place < length;) { /* counts through the product like an odometer */
        visit(context, codes, length);
        for (place = 0; place < length; place++) {
            uint32_t first = ranges[place] >> RANGE_SPAN_BITS;
            if (codes[place]++ - first < ranges[place] % (1u << RANGE_SPAN_BITS))
                break;
            codes[place] = first;
        }
    }
}

bool js_unicode_visit_sequences(js_chars name, js_sequence_visitor *visit, void *context)
{
    bool is_all = find_name("RGI_Emoji,", name) == 0;
    int position = is_all ? 0 : find_name(sequence_names, name);
    if (position < 0)
        return false;
    const char *at = sequence_products + sequence_offsets[position];
    while (visit && *at && (is_all || *at != '.')) {
        if (*at == '.')
            at++;
        else
            visit_product(&at, visit, context);
    }
    return true;
}
