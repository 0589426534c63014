#include "gc/worklist.h"

#include "base/bits.h"

#define KEEP_BYTES (16 * TN_KIB)

bool gc_worklist_grow(gc_worklist *list, const tn_account *account)
{
    if (list->is_stuck)
        return false;
    list->is_stuck = true;
    list->is_stuck = !tn_metadata_grow(account, &list->entries, &list->capacity, sizeof(uintptr_t));
    return !list->is_stuck;
}

void gc_worklist_reset(gc_worklist *list, const tn_account *account)
{
    list->count = 0;
    list->is_stuck = false;
    if (list->capacity * sizeof(uintptr_t) > KEEP_BYTES)
        gc_worklist_destroy(list, account);
}

void gc_worklist_destroy(gc_worklist *list, const tn_account *account)
{
    tn_metadata_free(account, list->entries, list->capacity * sizeof(uintptr_t));
    *list = (gc_worklist){0};
}
