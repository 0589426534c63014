/* The cleaner returns what the caches and the cushions hold and the program has stopped needing. */
#include "pool/cleaner.h"

#include "base/options.h"
#include "os/thread.h"
#include "pool/client.h"
#include "pool/pools.h"

#include <errno.h>

uint64_t tn_cleaner_period_ns(void)
{
    return tn_min(tn_option_get(TN_OPTION_CLEANER_PERIOD), UINT32_MAX) * (uint64_t)1000000;
}

static void shed(tn_pool *pool, void *unused)
{
    (void)unused;
    tn_pool_shed_idle(pool);
}

static void clean(void)
{
    tn_clients_prune();
    tn_pools_visit(shed, NULL);
}

uint64_t tn_cleaner_tick(uint64_t now_ms)
{
    static uint64_t period_start_ms = UINT64_MAX;
    uint64_t period_ms = tn_option_get(TN_OPTION_CLEANER_PERIOD);
    uint64_t start_ms = TN_PEEK(period_start_ms);
    if (now_ms >= start_ms && now_ms - start_ms < period_ms)
        return period_ms - (now_ms - start_ms);
    /* A time before the start is the first call's, or is from another clock. */
    bool is_over = now_ms >= start_ms;
    if (__atomic_compare_exchange_n(&period_start_ms, &start_ms, now_ms, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED) &&
        is_over)
        clean();
    return period_ms;
}

static tn_lock control; /* orders starts and stops; the thread never takes it */
static pthread_t thread;
static atomic_int is_running;

static void *run(void *unused)
{
    while (atomic_load(&is_running))
        if (tn_os_sleep_while(&is_running, true, tn_option_get(TN_OPTION_CLEANER_PERIOD)))
            clean();
    return unused;
}

bool tn_cleaner_start(void)
{
    tn_lock_acquire(&control);
    int error = atomic_exchange(&is_running, true)
                    ? 0
                    : tn_os_start_thread(&thread, "tenure-cleaner", run, NULL);
    if (error) {
        atomic_store(&is_running, false);
        errno = error;
    }
    tn_lock_release(&control);
    return !error;
}

void tn_cleaner_stop(void)
{
    tn_lock_acquire(&control);
    if (atomic_exchange(&is_running, false)) {
        tn_os_wake_all(&is_running);
        pthread_join(thread, NULL);
    }
    tn_lock_release(&control);
}

void tn_cleaner_forget_thread(void)
{
    control = (tn_lock){0};
    atomic_store(&is_running, false);
}
