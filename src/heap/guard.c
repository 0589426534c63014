#include "heap/guard.h"

#include "base/check.h"
#include "heap/route.h"
#include "os/trace.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Filling more would make a huge, sparsely used block resident. */
#define JUNK_MAX_BYTES TN_MIB

enum { RED = 0xfb, JUNK = 0xaa, FREED = 0xdd };
enum { LISTED_LEAKS_MAX = 20 };

static size_t rear_size(size_t size)
{
    return tn_round_up(size, TN_GRANULE) - size + TN_RED_BYTES;
}

char *tn_guard_wrap(tn_heap *heap, unsigned front_shift, size_t size, bool zeroed)
{
    size_t front = (size_t)1 << front_shift, whole = front + size + rear_size(size);
    char *base = zeroed ? tn_route_alloc_zeroed(&heap->shared, whole)
                        : tn_route_alloc_aligned(&heap->shared, front, whole);
    if (!base)
        return NULL;
    char *block = base + front;
    memset(block - TN_RED_BYTES, RED, TN_RED_BYTES);
    memset(block + size, RED, rear_size(size));
    return zeroed ? block : memset(block, JUNK, tn_min(size, JUNK_MAX_BYTES));
}

void tn_guard_unwrap(char *block, unsigned front_shift)
{
    tn_route_free(block - ((size_t)1 << front_shift), NULL);
}

void tn_guard_poison(const tn_record *record)
{
    memset(tn_record_block(record), FREED, record->size);
}

static void print_stack(int fd, const char *title, const tn_trace *trace)
{
    if (!trace)
        return;
    tn_print(fd, "  %s:", title);
    tn_os_trace_print(fd, trace->frames, trace->frame_count);
}

/* Lets go of the ledger first. Printing a stack takes the loader's lock, whose holder may be
 * freeing; and the program's handler for SIGABRT may allocate. */
static _Noreturn void stop(int fd, tn_record record, const tn_trace *found_at)
{
    tn_lock_release(&tn_ledger_lock);
    print_stack(fd, "found at", found_at);
    print_stack(fd, "allocated by", record.allocated_by);
    print_stack(fd, "freed by", record.freed_by);
    abort();
}

void tn_guard_reject_freed(const tn_record *record, const char *action, const tn_trace *by)
{
    tn_message("%s %p, a freed block of %zu bytes", action, (void *)tn_record_block(record),
               (size_t)record->size);
    stop(STDERR_FILENO, *record, by);
}

static void check_fill(const tn_record *record, int fd, const char *fault, const char *start,
                       size_t size, unsigned char fill)
{
    if (!size || (*(const unsigned char *)start == fill && !memcmp(start, start + 1, size - 1)))
        return;
    while (*(const unsigned char *)start == fill)
        start++;
    const char *block = tn_record_block(record);
    tn_print(fd, "tenure: %s: byte %td of the %zu-byte block at %p was written", fault,
             start - block, (size_t)record->size, (const void *)block);
    stop(fd, *record, NULL);
}

void tn_guard_check(const tn_record *record, int fd)
{
    const char *block = tn_record_block(record);
    size_t size = record->size;
    if (record->is_freed)
        check_fill(record, fd, "write after free", block, size, FREED);
    check_fill(record, fd, "heap overflow", block + size, rear_size(size), RED);
    check_fill(record, fd, "heap underflow", block - TN_RED_BYTES, TN_RED_BYTES, RED);
}

typedef struct leaks {
    size_t count, bytes, stack_count;
    tn_trace *worst[LISTED_LEAKS_MAX]; /* most bytes first */
} leaks;

static void count_leak(tn_record *record, void *context)
{
    leaks *all = context;
    if (record->is_freed)
        return;
    all->count++;
    all->bytes += record->size;
    if (record->allocated_by) {
        all->stack_count += !record->allocated_by->leaked_count++;
        record->allocated_by->leaked_bytes += record->size;
    }
}

static void rank_leak(tn_record *record, void *context)
{
    tn_trace **worst = ((leaks *)context)->worst, *trace = record->allocated_by;
    for (size_t i = 0; trace && trace->leaked_count && i < LISTED_LEAKS_MAX; i++) {
        if (worst[i] == trace)
            return;
        if (!worst[i] || worst[i]->leaked_bytes < trace->leaked_bytes) {
            memmove(&worst[i + 1], &worst[i], (LISTED_LEAKS_MAX - 1 - i) * sizeof(void *));
            worst[i] = trace;
            return;
        }
    }
}

void tn_guard_list_leaks(int fd)
{
    leaks all = {0};
    tn_lock_acquire(&tn_ledger_lock);
    tn_ledger_visit(count_leak, &all);
    tn_ledger_visit(rank_leak, &all);
    tn_lock_release(&tn_ledger_lock);
    for (size_t i = 0; i < LISTED_LEAKS_MAX && all.worst[i]; i++) {
        const tn_trace *trace = all.worst[i];
        tn_print(fd, "tenure: leak of %zu bytes in %zu block%s", trace->leaked_bytes,
                 trace->leaked_count, trace->leaked_count == 1 ? "" : "s");
        print_stack(fd, "allocated by", trace);
    }
    if (all.stack_count > LISTED_LEAKS_MAX)
        tn_print(fd, "tenure: %zu smaller leaks are not shown", all.stack_count - LISTED_LEAKS_MAX);
    if (all.count)
        tn_print(fd, "tenure: %zu bytes in %zu block%s never freed", all.bytes, all.count,
                 all.count == 1 ? " were" : "s were");
}
