/* Start-up from the environment. */
#include "base/check.h"
#include "base/options.h"
#include "code/space.h"
#include "gc/client.h"
#include "heap/debug.h"
#include "heap/registry.h"
#include "inspect/file.h"
#include "inspect/orders.h"
#include "os/checker.h"
#include "pool/pools.h"
#include "zone/client.h"

#include <errno.h>
#include <stdatomic.h>
#include <tenure/inspect.h>

static bool reports_at_exit;

static void start_debug_heap(void)
{
    size_t mode = tn_option_get(TN_OPTION_DEBUG_HEAP);
    bool lists_leaks = tn_option_get(TN_OPTION_LEAKS);
    if (mode != TN_DEBUG_HEAP_OFF)
        tn_checker_find();
    if (mode == TN_DEBUG_HEAP_AUTO)
        mode = lists_leaks             ? TN_DEBUG_HEAP_GUARD
               : tn_checker_is_present ? TN_DEBUG_HEAP_SYSTEM
                                       : TN_DEBUG_HEAP_OFF;
    if (lists_leaks && mode != TN_DEBUG_HEAP_GUARD)
        tn_message("ignoring TENURE_LEAKS: it needs TENURE_DEBUG_HEAP=guard");
    if (mode == TN_DEBUG_HEAP_SYSTEM)
        tn_cages_avoid();
    tn_debug_start(mode);
}

TN_STARTUP __attribute__((weak)) void tn_impl_init(void)
{
    static const tn_client *const clients[] = {&tn_gc_client,   &tn_heap_client,    &tn_zone_client,
                                               &tn_code_client, &tn_inspect_client, NULL};
    static atomic_flag has_run = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_run))
        return;
    tn_options_listener = tn_orders_hear;
    tn_options_load();
    if (tn_option_get(TN_OPTION_LIMIT))
        tn_budget_set_limit(NULL, tn_option_get(TN_OPTION_LIMIT));
    start_debug_heap();
    tn_clients_start(clients);
    reports_at_exit = tn_option_get(TN_OPTION_STATS) || tn_debug_mode == TN_DEBUG_HEAP_GUARD;
    if (reports_at_exit)
        tn_keep_standard_error();
    tn_orders_start();
    if (tn_option_get(TN_OPTION_CLEANER) && !tn_cleaner_start())
        tn_message("ignoring TENURE_CLEANER: cannot start a thread (errno %d)", errno);
}

/* tn_impl_init is weak, so this goes by the exported name: of two copies loaded, the first starts.
 */
__attribute__((constructor(102))) static void start(void)
{
    tn_impl_init();
}

static void check_blocks(void *unused)
{
    (void)unused;
    tn_debug_finish(tn_standard_error(), tn_option_get(TN_OPTION_LEAKS));
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): atexit's own form, tied to no library */
int __cxa_atexit(void (*function)(void *), void *argument, void *library);

__attribute__((destructor(102))) static void finish(void)
{
    if (reports_at_exit && tn_option_get(TN_OPTION_STATS))
        tn_usage_print(tn_standard_error());
    tn_orders_finish();
    /* Registered this late, it runs after the destructors of every library. */
    if (tn_debug_mode == TN_DEBUG_HEAP_GUARD && __cxa_atexit(check_blocks, NULL, NULL) != 0)
        check_blocks(NULL);
}
