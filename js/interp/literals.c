/* What literals need the first time that they run, and the rarer ones. */
#include "interp/slow_paths.h"
#include "runtime/link.h"
#include "runtime/stack.h"

static void link_word(js_runtime *rt, js_value *word, const void *cell)
{
    js_store(rt, rt->frame->code, word, js_cell(cell));
}

void js_link_keys(js_runtime *rt, js_value *word)
{
    const js_pool_entry *entry = js_unhide(*word);
    js_shape *shape = js_plain_shape(rt, entry->count);
    for (uint32_t i = 0; i < entry->count; i++)
        shape = js_shape_add(rt, shape, js_key_of_chars(rt, entry->texts[i]), JS_ORDINARY);
    link_word(rt, word, shape);
}

void js_link_function(js_runtime *rt, js_value *word)
{
    const js_pool_entry *entry = js_unhide(*word);
    link_word(rt, word, js_new_routine(rt, rt->frame->code, entry->function));
}

void js_link_template(js_runtime *rt, js_value *word)
{
    const js_pool_entry *entry = js_unhide(*word);
    js_array *cooked = js_new_array(rt, entry->count / 2),
             *raw = js_new_array(rt, entry->count / 2);
    for (uint32_t i = 0; i < entry->count; i++)
        js_array_push(rt, i % 2 ? raw : cooked,
                      entry->texts[i].data || i % 2 ? js_cell(js_new_string(rt, entry->texts[i]))
                                                    : JS_UNDEFINED);
    js_seal(rt, &raw->object, true);
    js_define(rt, &cooked->object, JS_KEY(rt, raw), js_cell(raw), 0);
    js_seal(rt, &cooked->object, true);
    link_word(rt, word, cooked);
}

js_object *js_new_regexp_at(js_runtime *rt, js_value *word)
{
    enum { SOURCE, FLAGS, PATTERN, PART_COUNT };
    js_value *parts = js_as_cell(*word);
    if (js_is_unlinked(*word)) {
        const js_pool_entry *entry = js_unhide(*word);
        parts = js_new_values(rt, PART_COUNT);
        for (int i = SOURCE; i <= FLAGS; i++)
            js_store(rt, parts, &parts[i], js_cell(js_atom_of_chars(rt, entry->texts[i])));
        link_word(rt, word, parts);
    }
    void *pattern = js_as_cell(parts[PATTERN]);
    js_object *regexp = rt->library->new_regexp(rt, js_as_string(parts[SOURCE]),
                                                js_as_string(parts[FLAGS]), &pattern);
    if (js_cell(pattern) != parts[PATTERN])
        js_store(rt, parts, &parts[PATTERN], js_cell(pattern));
    return regexp;
}

void js_copy_listed(js_runtime *rt, js_object *target, js_value source, const uint16_t *excluded)
{
    js_list keys = {0};
    for (uint32_t i = 1; i <= *excluded; i++)
        js_list_add(rt, &keys, js_to_key(rt, rt->frame->registers[excluded[i]]));
    js_copy_properties(rt, target, source, &keys);
}

js_array *js_new_rest(js_runtime *rt, uint32_t first)
{
    uint32_t count = rt->frame->argument_count;
    first = JS_MIN(first, count);
    return js_new_array_of(rt, js_kept_arguments(rt->frame) + first, count - first);
}
