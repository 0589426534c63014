/* The write barrier's record of where old objects refer to young ones.
 *
 * A small object is remembered whole and once; it is then no longer watched, so further stores into
 * it are as cheap as into a young one. A big object's slots are remembered one by one. When there
 * are too many of those, a large object falls back on its cards, and another is remembered whole.
 * When a list cannot grow, the set overflows, and the next young collection reads every old object.
 */
#ifndef TN_GC_REMEMBER_H
#define TN_GC_REMEMBER_H

#include "gc/object.h"
#include "gc/worklist.h"

typedef struct gc_remembered {
    gc_worklist objects;
    gc_worklist slots; /* from gc_slot_entry; may repeat */
    bool has_overflowed;
} gc_remembered;

static inline uintptr_t gc_slot_entry(gc_slot slot)
{
    return (uintptr_t)slot.at | slot.is_value;
}

static inline gc_slot gc_slot_of_entry(uintptr_t entry)
{
    return (gc_slot){(tn_impl_word *)(entry & ~(uintptr_t)1), entry & 1};
}

/* Records that `slot`, in the old object `holder`, refers to a young one. */
void gc_remember(tn_gc *gc, gc_remembered *set, gc_object *holder, gc_slot slot);

/* Makes an old object watched and not remembered. Its cards are left as they are. */
static inline void gc_forget(gc_object *object)
{
    gc_set_header(object, (gc_header(object) & ~(uint64_t)GC_REMEMBERED) | GC_WATCHED);
}

/* Moves what `from` records to `into`, and frees its memory. */
void gc_remembered_merge(tn_gc *gc, gc_remembered *into, gc_remembered *from);

void gc_remembered_reset(tn_gc *gc, gc_remembered *set);
void gc_remembered_destroy(tn_gc *gc, gc_remembered *set);

#endif
