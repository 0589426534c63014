/* The stores and the weak loads, out of line.
 *
 * A store into a watched object is remembered if the next young collection has to hear of its
 * value: one that is young, one that the marking under way has not reached, or one in a sparse
 * block. It remembers first and writes second, so a slot that holds a young object is always
 * remembered already.
 */
#include "gc/heap.h"

/* A longer copy into a large array does its own shading, rather than leave it all to a pause. */
#define SHORT_COPY_BYTES (4 * TN_KIB)

TN_INLINE bool is_noteworthy(const tn_gc *gc, const gc_object *target)
{
    gc_label label = gc_label_of(target);
    if (label == GC_LABEL_YOUNG)
        return !(gc_header(target) & GC_OLD);
    return label >= TN_PEEK(gc->noted_label) && (label == GC_LABEL_SPARSE || !gc_is_marked(target));
}

TN_INLINE bool has_weak(const tn_gc *gc, const gc_object *holder)
{
    const gc_layout *layout = gc_layout_of(gc, holder);
    return layout && layout->has_weak;
}

static gc_range range_in(gc_object *object, const void *start, size_t size)
{
    size_t offset = (uintptr_t)start - (uintptr_t)object;
    return (gc_range){object, offset / GC_WORD, (offset + size + GC_WORD - 1) / GC_WORD};
}

/* The program has seen these slots as cleared, so they must be before it changes or copies any. */
static void clear_early(tn_gc *gc, gc_range range)
{
    gc_lock(gc);
    gc_clear_early(gc, range);
    gc_unlock(gc);
}

/* Before a write to a watched object with weak slots, while a cycle marks or clears. A new key can
 * revive an ephemeron's other slots, so the marker has to look again whatever is written. */
static TN_NOINLINE bool before_weak_write(tn_gc *gc, gc_range range, bool is_remembering)
{
    if (TN_PEEK(gc->phase) == GC_MARKING)
        return true;
    bool stays_watched = gc_header(range.object) & GC_LARGE && !gc_has_callback(gc, range.object);
    clear_early(gc, is_remembering && !stays_watched ? gc_whole(range.object) : range);
    return is_remembering;
}

TN_INLINE bool minds_weak_writes(const tn_gc *gc, const gc_object *holder)
{
    gc_phase phase = TN_PEEK(gc->phase);
    return (phase == GC_MARKING || phase == GC_CLEARING) && has_weak(gc, holder);
}

/* Acquire: pairs with another thread's swap, which may just have published the object. */
TN_INLINE bool holds_young(const tn_gc *gc, gc_slot slot)
{
    uint64_t word = __atomic_load_n(slot.at, __ATOMIC_ACQUIRE);
    return gc_is_young(gc_decode(gc->tags, word, slot.is_value));
}

TN_INLINE void before_store(gc_mutator *mutator, gc_object *holder, gc_slot slot, uint64_t word)
{
    tn_gc *gc = mutator->gc;
    bool is_remembering = is_noteworthy(gc, gc_decode(gc->tags, word, slot.is_value));
    if (TN_UNLIKELY(minds_weak_writes(gc, holder)))
        is_remembering = before_weak_write(gc, range_in(holder, slot.at, GC_WORD), is_remembering);
    /* A callback's slot may have held anything, such as a number whose tag is beside it. */
    if (is_remembering && (gc_is_remembered_whole(gc_header(holder)) ||
                           gc_has_callback(gc, holder) || !holds_young(gc, slot))) {
        gc_remember(gc, &mutator->remembered, holder, slot);
        gc_heed_burden(mutator);
    }
}

static TN_NOINLINE void store_slowly(tn_mutator *fast, void *holder, void *at, uint64_t word,
                                     bool is_value)
{
    before_store(gc_mutator_of(fast), holder, (gc_slot){at, is_value}, word);
    TN_POKE(*(tn_impl_word *)at, word);
}

void tn_impl_store(tn_mutator *fast, void *holder, void *at, uint64_t word, bool is_value)
{
    const tn_gc *gc = gc_mutator_of(fast)->gc;
    if (is_noteworthy(gc, gc_decode(gc->tags, word, is_value)) ||
        TN_UNLIKELY(minds_weak_writes(gc, holder)))
        store_slowly(fast, holder, at, word, is_value);
    else
        TN_POKE(*(tn_impl_word *)at, word);
}

static uint64_t swap(tn_mutator *fast, void *holder, gc_slot slot, uint64_t expected,
                     uint64_t desired)
{
    if (gc_header(holder) & GC_WATCHED)
        before_store(gc_mutator_of(fast), holder, slot, desired);
    __atomic_compare_exchange_n(slot.at, &expected, desired, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
    return expected;
}

void *tn_compare_and_swap(tn_mutator *fast, void *holder, void *slot, const void *expected,
                          const void *desired)
{
    return (void *)swap(fast, holder, (gc_slot){slot, false}, (uintptr_t)expected,
                        (uintptr_t)desired);
}

tn_value tn_compare_and_swap_value(tn_mutator *fast, void *holder, tn_value *slot,
                                   tn_value expected, tn_value desired)
{
    return swap(fast, holder, (gc_slot){slot, true}, expected, desired);
}

uint64_t tn_impl_load_weak(tn_mutator *fast, const void *slot, bool is_value)
{
    uint64_t word = TN_PEEK(*(const tn_impl_word *)slot);
    bool is_dead = gc_is_unmarked(gc_decode(gc_mutator_of(fast)->gc->tags, word, is_value));
    return is_dead ? word & ~GC_ADDRESS_MASK : word;
}

/* ---- Writes of more than a word ---- */

/* A marker that runs beside the program reads no object that is unwatched, or that a callback
 * traces. Once this thread has had the work lock, it has finished with any that it had begun. */
void tn_impl_will_change(tn_mutator *fast, void *holder)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    tn_gc *gc = mutator->gc;
    if (TN_PEEK(gc->phase) == GC_CLEARING && has_weak(gc, holder))
        clear_early(gc, gc_whole(holder));
    gc_remember_whole(gc, &mutator->remembered, holder);
    gc_heed_burden(mutator);
    if (!(gc_header(holder) & GC_IN_VIEW))
        return;
    if (!gc_has_callback(gc, holder)) {
        gc_lock_work(gc);
        tn_lock_release(&gc->work_lock);
    }
    /* Relaxed: it follows the lock, and another thread's plain writes follow its test of the bit.
     */
    __atomic_fetch_and(gc_words_of(holder) - 1, ~(uint64_t)GC_IN_VIEW, __ATOMIC_RELAXED);
}

/* So that a marker sees no slot half written. */
static void move_words(char *to, const char *from, size_t size)
{
    bool is_backward = (uintptr_t)to - (uintptr_t)from < size;
    while (size) {
        size_t step =
            size >= GC_WORD && tn_is_aligned(is_backward ? to + size : to, GC_WORD) ? GC_WORD : 1;
        size_t offset = is_backward ? size - step : 0;
        uint64_t word;
        if (step == GC_WORD) {
            memcpy(&word, from + offset, GC_WORD);
            TN_POKE(*(tn_impl_word *)(void *)(to + offset), word);
        } else {
            to[offset] = from[offset];
        }
        size -= step;
        to += is_backward ? 0 : step;
        from += is_backward ? 0 : step;
    }
}

typedef struct long_copy {
    gc_mutator *mutator;
    gc_object *holder;
    bool has_work_lock;
} long_copy;

static void note_copied(void *context, gc_slot slot)
{
    const long_copy *copy = context;
    tn_gc *gc = copy->mutator->gc;
    gc_object *target = gc_slot_target(gc->tags, slot);
    if (gc_is_young(target))
        gc_remember_range(gc, &copy->mutator->remembered, copy->holder, slot.at, GC_WORD);
    if (!copy->has_work_lock)
        return;
    if (gc->phase == GC_MARKING)
        gc_marker_shade(&gc->cycle.marker, target);
    if (gc_label_of(target) == GC_LABEL_SPARSE)
        gc_sparse_record(gc, copy->holder, slot, target);
}

static void copy_into_array(gc_mutator *mutator, gc_object *holder, void *to, const void *from,
                            size_t size)
{
    tn_gc *gc = mutator->gc;
    long_copy copy = {mutator, holder, TN_PEEK(gc->noted_label) != GC_LABEL_NEVER};
    if (copy.has_work_lock)
        gc_lock_work(gc);
    if (TN_PEEK(gc->phase) == GC_MARKING)
        gc_marker_shade(&gc->cycle.marker, holder);
    memmove(to, from, size);
    gc_range range = range_in(holder, to, size);
    const gc_type *type = gc_types_find(&gc->types, gc_header(holder));
    if (type->layout)
        gc_layout_visit(type->layout, range, GC_STRONG, note_copied, &copy);
    else
        gc_visit_plain_range(type, holder, range.from, range.to, note_copied, &copy);
    if (copy.has_work_lock) {
        gc_pace_credit(gc, &(gc_slice){0});
        tn_lock_release(&gc->work_lock);
    }
}

static void clear_source_early(tn_gc *gc, const void *from, size_t size)
{
    gc_lock(gc);
    gc_object *source = gc_find_old_object(gc, from);
    if (source && has_weak(gc, source))
        gc_clear_early(gc, range_in(source, from, size));
    gc_unlock(gc);
}

void tn_store_range(tn_mutator *fast, void *holder, void *to, const void *from, size_t size)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    tn_gc *gc = mutator->gc;
    uint64_t header = gc_header(holder);
    if (!size)
        return;
    if (TN_PEEK(gc->phase) == GC_CLEARING)
        clear_source_early(gc, from, size);
    if (header & GC_WATCHED && header & GC_TRACED) {
        if (gc->has_goal && header & GC_LARGE && size > SHORT_COPY_BYTES && !has_weak(gc, holder) &&
            !gc_has_callback(gc, holder)) {
            copy_into_array(mutator, holder, to, from, size);
            gc_heed_burden(mutator);
            return;
        }
        if (minds_weak_writes(gc, holder))
            before_weak_write(gc, range_in(holder, to, size), true);
        gc_remember_range(gc, &mutator->remembered, holder, to, size);
        gc_heed_burden(mutator);
    }
    if (header & GC_OLD && header & GC_TRACED && TN_PEEK(gc->phase) == GC_MARKING)
        move_words(to, from, size);
    else
        memmove(to, from, size);
}
