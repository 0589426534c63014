#include "gc/marker.h"

#include "gc/heap.h"
#include "gc/team.h"
#include "gc/waiters.h"
#include "os/workers.h"

#include <string.h>

#define SLICE_WORDS 512
#define QUEUE_LENGTH 32
#define USUAL_WORDS_MAX 64
#define USUAL_ROOM (USUAL_WORDS_MAX * QUEUE_LENGTH / 2) /* on the work list */

/* Beyond this the work list spills, since growing it would be a long copy. */
#define WORK_CAPACITY_MAX 16384
#define SPILL_COUNT (GC_PILE_RECORD_MAX_BYTES / sizeof(uintptr_t))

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

static TN_NOINLINE bool make_room(gc_marker *m)
{
    gc_worklist *work = &m->work;
    if (work->capacity < WORK_CAPACITY_MAX)
        return gc_worklist_grow(work, &m->gc->account);
    work->is_stuck = work->is_stuck || !gc_pile_push(&m->spilled, &m->gc->account,
                                                     &work->entries[work->count - SPILL_COUNT],
                                                     GC_PILE_RECORD_MAX_BYTES);
    work->count -= work->is_stuck ? 0 : SPILL_COUNT;
    return !work->is_stuck;
}

static TN_NOINLINE bool unspill(gc_marker *m)
{
    m->work.count = SPILL_COUNT;
    return gc_pile_pop(&m->spilled, &m->gc->account, m->work.entries, GC_PILE_RECORD_MAX_BYTES);
}

TN_INLINE bool push(gc_marker *m, uintptr_t entry)
{
    if (TN_UNLIKELY(m->work.count == m->work.capacity) && !make_room(m))
        return false;
    m->work.entries[m->work.count++] = entry;
    return true;
}

/* `object` is old. */
TN_INLINE void reach(gc_marker *m, gc_object *object)
{
    if (!gc_is_marked(object) && TN_UNLIKELY(!push(m, (uintptr_t)object)))
        lose(m, object);
}

/* It is grey from now on, so that the barrier has no more to say of it. */
void gc_marker_shade(gc_marker *m, gc_object *object)
{
    if (!gc_is_unmarked(object))
        return;
    reach(m, object);
    gc_mark_words(gc_base_of(object), 1);
}

TN_INLINE void reach_slot(void *context, gc_slot slot)
{
    gc_marker *m = context;
    gc_object *target = gc_slot_settled_target(m->tags, slot);
    gc_label label = gc_settled_label_of(target);
    if (TN_UNLIKELY(label == GC_LABEL_SPARSE))
        gc_sparse_record(m->gc, m->holder, slot, target);
    if (label >= GC_LABEL_OLD)
        reach(m, target);
}

TN_INLINE const gc_type *type_of(const gc_marker *m, uint64_t header)
{
    return &__atomic_load_n(&m->gc->types.table, __ATOMIC_ACQUIRE)->by_id[gc_type_id(header)];
}

static void scan_range(gc_marker *m, gc_range range)
{
    const gc_type *type = type_of(m, gc_header(range.object));
    m->holder = range.object;
    if (!type->layout) {
        gc_visit_plain_range(type, range.object, range.from, range.to, reach_slot, m);
        return;
    }
    gc_layout_visit(type->layout, range, m->is_resurrecting ? GC_ALL_SLOTS : GC_STRONG, reach_slot,
                    m);
    if (!type->layout->has_weak || m->is_resurrecting)
        return;
    gc_marker_note_weak(m, range);
    if (m->is_linking && !range.from)
        gc_resolve_range(m, gc_whole(range.object));
}

/* With no room to note where to go on, it scans all the rest. */
static void scan_slice(gc_marker *m, gc_object *object, size_t from)
{
    uint64_t header = gc_header(object);
    size_t to = from + SLICE_WORDS;
    if (gc_is_unwatched(header))
        return;
    if (to >= tn_impl_size(header) / GC_WORD || gc_has_callback(m->gc, object) ||
        !push(m, (uintptr_t)&gc_words_of(object)[to] | RESUME))
        to = SIZE_MAX;
    m->work_bytes += SLICE_WORDS * GC_WORD;
    m->unscanned_bytes -= SLICE_WORDS * GC_WORD;
    scan_range(m, (gc_range){object, from, to});
}

void gc_marker_scan_deferred(gc_marker *m, gc_object *object)
{
    if (gc_header(object) & GC_LARGE)
        scan_slice(m, object, 0);
    else if (!gc_is_unwatched(gc_header(object)))
        scan_range(m, gc_whole(object));
}

/* With no room to defer it, it is grey again. */
static void scan_or_defer(gc_marker *m, gc_object *object, uint64_t header)
{
    const gc_layout *layout = type_of(m, header)->layout;
    if (!m->wanted || !layout || !layout->trace) {
        gc_marker_scan_deferred(m, object);
    } else if (!gc_pile_push(&m->deferred, &m->gc->account, (const void *)&object,
                             sizeof(void *))) {
        uint64_t *marks = &gc_block_of(object)->marks[gc_word_in_block(object) / 64];
        TN_POKE(*marks, *marks & ~((uint64_t)1 << gc_word_in_block(object) % 64));
        m->unscanned_bytes -= gc_footprint(header);
        lose(m, object);
    }
}

static TN_NOINLINE void resume(gc_marker *m, uintptr_t entry)
{
    const tn_impl_word *at = (const tn_impl_word *)(entry - RESUME);
    gc_object *object = gc_large_object((void *)tn_span_start(tn_entry_at(gc_block_of(at))));
    scan_slice(m, object, (size_t)(at - gc_words_of(object)));
}

TN_INLINE uint64_t set_bits(uint64_t *word, uint64_t bits, bool in_team)
{
    if (in_team)
        return __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
    uint64_t before = TN_PEEK(*word);
    TN_POKE(*word, before | bits);
    return before;
}

/* Marks the `count` words at `base`. Returns whether this thread set the second. */
TN_INLINE bool claim(const char *base, size_t count, bool in_team)
{
    size_t word = gc_word_in_block(base), shift = word % 64, end = word + count;
    uint64_t *marks = gc_block_of(base)->marks;
    if (TN_LIKELY(shift + count <= 64))
        return !(
            set_bits(&marks[word / 64], UINT64_MAX >> (64 - count) << shift, in_team) >> shift & 2);
    uint64_t second = set_bits(&marks[word / 64], UINT64_MAX << shift, in_team) >> shift & 2;
    for (size_t at = word - shift + 64; at < end && !second; at += 64) {
        uint64_t before =
            set_bits(&marks[at / 64], UINT64_MAX >> (64 - tn_min(end - at, 64)), in_team);
        second = at == word + 1 && before & 1;
    }
    return !second;
}

static TN_NOINLINE void scan(gc_marker *m, gc_object *object)
{
    uint64_t header = gc_header(object);
    if (!claim(gc_base_of(object), header & GC_LARGE ? 2 : gc_word_count(header), m->team != NULL))
        return;
    size_t work = header & GC_LARGE ? GC_ITEM_WORK : gc_footprint(header);
    m->work_bytes += work;
    m->unscanned_bytes += gc_footprint(header) - work;
    if (m->waiters.top || m->is_linking)
        gc_waiters_wake(m, object);
    if (header & GC_TRACED)
        scan_or_defer(m, object, header);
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

/* What the loop below keeps in registers. */
typedef struct hand {
    uintptr_t *top;
    gc_tags tags;
} hand;

/* With no branch, since which slots are NULL is as good as random. */
TN_INLINE void push_slot(void *context, gc_slot slot)
{
    hand *h = context;
    gc_object *target = gc_slot_settled_target(h->tags, slot);
    *h->top = (uintptr_t)target;
    h->top += gc_settled_label_of(target) == GC_LABEL_OLD;
}

typedef struct queue {
    size_t head, tail;
    gc_object *objects[QUEUE_LENGTH];
} queue;

/* Returns an entry that ended it early, or 0. */
TN_INLINE uintptr_t fill(queue *q, hand *h, const uintptr_t *bottom)
{
    size_t tail = q->tail,
           count = tn_min(QUEUE_LENGTH - (tail - q->head), (size_t)(h->top - bottom));
    uintptr_t unusual = 0;
    for (; count && !unusual; count--) {
        uintptr_t entry = *--h->top;
        if (TN_UNLIKELY(entry & RESUME)) {
            unusual = entry;
            continue;
        }
        __builtin_prefetch(gc_base_of((gc_object *)entry));
        __builtin_prefetch((char *)entry + 2 * GC_WORD);
        q->objects[tail % QUEUE_LENGTH] = (gc_object *)entry;
        tail += !gc_is_scanned((gc_object *)entry);
    }
    q->tail = tail;
    return unusual;
}

/* Scans plain, small objects, half a queue at a time, for about `quota` bytes. Stops early at the
 * end of the work list or of its room, or with an entry that it cannot handle, which it returns. */
TN_INLINE uintptr_t scan_usual(gc_marker *m, queue *q, size_t quota, bool in_team)
{
    uintptr_t *bottom = m->work.entries, unusual = 0;
    const uintptr_t *limit = bottom + m->work.capacity - USUAL_ROOM;
    hand h = {bottom + m->work.count, m->tags};
    size_t done = 0;
    for (size_t round = 0; done + round * 16 * GC_WORD < quota && h.top < limit && !unusual &&
                           (h.top > bottom || q->head < q->tail);
         round++) {
        unusual = fill(q, &h, bottom);
        size_t head = q->head, end = unusual ? head : tn_min(q->tail, head + QUEUE_LENGTH / 2);
        const gc_type *types = gc_types_by_id(&m->gc->types);
        while (head < end) {
            gc_object *object = q->objects[head++ % QUEUE_LENGTH];
            uint64_t header = gc_header(object);
            const gc_type *type = &types[gc_type_id(header)];
            if (TN_UNLIKELY(header & (GC_LARGE | GC_REMEMBERED) ||
                            gc_word_count(header) > USUAL_WORDS_MAX || type->layout)) {
                unusual = (uintptr_t)object;
                break;
            }
            if (TN_UNLIKELY(!claim(gc_base_of(object), gc_word_count(header), in_team)))
                continue;
            done += gc_footprint(header);
            gc_visit_plain(type, object, header, push_slot, &h);
        }
        q->head = head;
    }
    m->work.count = (size_t)(h.top - bottom);
    m->work_bytes += done;
    return unusual;
}

static TN_NOINLINE uintptr_t scan_usual_alone(gc_marker *m, queue *q, size_t quota)
{
    return scan_usual(m, q, quota, false);
}

static TN_NOINLINE uintptr_t scan_usual_in_team(gc_marker *m, queue *q, size_t quota)
{
    return scan_usual(m, q, quota, true);
}

static bool has_entries(gc_marker *m)
{
    return m->work.count || (m->spilled.top && unspill(m));
}

/* The careful way, for when objects may be awaited, slots need recording or the list has no room.
 */
static uintptr_t take_next(gc_marker *m, queue *q)
{
    while (q->tail - q->head < QUEUE_LENGTH && m->work.count) {
        uintptr_t entry = m->work.entries[--m->work.count];
        if (entry & RESUME)
            return entry;
        __builtin_prefetch(gc_base_of((gc_object *)entry));
        q->objects[q->tail++ % QUEUE_LENGTH] = (gc_object *)entry;
    }
    return (uintptr_t)q->objects[q->head++ % QUEUE_LENGTH];
}

static bool has_usual_room(gc_marker *m)
{
    while (m->work.count + USUAL_ROOM >= m->work.capacity)
        if (!make_room(m))
            return false;
    return true;
}

void gc_marker_drain(gc_marker *m, size_t enough_bytes)
{
    bool is_usual = !m->waiters.top && !m->is_linking && !m->gc->sparse.batches.first;
    queue q = {0};
    while (m->work_bytes < enough_bytes && (has_entries(m) || q.head < q.tail)) {
        size_t quota = tn_min(enough_bytes - m->work_bytes, GC_STEP_WORK / 8);
        uintptr_t entry = !is_usual || !has_usual_room(m) ? take_next(m, &q)
                          : m->team                       ? scan_usual_in_team(m, &q, quota)
                                                          : scan_usual_alone(m, &q, quota);
        if (entry & RESUME)
            resume(m, entry);
        else if (entry)
            scan(m, (gc_object *)entry);
        /* So that a slice ends though all that it meets is marked. */
        m->work_bytes += GC_WORD;
        m->unscanned_bytes -= GC_WORD;
        /* Before sharing, or a team that gives way would go on passing its work round. */
        if (m->wanted ? atomic_load_explicit(m->wanted, memory_order_relaxed)
                      : gc_marker_gives_way(m))
            break;
        if (m->team && gc_team_wants_work(m->team))
            share(m);
    }
    while (q.head < q.tail)
        if (!push(m, (uintptr_t)q.objects[--q.tail % QUEUE_LENGTH]))
            lose(m, q.objects[q.tail % QUEUE_LENGTH]);
}

static void work_in_team(gc_marker *m, bool is_busy)
{
    uintptr_t parcel[GC_PARCEL_WORDS];
    gc_marker_drain(m, SIZE_MAX);
    for (size_t count; (count = gc_team_take(m->team, is_busy, parcel)); is_busy = true) {
        for (size_t i = 0; i < count; i++) {
            if (push(m, parcel[i]))
                continue;
            if (parcel[i] & RESUME)
                resume(m, parcel[i]);
            else
                lose(m, (gc_object *)parcel[i]);
        }
        gc_marker_drain(m, SIZE_MAX);
    }
}

typedef struct marking_team {
    gc_team team;
    gc_marker model; /* what workers start from; their findings are added to it under the lock */
} marking_team;

/* Takes over what another marker found. */
static void absorb(gc_marker *m, gc_marker *other)
{
    m->work_bytes += other->work_bytes;
    m->unscanned_bytes += other->unscanned_bytes;
    m->has_given_way |= other->has_given_way;
    m->has_grey |= other->has_grey;
    m->has_overflowed |= other->has_overflowed;
    gc_pile_move(&m->unresolved, &other->unresolved);
}

static gc_marker like(const gc_marker *m, gc_team *team)
{
    return (gc_marker){.gc = m->gc,
                       .tags = m->tags,
                       .team = team,
                       .hurry = m->hurry,
                       .is_resurrecting = m->is_resurrecting};
}

static void help(void *argument)
{
    marking_team *shared = argument;
    gc_marker m = like(&shared->model, &shared->team);
    work_in_team(&m, false);
    tn_lock_acquire(&shared->team.lock);
    absorb(&shared->model, &m);
    tn_lock_release(&shared->team.lock);
    gc_marker_destroy(&m);
}

bool gc_marker_lead(gc_marker *m)
{
    marking_team shared = {.team.busy_count = 1, .model = like(m, NULL)};
    if (!tn_workers_enlist(help, &shared))
        return false;
    m->team = &shared.team;
    work_in_team(m, true);
    tn_workers_dismiss();
    m->team = NULL;
    absorb(m, &shared.model);
    m->gc->stats.parallel_marks++;
    return true;
}

/* The work list is empty, so no grey object is on it. */
static void scan_if_grey(void *context, gc_object *object)
{
    if (gc_is_marked(object) && !gc_is_scanned(object)) {
        scan(context, object);
        gc_marker_drain(context, SIZE_MAX);
    }
}

static void search_block(void *marker, gc_block *block)
{
    while (block->has_grey && !gc_marker_gives_way(marker)) {
        block->has_grey = false;
        gc_block_visit_starts(block, scan_if_grey, marker);
    }
}

void gc_marker_find_lost_greys(gc_marker *m)
{
    m->has_searched = true;
    while (m->has_grey && !gc_marker_gives_way(m)) {
        m->has_grey = false;
        gc_visit_blocks(m->gc, search_block, m);
    }
}
