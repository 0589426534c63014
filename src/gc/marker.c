#include "gc/marker.h"

#include "gc/collect.h"
#include "os/workers.h"

#include <string.h>

#define SLICE_WORDS 512
#define QUEUE_LENGTH 8

/* A marker calls on the workers once it has found this much, and has work to spare. */
#define SHARING_MIN_BYTES TN_MIB

/* A work list entry with this bit is the address of the word at which a large object's scan goes
 * on. */
#define RESUME 1

static TN_NOINLINE void lose(gc_marker *m, gc_object *object)
{
    gc_block *block = gc_block_of(object);
    size_t word = gc_word_in_block(gc_base_of(object));
    __atomic_fetch_or(&block->marks[word / 64], (uint64_t)1 << word % 64, __ATOMIC_RELAXED);
    TN_POKE(block->has_grey, true);
    m->has_grey = true;
}

TN_INLINE void shade(gc_marker *m, gc_object *object, bool in_team)
{
    if (!object || gc_is_marked(object))
        return;
    if (!in_team)
        tn_bitmap_set(gc_block_of(object)->marks, gc_word_in_block(gc_base_of(object)));
    if (TN_UNLIKELY(!gc_worklist_push(&m->work, &m->gc->account, (uintptr_t)object)))
        lose(m, object);
}

void gc_marker_shade(gc_marker *m, gc_object *object)
{
    shade(m, object, false);
}

TN_INLINE void shade_alone(void *context, gc_slot slot)
{
    gc_marker *m = context;
    shade(m, gc_slot_target(m->tags, slot), false);
}

TN_INLINE void shade_in_team(void *context, gc_slot slot)
{
    gc_marker *m = context;
    shade(m, gc_slot_target(m->tags, slot), true);
}

static TN_NOINLINE void scan_range(gc_marker *m, gc_range range)
{
    const gc_type *type = &m->types[gc_type_id(gc_header(range.object))];
    if (type->layout) {
        gc_layout_visit(type->layout, range, m->weak->is_resurrecting ? GC_ALL_SLOTS : GC_STRONG,
                        m->team ? shade_in_team : shade_alone, m);
        if (type->layout->has_weak && !range.from)
            gc_weak_note(m->weak, gc_whole(range.object));
    } else if (m->team) {
        gc_visit_plain_range(type, range.object, range.from, range.to, shade_in_team, m);
    } else {
        gc_visit_plain_range(type, range.object, range.from, range.to, shade_alone, m);
    }
}

/* With no room to note where to go on, it scans all the rest. */
static void scan_slice(gc_marker *m, gc_object *object, size_t from)
{
    size_t to = from + SLICE_WORDS;
    if (to >= tn_impl_size(gc_header(object)) / GC_WORD ||
        !gc_worklist_push(&m->work, &m->gc->account, (uintptr_t)&gc_words_of(object)[to] | RESUME))
        to = SIZE_MAX;
    scan_range(m, (gc_range){object, from, to});
}

static TN_NOINLINE void resume(gc_marker *m, uintptr_t entry)
{
    const tn_impl_word *at = (const tn_impl_word *)(entry - RESUME);
    gc_object *object = gc_large_object((void *)tn_span_start(tn_entry_at(gc_block_of(at))));
    scan_slice(m, object, (size_t)(at - gc_words_of(object)));
}

/* Marks the `count` words at `base`. Returns whether this thread set the second. */
TN_INLINE bool claim(const char *base, size_t count)
{
    size_t word = gc_word_in_block(base);
    uint64_t *marks = gc_block_of(base)->marks, *second = &marks[(word + 1) / 64];
    size_t shift = (word + 1) % 64, end = word + count;
    uint64_t bits = UINT64_MAX >> (64 - tn_min(count - 1, 64)) << shift | (uint64_t)1 << shift >> 1;
    if (__atomic_fetch_or(second, bits, __ATOMIC_RELAXED) >> shift & 1)
        return false;
    if (TN_UNLIKELY(!shift))
        __atomic_fetch_or(second - 1, (uint64_t)1 << 63, __ATOMIC_RELAXED);
    for (size_t at = tn_round_up(word + 2, 64); TN_UNLIKELY(at < end); at += 64)
        __atomic_fetch_or(&marks[at / 64], UINT64_MAX >> (64 - tn_min(end - at, 64)),
                          __ATOMIC_RELAXED);
    return true;
}

TN_INLINE void scan(gc_marker *m, gc_object *object, bool in_team)
{
    uint64_t header = gc_header(object);
    size_t word_count = header & GC_LARGE ? 2 : gc_word_count(header);
    if (!in_team)
        gc_mark_words(gc_base_of(object), word_count);
    else if (!claim(gc_base_of(object), word_count))
        return;
    m->live_bytes += gc_footprint(header);
    if (!in_team && TN_UNLIKELY(header & GC_AWAITED)) {
        gc_set_header(object, header & ~(uint64_t)GC_AWAITED);
        gc_weak_wake(m->weak, object);
    }
    if (!(header & GC_TRACED))
        return;
    const gc_type *type = &m->types[gc_type_id(header)];
    if (TN_UNLIKELY(header & GC_LARGE))
        scan_slice(m, object, 0);
    else if (TN_UNLIKELY(type->layout))
        scan_range(m, gc_whole(object));
    else if (in_team)
        gc_visit_plain(type, object, header, shade_in_team, m);
    else
        gc_visit_plain(type, object, header, shade_alone, m);
}

/* Gives away every other one of the oldest entries, which lead to the most. */
static TN_NOINLINE void share(gc_marker *m)
{
    gc_worklist *work = &m->work;
    uintptr_t *parcel = work->count > 1 ? gc_team_open(m->team) : NULL;
    if (!parcel)
        return;
    size_t count = tn_min(work->count / 2, GC_PARCEL_WORDS);
    for (size_t i = 0; i < count; i++) {
        parcel[i] = work->entries[2 * i];
        work->entries[i] = work->entries[2 * i + 1];
    }
    size_t moved = tn_min(count, work->count - 2 * count);
    memcpy(&work->entries[count], &work->entries[work->count - moved], moved * sizeof *parcel);
    work->count -= count;
    gc_team_post(m->team, count);
}

/* Alone, it stops taking from the list once it has found `enough_bytes`. */
TN_INLINE void drain(gc_marker *m, bool in_team, size_t enough_bytes)
{
    gc_object *queue[QUEUE_LENGTH];
    for (size_t head = 0, tail = 0;;) {
        while (tail - head < QUEUE_LENGTH && m->work.count &&
               (in_team || m->live_bytes < enough_bytes)) {
            uintptr_t entry = m->work.entries[--m->work.count];
            if (TN_UNLIKELY(entry & RESUME)) {
                resume(m, entry);
                continue;
            }
            __builtin_prefetch(gc_base_of((gc_object *)entry));
            __builtin_prefetch((char *)entry + 2 * GC_WORD);
            queue[tail++ % QUEUE_LENGTH] = (gc_object *)entry;
        }
        if (head == tail)
            return;
        scan(m, queue[head++ % QUEUE_LENGTH], in_team);
        if (in_team && TN_UNLIKELY(head % GC_SHARING_PERIOD == 0) && gc_team_wants_work(m->team))
            share(m);
    }
}

static TN_NOINLINE void drain_alone(gc_marker *m, size_t enough_bytes)
{
    drain(m, false, enough_bytes);
}

static TN_NOINLINE void drain_in_team(gc_marker *m)
{
    drain(m, true, SIZE_MAX);
}

static void work_in_team(gc_marker *m, bool is_busy)
{
    uintptr_t parcel[GC_PARCEL_WORDS];
    drain_in_team(m);
    for (size_t count; (count = gc_team_take(m->team, is_busy, parcel)); is_busy = true) {
        for (size_t i = 0; i < count; i++) {
            if (gc_worklist_push(&m->work, &m->gc->account, parcel[i]))
                continue;
            if (parcel[i] & RESUME)
                resume(m, parcel[i]);
            else
                lose(m, (gc_object *)parcel[i]);
        }
        drain_in_team(m);
    }
}

typedef struct marking_team {
    gc_team team;
    gc_marker model; /* what workers start from; their findings are added to it under the lock */
} marking_team;

static void help(void *argument)
{
    marking_team *shared = argument;
    const gc_marker *model = &shared->model;
    gc_marker m = {.gc = model->gc,
                   .tags = model->tags,
                   .types = model->types,
                   .weak = model->weak,
                   .team = &shared->team};
    work_in_team(&m, false);
    gc_worklist_destroy(&m.work, &m.gc->account);
    tn_lock_acquire(&shared->team.lock);
    shared->model.live_bytes += m.live_bytes;
    shared->model.has_grey |= m.has_grey;
    tn_lock_release(&shared->team.lock);
}

static TN_NOINLINE bool lead(gc_marker *m)
{
    marking_team shared = {.team.busy_count = 1, .model = *m};
    shared.model.live_bytes = 0;
    if (!tn_workers_enlist(help, &shared))
        return false;
    m->team = &shared.team;
    work_in_team(m, true);
    tn_workers_dismiss();
    m->team = NULL;
    m->live_bytes += shared.model.live_bytes;
    m->has_grey |= shared.model.has_grey;
    m->gc->stats.parallel_marks++;
    return true;
}

/* The work list is empty, so no grey object is on it. */
static void scan_if_grey(void *context, gc_object *object)
{
    if (gc_is_marked(object) && !gc_is_scanned(object)) {
        scan(context, object, false);
        drain_alone(context, SIZE_MAX);
    }
}

static void find_lost_greys(gc_marker *m)
{
    tn_list *lists[] = {&m->gc->old.swept, &m->gc->fixed.swept, &m->gc->large.old};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++) {
        GC_EACH_BLOCK (block, lists[i]) {
            while (block->has_grey) {
                block->has_grey = false;
                gc_block_visit_starts(block, scan_if_grey, m);
            }
        }
    }
}

void gc_marker_drain(gc_marker *m, bool may_share)
{
    may_share = may_share && tn_workers_allowed();
    while (m->work.count) {
        drain_alone(m, may_share ? m->live_bytes + (m->gc->stress ? TN_KIB : SHARING_MIN_BYTES)
                                 : SIZE_MAX);
        if (m->work.count > 1)
            may_share = lead(m);
    }
    while (m->has_grey) {
        m->has_grey = false;
        find_lost_greys(m);
    }
}
