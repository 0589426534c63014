/* A stack of words that grows while memory allows. Its users can do without any entry that it
 * refuses, so running out of memory slows a collection and never stops one. */
#ifndef TN_GC_WORKLIST_H
#define TN_GC_WORKLIST_H

#include "pool/metadata.h"

typedef struct gc_worklist {
    uintptr_t *entries;
    size_t count, capacity;
    bool is_stuck; /* growing is under way, or has failed and waits for the list to be emptied */
} gc_worklist;

bool gc_worklist_grow(gc_worklist *list, const tn_account *account);

TN_INLINE bool gc_worklist_push(gc_worklist *list, const tn_account *account, uintptr_t entry)
{
    if (TN_UNLIKELY(list->count == list->capacity) && !gc_worklist_grow(list, account))
        return false;
    list->entries[list->count++] = entry;
    return true;
}

/* Empties a list whose thread was cut off at any instruction. One that was growing is lost. */
static inline void gc_worklist_salvage(gc_worklist *list)
{
    if (list->is_stuck)
        *list = (gc_worklist){0};
    list->count = 0;
}

/* Empties the list, and frees its memory if that is more than is worth keeping. */
void gc_worklist_reset(gc_worklist *list, const tn_account *account);

void gc_worklist_destroy(gc_worklist *list, const tn_account *account);

#endif
