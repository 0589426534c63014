/* A copier's inner steps (copier.h), inlined into each of its loops. */
#ifndef TN_GC_EVACUATE_H
#define TN_GC_EVACUATE_H

#include "gc/copier.h"

#include <string.h>

/* The header of an object that a copier in a team is busy with. */
#define GC_CLAIMED ((uint64_t)GC_FORWARDED)

#define GC_REACHED (GC_FORWARDED | GC_OLD | GC_KEPT)
#define GC_UNUSUAL (GC_LARGE | GC_HASHED | GC_ALIGNED | GC_AWAITED)

/* Each takes an object that has not been reached, and returns its forwarding word or its new
 * header. */
uint64_t gc_keep(gc_copier *c, gc_object *object, uint64_t header);
uint64_t gc_evacuate_unusual(gc_copier *c, gc_object *object, uint64_t header);

bool gc_refill_young(gc_copier *c, size_t size);
bool gc_refill_old(gc_copier *c, size_t size);

/* Returns the header of an object once its claimant has finished. */
uint64_t gc_await_claimant(const gc_object *object);

TN_INLINE gc_object *gc_forwarded_to(uint64_t forwarding)
{
    return (gc_object *)(forwarding & GC_ADDRESS_MASK);
}

TN_INLINE bool gc_fits(const gc_context *context, size_t size)
{
    return size <= (size_t)(context->impl_limit - context->impl_cursor);
}

/* Returns a context with room for the object, and the flags that its copy gains; or NULL. */
TN_INLINE gc_context *gc_destination(gc_copier *c, uint64_t header, size_t size, uint64_t *flags)
{
    if (!(header & c->promote_mask) &&
        (TN_LIKELY(gc_fits(&c->young, size)) || gc_refill_young(c, size))) {
        *flags = GC_AGED;
        return &c->young;
    }
    *flags = GC_OLD | GC_WATCHED;
    return TN_LIKELY(gc_fits(&c->old, size)) || gc_refill_old(c, size) ? &c->old : NULL;
}

/* Only the bitmap words at a context's two ends can be another copier's too. */
TN_INLINE void gc_note_copy(const gc_copier *c, const char *base, bool in_team)
{
    const uintptr_t reach = 64 * GC_WORD;
    if (in_team && (((uintptr_t)base ^ (uintptr_t)c->old_start) < reach ||
                    ((uintptr_t)base ^ (uintptr_t)c->old.impl_limit) < reach))
        gc_note_start_shared(base);
    else
        gc_note_start(base);
}

/* Most objects are a few words long: two overlapping moves do, with no loop to mispredict. Those
 * read the header too, which ThreadSanitizer would take for a race with another copier's claim. */
TN_INLINE void gc_copy_object(char *to, const char *from, size_t size)
{
    if (TN_UNDER_TSAN || TN_UNLIKELY(size > 64)) {
        memcpy(to + GC_WORD, from + GC_WORD, size - GC_WORD);
    } else if (TN_LIKELY(size <= 32)) {
        __builtin_memcpy(to, from, 16);
        __builtin_memcpy(to + size - 16, from + size - 16, 16);
    } else {
        __builtin_memcpy(to, from, 32);
        __builtin_memcpy(to + size - 32, from + size - 32, 32);
    }
}

/* Release: pairs with the acquires in gc_claim, so that whoever sees the copy sees its label. */
TN_INLINE uint64_t gc_forward(gc_copier *c, gc_object *object, char *base, uint64_t new_header)
{
    gc_set_header(gc_object_at(base), new_header);
    uint64_t forwarding = (uintptr_t)gc_object_at(base) | GC_FORWARDED | (new_header & GC_OLD);
    __atomic_store_n(gc_words_of(object) - 1, forwarding, __ATOMIC_RELEASE);
    if (new_header & GC_TRACED) {
        gc_words_of(object)[0] = (uintptr_t)c->abandoned;
        c->abandoned = object;
    }
    return forwarding;
}

TN_INLINE uint64_t gc_evacuate(gc_copier *c, gc_object *object, uint64_t header, bool in_team)
{
    size_t size = gc_footprint(header);
    uint64_t flags;
    gc_context *context = gc_destination(c, header, size, &flags);
    if (TN_UNLIKELY(!context))
        return gc_keep(c, object, header);
    char *base = context->impl_cursor;
    context->impl_cursor = base + size;
    if (flags & GC_OLD)
        gc_note_copy(c, base, in_team);
    __builtin_prefetch(base + 512, 1);
    c->survived_bytes[(header & GC_AGED) != 0] += size;
    gc_copy_object(base, gc_base_of(object), size);
    return gc_forward(c, object, base, header | flags);
}

/* Returns a header that shows the object reached, or else the one that this copier has replaced. */
TN_INLINE uint64_t gc_claim(gc_object *object)
{
    uint64_t header = __atomic_load_n(gc_words_of(object) - 1, __ATOMIC_ACQUIRE);
    if (!(header & GC_REACHED))
        __atomic_compare_exchange_n(gc_words_of(object) - 1, &header, GC_CLAIMED, false,
                                    __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE);
    return TN_UNLIKELY(header == GC_CLAIMED) ? gc_await_claimant(object) : header;
}

/* Brings the slot up to date, and returns whether what it refers to is still young. */
TN_INLINE bool gc_update(gc_copier *c, gc_slot slot, bool in_team)
{
    gc_object *object = gc_slot_target(c->tags, slot);
    gc_label label = gc_label_of(object);
    if (label != GC_LABEL_YOUNG)
        return label == GC_LABEL_SURVIVOR;
    if (!object)
        __builtin_unreachable(); /* NULL has no label */
    uint64_t header = in_team ? gc_claim(object) : gc_header(object);
    if (TN_LIKELY(!(header & (GC_REACHED | GC_UNUSUAL))))
        header = gc_evacuate(c, object, header, in_team);
    else if (!(header & GC_REACHED))
        header = gc_evacuate_unusual(c, object, header);
    if (TN_LIKELY(header & GC_FORWARDED))
        gc_slot_redirect(slot, gc_forwarded_to(header));
    return !(header & GC_OLD);
}

#endif
