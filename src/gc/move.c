#include "gc/move.h"

#include <string.h>

uint64_t gc_move(char *base, const gc_object *object, uint64_t header)
{
    gc_object *copy = gc_object_at(base);
    memmove(copy, object, gc_footprint(header) - GC_WORD);
    if (gc_is_hashed_by_address(header))
        gc_words_of(copy)[gc_word_count(header) - 1] = gc_hash_by_address(object);
    return gc_moved_header(header);
}

/* Threads that race here write the same. Release and acquire: the flag vouches for the word. */
uint64_t tn_hash_of(void *object)
{
    tn_impl_word *words = gc_words_of(object);
    uint64_t header = __atomic_load_n(words - 1, __ATOMIC_ACQUIRE);
    tn_impl_word *spare = header & GC_SPARE_WORD ? &words[gc_word_count(header) - 2] : NULL;
    if (!(header & GC_HASHED)) {
        if (spare)
            TN_POKE(*spare, gc_hash_by_address(object));
        __atomic_fetch_or(words - 1, GC_HASHED, __ATOMIC_RELEASE);
    }
    return spare ? TN_PEEK(*spare) : gc_hash_by_address(object);
}
