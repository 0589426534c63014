#include "heap/debug.h"

#include "heap/guard.h"
#include "os/trace.h"
#include "pool/mapping.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A quarantine takes at most this share of its heap's limit. */
#define QUARANTINE_RATIO 16

size_t tn_debug_mode;
const tn_drop_in *tn_debug_drop_in;
static tn_system_allocator system_allocator;

TN_STARTUP void tn_debug_start(size_t mode)
{
    if (mode == TN_DEBUG_HEAP_SYSTEM) {
        system_allocator = (tn_system_allocator){malloc, calloc, posix_memalign, free};
        if (tn_debug_drop_in)
            tn_debug_drop_in->find_system(&system_allocator);
    }
    if (mode) /* an earlier constructor may have allocated, and a cache would bypass the ledger */
        tn_cache_exit_thread();
    tn_debug_mode = mode;
}

static bool is_guarding(void)
{
    return tn_debug_mode == TN_DEBUG_HEAP_GUARD;
}

/* Where the program is calling from. */
typedef struct call_stack {
    size_t count;
    uintptr_t frames[TN_TRACE_FRAMES];
} call_stack;

/* With no lock held. The system's checkers keep stacks of their own. */
static void capture(call_stack *stack, const void *caller)
{
    stack->count = is_guarding() ? tn_os_trace_capture(stack->frames, TN_TRACE_FRAMES, caller) : 0;
}

static tn_trace *intern(const call_stack *stack)
{
    return stack->count ? tn_ledger_intern(stack->frames, stack->count) : NULL;
}

static char *take_from_system(tn_heap *heap, size_t alignment, size_t size, bool zeroed)
{
    if (!tn_account_charge(&heap->account, size))
        return NULL;
    void *block = NULL;
    if (alignment <= TN_GRANULE)
        block = zeroed ? system_allocator.calloc(1, size) : system_allocator.malloc(size);
    else if (system_allocator.posix_memalign(&block, alignment, size) != 0)
        block = NULL;
    if (block)
        tn_account_note_peak(&heap->account);
    else
        tn_account_refund(&heap->account, size);
    return block;
}

static void give_back(tn_heap *heap, char *block, size_t size, unsigned front_shift)
{
    if (is_guarding()) {
        tn_guard_unwrap(block, front_shift);
        return;
    }
    int saved_errno = errno;
    system_allocator.free(block);
    errno = saved_errno;
    tn_account_refund(&heap->account, size);
}

/* Called with the lock, which it lets go of meanwhile. The record is on no list. */
static void drop(tn_record *record)
{
    tn_record last = *record;
    tn_ledger_remove(record);
    tn_lock_release(&tn_ledger_lock);
    give_back(last.heap, tn_record_block(&last), last.size, last.front_shift);
    tn_lock_acquire(&tn_ledger_lock);
}

static tn_record *record_of(tn_link *link)
{
    return TN_CONTAINER_OF(link, tn_record, link);
}

static size_t weight_of(const tn_record *record)
{
    return record->size + ((size_t)1 << record->front_shift) + TN_RED_BYTES + sizeof *record;
}

static void shorten_quarantine(tn_debug_state *debug, size_t keep_bytes)
{
    while (debug->quarantine_bytes > keep_bytes) {
        tn_record *oldest = record_of(tn_list_pop(&debug->quarantine));
        debug->quarantine_bytes -= weight_of(oldest);
        tn_guard_check(oldest, STDERR_FILENO);
        drop(oldest);
    }
}

static char *take_guarded(tn_heap *heap, unsigned front_shift, size_t size, bool zeroed)
{
    char *block = tn_guard_wrap(heap, front_shift, size, zeroed);
    if (block)
        return block;
    tn_lock_acquire(&tn_ledger_lock);
    bool has_more = heap->debug.quarantine_bytes > 0;
    shorten_quarantine(&heap->debug, 0);
    tn_lock_release(&tn_ledger_lock);
    return has_more ? tn_guard_wrap(heap, front_shift, size, zeroed) : NULL;
}

static void *alloc(tn_heap *heap, size_t alignment, size_t size, bool zeroed,
                   const call_stack *stack)
{
    if (tn_max(size, alignment) > TN_SPAN_MAX_BYTES)
        return tn_fail(ENOMEM);
    unsigned front_shift = tn_log2(tn_max(alignment, TN_RED_BYTES));
    char *block = is_guarding() ? take_guarded(heap, front_shift, size, zeroed)
                                : take_from_system(heap, alignment, size, zeroed);
    if (!block)
        return tn_fail(ENOMEM);
    tn_lock_acquire(&tn_ledger_lock);
    tn_record *record = tn_ledger_add(block);
    if (record) {
        record->heap = heap;
        record->size = size & (((size_t)1 << 56) - 1);
        record->front_shift = front_shift & 63;
        record->allocated_by = intern(stack);
        tn_list_append(&heap->debug.live, &record->link);
        tn_tally_add(&heap->debug.tally, &(tn_tally){.allocations = 1, .allocated_bytes = size});
    }
    tn_lock_release(&tn_ledger_lock);
    if (record)
        return block;
    give_back(heap, block, size, front_shift);
    return tn_fail(ENOMEM);
}

void *tn_debug_alloc(tn_heap *heap, size_t alignment, size_t size, bool zeroed)
{
    call_stack stack;
    capture(&stack, __builtin_return_address(0));
    return alloc(heap, alignment, size, zeroed, &stack);
}

/* Under the lock. Returns NULL for a block that is not in the ledger. */
static tn_record *find_live(const void *block, const char *action, const call_stack *stack)
{
    tn_record *record = tn_ledger_find(block);
    const tn_record *known = record ? record : tn_ledger_recall(block);
    if (known && known->is_freed)
        tn_guard_reject_freed(known, action, intern(stack));
    return record;
}

static void release(tn_record *record, const call_stack *stack)
{
    tn_heap *heap = record->heap;
    tn_debug_state *debug = &heap->debug;
    tn_list_remove(&debug->live, &record->link);
    tn_tally_add(&debug->tally, &(tn_tally){.frees = 1, .freed_bytes = record->size});
    size_t most_bytes = 0;
    if (is_guarding()) {
        record->freed_by = intern(stack);
        tn_guard_check(record, STDERR_FILENO);
        record->is_freed = true;
        most_bytes = tn_min(tn_option_get(TN_OPTION_QUARANTINE),
                            tn_account_ceiling(&heap->account) / QUARANTINE_RATIO);
    }
    if (weight_of(record) > most_bytes) {
        if (is_guarding())
            tn_ledger_remember(record);
        drop(record);
        return;
    }
    tn_guard_poison(record);
    tn_list_append(&debug->quarantine, &record->link);
    debug->quarantine_bytes += weight_of(record);
    shorten_quarantine(debug, most_bytes);
}

static void free_from(void *block, const tn_foreign *foreign, const call_stack *stack)
{
    tn_lock_acquire(&tn_ledger_lock);
    tn_record *record = find_live(block, "double free of", stack);
    if (record)
        release(record, stack);
    tn_lock_release(&tn_ledger_lock);
    if (record)
        return;
    if (is_guarding() || tn_span_find(block))
        tn_route_free(block, foreign);
    else /* a checker has more to say of a bad pointer than the routes have */
        system_allocator.free(block);
}

void tn_debug_free(void *block, const tn_foreign *foreign)
{
    call_stack stack;
    capture(&stack, __builtin_return_address(0));
    free_from(block, foreign, &stack);
}

/* Returns a copy of the record, whose heap is NULL if there is none. */
static tn_record look_up(const void *block, const char *action, const call_stack *stack)
{
    tn_lock_acquire(&tn_ledger_lock);
    const tn_record *record = find_live(block, action, stack);
    tn_record copy = record ? *record : (tn_record){0};
    tn_lock_release(&tn_ledger_lock);
    return copy;
}

/* Always moves the block, so that a stale pointer to it is caught. */
void *tn_debug_realloc(void *block, size_t size, const tn_foreign *foreign)
{
    call_stack stack;
    capture(&stack, __builtin_return_address(0));
    tn_record old = look_up(block, "realloc of", &stack);
    size_t old_size = old.size;
    if (!old.heap) {
        const tn_span *span = is_guarding() ? tn_span_find(block) : NULL;
        if (!span)
            return tn_route_realloc(block, size, foreign);
        old_size = tn_route_usable_size(block, foreign); /* it is from before start-up */
        old.heap = tn_heap_of_span(span);
    }
    void *target = alloc(old.heap, TN_GRANULE, size, false, &stack);
    if (!target)
        return size <= old_size ? block : NULL;
    memcpy(target, block, tn_min(size, old_size));
    free_from(block, foreign, &stack);
    return target;
}

size_t tn_debug_usable_size(const void *block, const tn_foreign *foreign)
{
    tn_record record = look_up(block, "size asked of", &(call_stack){0});
    return record.heap ? record.size : tn_route_usable_size(block, foreign);
}

void tn_debug_forget(tn_heap *heap)
{
    tn_lock_acquire(&tn_ledger_lock);
    shorten_quarantine(&heap->debug, 0);
    for (tn_link *link; (link = tn_list_pop(&heap->debug.live));) {
        if (is_guarding())
            tn_guard_check(record_of(link), STDERR_FILENO);
        drop(record_of(link));
    }
    tn_lock_release(&tn_ledger_lock);
}

static void check_at_exit(tn_record *record, void *fd)
{
    tn_guard_check(record, *(int *)fd);
}

void tn_debug_finish(int fd, bool lists_leaks)
{
    if (lists_leaks && tn_debug_drop_in)
        tn_debug_drop_in->free_runtime_blocks();
    tn_lock_acquire(&tn_ledger_lock);
    tn_ledger_visit(check_at_exit, &fd);
    tn_lock_release(&tn_ledger_lock);
    if (lists_leaks)
        tn_guard_list_leaks(fd);
}

typedef struct search {
    const char *address;
    const tn_record *found;
} search;

static void match(tn_record *record, void *context)
{
    search *wanted = context;
    size_t red = is_guarding() ? TN_RED_BYTES : 0;
    uintptr_t offset = (uintptr_t)wanted->address - (uintptr_t)tn_record_block(record);
    if (offset + red < tn_max(record->size + 2 * red, 1))
        wanted->found = record;
}

bool tn_debug_describe(const char *address, tn_text *text)
{
    if (!tn_lock_try(&tn_ledger_lock)) /* a debugger may have stopped its holder */
        return false;
    search wanted = {address, tn_ledger_find(address)};
    if (!wanted.found)
        tn_ledger_visit(match, &wanted);
    const tn_record *record = wanted.found;
    if (record)
        tn_text_add(text, "byte %td of a %s %zu-byte block at %p, in heap \"%s\"",
                    address - tn_record_block(record), record->is_freed ? "free" : "live",
                    (size_t)record->size, (void *)tn_record_block(record), record->heap->name.text);
    tn_lock_release(&tn_ledger_lock);
    return record != NULL;
}

void tn_debug_freeze(bool frozen)
{
    tn_lock_freeze(&tn_ledger_lock, frozen);
}
