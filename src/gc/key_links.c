#include "gc/key_links.h"

#include "gc/heap.h"

/* With no mask no bit is known, and this is one that seldom is set. */
static uint64_t last_flag(gc_tags tags)
{
    return tags.mask ? tags.mask & -tags.mask : (uint64_t)1 << 48;
}

static bool is_flipped(gc_tags tags, uint64_t word, bool is_value)
{
    return (word ^ (is_value ? tags.reference : 0)) & last_flag(tags);
}

void gc_key_link(gc_tags tags, gc_object *key, gc_slot slot)
{
    uint64_t header = gc_header(key), tag = *slot.at & ~GC_ADDRESS_MASK;
    if (is_flipped(tags, tag, slot.is_value))
        return;
    *slot.at = *gc_words_of(key);
    *gc_words_of(key) = (uintptr_t)slot.at | (header & GC_LINKED ? tag : tag ^ last_flag(tags));
    gc_set_header(key, header | GC_LINKED);
}

static const gc_record *record_at(tn_gc *gc, const tn_impl_word *at)
{
    const gc_object *holder = gc_find_object(gc, (uintptr_t)at);
    const gc_layout *layout = gc_types_find(&gc->types, gc_header(holder))->layout;
    return at < gc_words_of(holder) + layout->fixed.word_count ? &layout->fixed : &layout->element;
}

void gc_key_unlink(tn_gc *gc, gc_object *key, gc_ephemeron_visitor *visit, void *context)
{
    gc_set_header(key, gc_header(key) & ~(uint64_t)GC_LINKED);
    for (bool is_last = false; !is_last;) {
        uint64_t link = *gc_words_of(key), tag = link & ~GC_ADDRESS_MASK;
        tn_impl_word *at = (tn_impl_word *)(link & GC_ADDRESS_MASK);
        const gc_record *record = record_at(gc, at);
        is_last = is_flipped(gc->tags, tag, record->key.is_value);
        *gc_words_of(key) = *at;
        *at = (uintptr_t)key | (is_last ? tag ^ last_flag(gc->tags) : tag);
        if (visit)
            visit(context, record, at - record->key.word);
    }
}
