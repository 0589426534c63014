#include "engine.h"

#include <string.h>

#include "footprint.h"

tn_js *runtime;
static bool was_interrupted;

/* ---- Allocations ---- */

static bool is_refused(unsigned kind)
{
    if (!plan_strikes(kind))
        return false;
    errno = ENOMEM;
    return true;
}

/* Under stress, no object is made inline. */
WRAP(tn_impl_gc_create);
tn_gc *__wrap_tn_impl_gc_create(const tn_gc_options *options, size_t size)
{
    tn_gc_options stressed = *options;
    stressed.stress = 1000;
    return __real_tn_impl_gc_create(&stressed, size);
}

WRAP(tn_impl_new);
void *__wrap_tn_impl_new(tn_mutator *mutator, tn_type type, size_t count)
{
    return is_refused(FAULT_OBJECT) ? NULL : __real_tn_impl_new(mutator, type, count);
}

WRAP(tn_new_pinned);
void *__wrap_tn_new_pinned(tn_mutator *mutator, tn_type type, size_t count)
{
    return is_refused(FAULT_OBJECT) ? NULL : __real_tn_new_pinned(mutator, type, count);
}

void watch_zones(void)
{
    tn_impl_debug_start();
}

WRAP(tn_impl_zone_alloc);
void *__wrap_tn_impl_zone_alloc(tn_zone *zone, size_t alignment, size_t size)
{
    return is_refused(FAULT_ZONE) ? NULL : __real_tn_impl_zone_alloc(zone, alignment, size);
}

WRAP(tn_zone_realloc);
void *__wrap_tn_zone_realloc(tn_zone *zone, void *block, size_t old_size, size_t new_size)
{
    return is_refused(FAULT_ZONE) ? NULL : __real_tn_zone_realloc(zone, block, old_size, new_size);
}

WRAP(tn_heap_alloc);
void *__wrap_tn_heap_alloc(tn_heap *heap, size_t size)
{
    return is_refused(FAULT_BLOCK) ? NULL : __real_tn_heap_alloc(heap, size);
}

WRAP(tn_heap_calloc);
void *__wrap_tn_heap_calloc(tn_heap *heap, size_t count, size_t size)
{
    return is_refused(FAULT_BLOCK) ? NULL : __real_tn_heap_calloc(heap, count, size);
}

WRAP(tn_calloc);
void *__wrap_tn_calloc(size_t count, size_t size)
{
    return is_refused(FAULT_BLOCK) ? NULL : __real_tn_calloc(count, size);
}

WRAP(tn_realloc);
void *__wrap_tn_realloc(void *block, size_t size)
{
    return is_refused(FAULT_BLOCK) ? NULL : __real_tn_realloc(block, size);
}

WRAP(calloc);
void *__wrap_calloc(size_t count, size_t size)
{
    void *block = is_refused(FAULT_BLOCK) ? NULL : __real_calloc(count, size);
    libc_block_count += block != NULL;
    return block;
}

WRAP(free);
void __wrap_free(void *block)
{
    libc_block_count -= block != NULL;
    __real_free(block);
}

/* ---- Scripts ---- */

static void check_result(tn_js_value result, const char *expected)
{
    if (result)
        tn_js_resume(runtime);
    const char *text = text_of_run(runtime, result);
    if (!strcmp(text, OUT_OF_MEMORY) || !strcmp(text, INTERRUPTED)) {
        REQUIRE(was_interrupted == !strcmp(text, INTERRUPTED));
        note_refusal();
    } else if (strcmp(text, expected) != 0) {
        (void)fprintf(stderr, "expected \"%s\", but the script gave \"%s\"\n", expected, text);
        abort();
    }
    forget_failure(runtime);
}

void run_script(const char *source, const char *expected)
{
    unsigned struck_before = plan_struck();
    tn_js_value result = run_to_end(runtime, source);
    UNHARMED(check_result(result, expected));
    if (plan_struck() != struck_before)
        REQUIRE(tn_gc_verify(tn_gc_current(tn_js_gc(runtime))));
}

void destroy_runtime(void)
{
    tn_js *ending = runtime;
    runtime = NULL;
    tn_js_destroy(ending);
}

void interrupt_runtime(void)
{
    was_interrupted = true;
    if (runtime)
        tn_js_interrupt(runtime);
}
