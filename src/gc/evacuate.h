/* A copier's inner steps (copier.h), inlined into each of its loops. */
#ifndef TN_GC_EVACUATE_H
#define TN_GC_EVACUATE_H

#include "gc/copier.h"
#include "gc/move.h"
#include "gc/weak.h"

#include <string.h>

/* The header of an object that a copier in a team is busy with. */
#define GC_CLAIMED ((uint64_t)GC_FORWARDED)

#define GC_REACHED (GC_FORWARDED | GC_OLD | GC_KEPT)
#define GC_UNUSUAL (GC_LARGE | GC_HASHED | GC_ALIGNED | GC_AWAITED)

/* Each takes an object that has not been reached, and returns its forwarding word or its new
 * header. */
uint64_t gc_keep(gc_copier *c, gc_object *object, uint64_t header);
uint64_t gc_evacuate_unusual(gc_copier *c, gc_object *object, uint64_t header);

/* Scans copies from the chain, until it meets one that it leaves at the head. */
void gc_promote_quickly(gc_copier *c);

bool gc_refill_young(gc_copier *c, size_t size);
gc_promotion *gc_refill_old(gc_copier *c, gc_promotion *full, size_t size);

/* Returns the header of an object once its claimant has finished. */
uint64_t gc_await_claimant(const gc_object *object);

TN_INLINE gc_object *gc_forwarded_to(uint64_t forwarding)
{
    return (gc_object *)(forwarding & GC_ADDRESS_MASK);
}

TN_INLINE bool gc_fits(const gc_context *context, size_t size)
{
    return size <= (size_t)(context->limit - context->cursor);
}

/* Only the bitmap words at a context's two ends can be another copier's too. */
TN_INLINE void gc_note_copy(const gc_promotion *to, const char *base, bool in_team)
{
    const uintptr_t reach = 64 * GC_WORD;
    if (in_team && (((uintptr_t)base ^ (uintptr_t)to->start) < reach ||
                    ((uintptr_t)base ^ (uintptr_t)to->room.limit) < reach))
        gc_note_start_shared(base);
    else
        gc_note_start(base);
}

/* Returns a context with `size` bytes of room, and the flags that the copy gains; or NULL. The copy
 * goes at the first place there that `alignment_of`, a header or 0, allows. */
TN_INLINE gc_context *gc_destination(gc_copier *c, uint64_t header, uint64_t alignment_of,
                                     size_t size, uint64_t *flags, bool in_team)
{
    if (!(header & c->promote_mask) &&
        (TN_LIKELY(gc_fits(&c->young, size)) || gc_refill_young(c, size))) {
        *flags = GC_AGED;
        return &c->young;
    }
    *flags = GC_OLD | GC_WATCHED;
    gc_promotion *to = &c->old[0];
    if (TN_UNLIKELY(c->busy_types >> gc_type_id(header) % 64 & 1))
        to = &c->old[1];
    if (TN_UNLIKELY(!gc_fits(&to->room, size)) && !(to = gc_refill_old(c, to, size)))
        return NULL;
    gc_note_copy(to, gc_aligned_base(to->room.cursor, alignment_of), in_team);
    return &to->room;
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

/* Puts an original at the head of a chain, and returns it. */
TN_INLINE gc_object *gc_chain(gc_object *original, const gc_object *rest)
{
    gc_words_of(original)[0] = (uintptr_t)rest;
    return original;
}

/* Release: pairs with the acquires in gc_claim, so that whoever sees the copy sees its label. */
TN_INLINE uint64_t gc_forward(gc_object *object, char *base, uint64_t new_header)
{
    gc_set_header(gc_object_at(base), new_header);
    uint64_t forwarding = (uintptr_t)gc_object_at(base) | GC_FORWARDED | (new_header & GC_OLD);
    __atomic_store_n(gc_words_of(object) - 1, forwarding, __ATOMIC_RELEASE);
    return forwarding;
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
    if (!object)
        return false;
    gc_label label = gc_label_of(object);
    if (label != GC_LABEL_YOUNG) {
        if (!in_team && TN_UNLIKELY(label >= c->noted_label))
            gc_dispatch_target(c->dispatch, c->holder, slot, object);
        return label == GC_LABEL_SURVIVOR;
    }
    uint64_t header = in_team ? gc_claim(object) : gc_header(object), flags;
    size_t size = gc_footprint(header);
    gc_context *context;
    if (TN_LIKELY(!(header & (GC_REACHED | GC_UNUSUAL))) &&
        TN_LIKELY(context = gc_destination(c, header, 0, size, &flags, in_team))) {
        char *base = context->cursor;
        context->cursor = base + size;
        __builtin_prefetch(base + 512, 1);
        c->survived_bytes[(header & GC_AGED) != 0] += size;
        gc_copy_object(base, gc_base_of(object), size);
        gc_forward(object, base, header | flags);
        if (header & GC_TRACED)
            c->abandoned = gc_chain(object, c->abandoned);
        gc_slot_redirect(slot, gc_object_at(base));
        return !(flags & GC_OLD);
    }
    if (!(header & GC_REACHED))
        header = gc_evacuate_unusual(c, object, header);
    if (TN_LIKELY(header & GC_FORWARDED))
        gc_slot_redirect(slot, gc_forwarded_to(header));
    return !(header & GC_OLD);
}

#endif
