#include "runtime/dictionary.h"

#include "runtime/bulk.h"

enum { MOST_ENTRIES = 1 << (31 - JS_ENTRY_ATTRIBUTE_BITS) };

const js_class_spec js_dictionary_class = {
    .type = {.name = "dictionary",
             .size = sizeof(js_dictionary),
             .tail = TN_TAIL_STRUCTS,
             .element = {.size = sizeof(js_entry),
                         .values = TN_REF(js_entry, key) | TN_REF(js_entry, value)}}};

js_dictionary *js_new_dictionary(js_runtime *rt, uint32_t capacity)
{
    if (capacity > MOST_ENTRIES)
        js_throw_range_error(rt, "Too many properties in one object");
    uint32_t size = 2;
    while (size < capacity)
        size *= 2;
    js_dictionary *dictionary = js_new_cell_with_tail(rt, JS_CLASS_DICTIONARY, size);
    dictionary->mask = size - 1;
    dictionary->seed = js_hash_seed(rt) & INT32_MAX;
    return dictionary;
}

js_dictionary *js_dictionary_rebuild(js_runtime *rt, const js_dictionary *dictionary,
                                     uint32_t more_count)
{
    js_dictionary *copy =
        js_new_dictionary(rt, dictionary->count + JS_MAX(dictionary->count / 2, more_count));
    for (uint32_t i = 0; i < dictionary->used; js_poll_at(rt, i++)) {
        const js_entry *entry = &dictionary->entries[i];
        if (entry->key)
            js_dictionary_add(rt, copy, entry->key, entry->value, js_entry_attributes(entry));
    }
    return copy;
}

static void set_next(js_entry *entry, uint32_t number)
{
    entry->link = number << JS_ENTRY_ATTRIBUTE_BITS | js_entry_attributes(entry);
}

void js_dictionary_set_attributes(js_dictionary *dictionary, js_entry *entry, unsigned attributes)
{
    entry->link ^= js_entry_attributes(entry) ^ attributes;
    dictionary->had_enumerable |= attributes & JS_ENUMERABLE && !js_is_symbol(entry->key);
}

void js_dictionary_add(js_runtime *rt, js_dictionary *dictionary, js_key key, js_value value,
                       unsigned attributes)
{
    JS_ASSERT(!js_dictionary_is_full(dictionary) && !js_dictionary_find(dictionary, key));
    js_entry *entry = &dictionary->entries[dictionary->used++];
    uint32_t *bucket = js_dictionary_bucket(dictionary, key);
    js_store(rt, dictionary, &entry->key, key);
    js_store(rt, dictionary, &entry->value, value);
    set_next(entry, *bucket);
    js_dictionary_set_attributes(dictionary, entry, attributes);
    *bucket = dictionary->used;
    dictionary->count++;
}

void js_dictionary_remove(js_runtime *rt, js_dictionary *dictionary, js_entry *entry)
{
    uint32_t number = (uint32_t)(entry - dictionary->entries) + 1;
    uint32_t next = entry->link >> JS_ENTRY_ATTRIBUTE_BITS;
    uint32_t *bucket = js_dictionary_bucket(dictionary, entry->key);
    if (*bucket == number) {
        *bucket = next;
    } else {
        js_entry *before = &dictionary->entries[*bucket - 1];
        while (before->link >> JS_ENTRY_ATTRIBUTE_BITS != number)
            before = &dictionary->entries[(before->link >> JS_ENTRY_ATTRIBUTE_BITS) - 1];
        set_next(before, next);
    }
    js_store(rt, dictionary, &entry->key, JS_HOLE);
    js_store(rt, dictionary, &entry->value, JS_HOLE);
    dictionary->count--;
}
