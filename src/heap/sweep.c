#include "heap/sweep.h"

#include "os/clock.h"
#include "os/memory.h"
#include "pool/cleaner.h"

/* A step takes a few microseconds, and the gap keeps any one of a server's requests from paying for
 * many. */
enum { STEP_VISITS = 32, VISITS_PER_DISCARD = 16, STEP_GAP_NS = 200000 };

enum { SWEEPS_PER_PERIOD = 3 };

TN_THREAD_LOCAL uint8_t tn_sweep_tick_count;

static void hollow(tn_shard *shard, tn_listed_piece *listed, bool is_counted)
{
    char *start = tn_align_up(listed + 1, tn_os_page_size());
    char *end = tn_align_down((char *)listed + tn_piece_size(&listed->piece), tn_os_page_size());
    if (start < end)
        tn_pool_discard_held(shard->account->pool, tn_entry_at(listed), start,
                             (size_t)(end - start), is_counted);
    listed->age = TN_AGE_HOLLOW;
}

/* The next piece that may hold a whole page, largest first; or NULL at the end of the sweep. */
static tn_listed_piece *advance(tn_shard *shard)
{
    while (!shard->sweep_next) {
        if (shard->sweep_bin <= tn_arena_bin_of(tn_os_page_size()))
            return NULL;
        shard->sweep_next = shard->bins[--shard->sweep_bin];
    }
    tn_listed_piece *listed = shard->sweep_next;
    tn_piece_check_listed(listed, TN_PIECE_FREE);
    shard->sweep_next = listed->next;
    return listed;
}

static void rewind_sweep(tn_shard *shard, size_t bin)
{
    shard->sweep_bin = bin;
    shard->sweep_next = NULL;
}

/* Goes on with the sweep, or begins one. Returns whether it has ended. Under the lock. */
static bool step(tn_shard *shard)
{
    if (!shard->sweep_bin)
        rewind_sweep(shard, TN_SHARD_BINS);
    for (size_t visits = 0; visits < STEP_VISITS; visits++) {
        tn_listed_piece *listed = advance(shard);
        if (!listed) {
            rewind_sweep(shard, 0);
            return true;
        }
        if (listed->age == TN_AGE_SEEN) {
            hollow(shard, listed, false);
            visits += VISITS_PER_DISCARD;
        } else if (listed->age == TN_AGE_HOLLOW) {
            shard->sweep_next = NULL; /* the rest of the bin is older */
        } else {
            listed->age = TN_AGE_SEEN;
        }
    }
    return false;
}

void tn_sweep_shard(tn_shard *shard)
{
    for (bool has_ended = tn_list_seems_empty(&shard->arenas); !has_ended;) {
        tn_lock_acquire(&shard->lock);
        TN_POKE(shard->sweep_due_ns, tn_os_now_ns() + 2 * tn_cleaner_period_ns());
        has_ended = step(shard);
        tn_lock_release(&shard->lock);
    }
}

void tn_sweep_all_now(tn_shard *shard)
{
    if (!TN_PEEK(shard->has_new_free))
        return;
    tn_lock_acquire(&shard->lock);
    TN_POKE(shard->has_new_free, false);
    rewind_sweep(shard, TN_SHARD_BINS);
    for (tn_listed_piece *listed; (listed = advance(shard));)
        if (listed->age != TN_AGE_HOLLOW)
            hollow(shard, listed, true);
    rewind_sweep(shard, 0);
    tn_lock_release(&shard->lock);
}

void tn_sweep_step_if_due(tn_heap *heap)
{
    uint64_t now_ns = tn_os_now_ns();
    for (tn_shard *shard = heap->shards; shard < heap->shards + TN_SHARD_COUNT; shard++) {
        if (tn_list_seems_empty(&shard->arenas))
            continue;
        uint64_t due_ns = TN_PEEK(shard->sweep_due_ns);
        if (due_ns <= now_ns + STEP_GAP_NS)
            tn_sweep_tick_count = TN_SWEEP_TICKS - 1;
        if (now_ns < due_ns || !tn_lock_try(&shard->lock))
            continue;
        TN_POKE(shard->sweep_due_ns,
                now_ns + (step(shard) ? tn_cleaner_period_ns() / SWEEPS_PER_PERIOD : STEP_GAP_NS));
        tn_lock_release(&shard->lock);
        return;
    }
    tn_pool_shed_step_if_due(heap->account.pool, now_ns);
}
