/* A hash table of properties, in the order of their creation. */
#ifndef JS_RUNTIME_DICTIONARY_H
#define JS_RUNTIME_DICTIONARY_H

#include "runtime/object.h"

enum { JS_ENTRY_ATTRIBUTE_BITS = 6 };

/* Entries are numbered from 1 in `bucket` and `link`, where 0 ends a chain. */
typedef struct js_entry {
    js_key key; /* the hole if it was deleted */
    js_value value;
    uint32_t link;   /* its js_attributes, and above them the next entry of its chain */
    uint32_t bucket; /* the first entry of the chain with this number; no part of this entry */
} js_entry;

/* count <= used <= mask + 1, which is the number of entries and a power of two. */
typedef struct js_dictionary {
    uint32_t mask, used, count;
    uint32_t seed : 31;      /* of the hashes of indices */
    bool had_enumerable : 1; /* for-in may have something to list */
    js_entry entries[];
} js_dictionary;

JS_INLINE unsigned js_entry_attributes(const js_entry *entry)
{
    return entry->link & ((1 << JS_ENTRY_ATTRIBUTE_BITS) - 1);
}

JS_INLINE uint32_t js_key_hash(uint32_t seed, js_key key)
{
    return js_key_is_index(key) ? js_hash_word(seed, js_key_index(key)) : js_name_hash(key);
}

JS_INLINE uint32_t *js_dictionary_bucket(js_dictionary *dictionary, js_key key)
{
    return &dictionary->entries[js_key_hash(dictionary->seed, key) & dictionary->mask].bucket;
}

JS_INLINE js_entry *js_dictionary_find(js_dictionary *dictionary, js_key key)
{
    uint32_t number = *js_dictionary_bucket(dictionary, key);
    while (number) {
        js_entry *entry = &dictionary->entries[number - 1];
        if (entry->key == key)
            return entry;
        number = entry->link >> JS_ENTRY_ATTRIBUTE_BITS;
    }
    return NULL;
}

JS_INLINE bool js_dictionary_is_full(const js_dictionary *dictionary)
{
    return dictionary->used > dictionary->mask;
}

js_dictionary *js_new_dictionary(js_runtime *rt, uint32_t capacity);

/* A copy without the deleted entries, and with room for half as many again. */
js_dictionary *js_dictionary_rebuild(js_runtime *rt, const js_dictionary *dictionary,
                                     uint32_t more_count);

/* These three do not allocate. The dictionary is not full, and lacks `key`. */
void js_dictionary_add(js_runtime *rt, js_dictionary *dictionary, js_key key, js_value value,
                       unsigned attributes);
void js_dictionary_set_attributes(js_dictionary *dictionary, js_entry *entry, unsigned attributes);
void js_dictionary_remove(js_runtime *rt, js_dictionary *dictionary, js_entry *entry);

#endif
