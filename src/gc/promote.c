/* The copier's loop for when it is alone and promotes everything, which is when most survives. It
 * makes no call, so its state stays in registers, and it hands back any copy that needs more. */
#include "gc/evacuate.h"

#define QUICK_MAX_BYTES 64

typedef struct promoter {
    const gc_copier *copier;
    char *cursor;
    const char *limit;
    gc_object *chain;
    gc_object
        *next; /* an original like those on the chain, kept off it so that a list needs none */
    size_t aged_bytes;
} promoter;

/* Returns false, having changed nothing, for a slot that it cannot handle. */
TN_INLINE bool promote_slot(promoter *p, gc_slot slot)
{
    gc_object *object = gc_slot_target(p->copier->tags, slot);
    if (!object)
        return true;
    gc_label label = gc_label_of(object);
    if (label != GC_LABEL_YOUNG)
        return label == GC_LABEL_OLD &&
               (p->copier->noted_label != GC_LABEL_OLD || gc_is_marked(object));
    uint64_t header = gc_header(object);
    if (TN_UNLIKELY(header & (GC_REACHED | GC_UNUSUAL))) {
        if ((header & (GC_FORWARDED | GC_OLD)) == (GC_FORWARDED | GC_OLD))
            gc_slot_redirect(slot, gc_forwarded_to(header));
        return header & GC_OLD;
    }
    size_t size = gc_footprint(header);
    char *base = p->cursor;
    if (TN_UNLIKELY(size > QUICK_MAX_BYTES || size > (size_t)(p->limit - base) ||
                    p->copier->busy_types >> gc_type_id(header) % 64 & 1))
        return false;
    p->cursor += size;
    if (TN_UNLIKELY(header & GC_AGED))
        p->aged_bytes += size;
    __builtin_prefetch(base + 512, 1);
    gc_note_start(base);
    gc_copy_object(base, gc_base_of(object), size);
    gc_forward(object, base, header | GC_OLD | GC_WATCHED);
    gc_slot_redirect(slot, gc_object_at(base));
    if (header & GC_TRACED) {
        if (p->next)
            p->chain = gc_chain(p->next, p->chain);
        p->next = object;
    }
    return true;
}

TN_INLINE bool promote_mask(promoter *p, tn_impl_word *words, uint64_t mask, bool is_value)
{
    for (; mask; mask &= mask - 1)
        if (TN_UNLIKELY(!promote_slot(p, (gc_slot){&words[tn_lowest_bit(mask)], is_value})))
            return false;
    return true;
}

void gc_promote_quickly(gc_copier *c)
{
    gc_context *room = &c->old[0].room;
    promoter p = {c, room->cursor, room->limit, c->abandoned, NULL, 0};
    for (gc_object *original; (original = p.next ? p.next : p.chain);) {
        if (!p.next)
            p.chain = (gc_object *)*gc_words_of(original);
        p.next = NULL;
        gc_object *copy = gc_forwarded_to(gc_header(original));
        uint64_t header = gc_header(copy);
        const gc_type *type = &c->types[gc_type_id(header)];
        if (TN_LIKELY(header & GC_OLD && gc_tail(header) < TN_TAIL_REFS && !type->layout &&
                      promote_mask(&p, gc_words_of(copy), type->refs, false) &&
                      promote_mask(&p, gc_words_of(copy), type->values, true)))
            continue;
        p.chain = gc_chain(original, p.next ? gc_chain(p.next, p.chain) : p.chain);
        break;
    }
    c->abandoned = p.chain;
    c->survived_bytes[0] += (size_t)(p.cursor - room->cursor) - p.aged_bytes;
    c->survived_bytes[1] += p.aged_bytes;
    room->cursor = p.cursor;
}
