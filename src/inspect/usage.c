#include <tenure/inspect.h>

#include "base/check.h"
#include "base/sized.h"
#include "pool/pool.h"

#include <errno.h>
#include <unistd.h>

static tn_held held_by(const tn_budget *budget)
{
    size_t bytes = TN_PEEK(budget->bytes);
    return (tn_held){.bytes = bytes, .peak_bytes = tn_max(bytes, TN_PEEK(budget->peak_bytes))};
}

void tn_impl_usage_read(tn_usage *usage, size_t usage_size)
{
    tn_pool *pool = &tn_system_pool;
    tn_usage known = {.total = held_by(&tn_budget_total),
                      .heap = held_by(&tn_budget_heap),
                      .zone = held_by(&tn_budget_zone),
                      .gc = held_by(&tn_budget_gc)};
    tn_lock_acquire(&pool->lock);
    known.cushion_bytes = pool->dirty.bytes;
    known.reserved_bytes = pool->reserved_bytes + pool->mapping_bytes;
    tn_lock_release(&pool->lock);
    tn_copy_sized(usage, usage_size, &known, sizeof known);
}

static TN_PRINTF(2) void print_line(int fd, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_write_line(fd, "", format, arguments);
    va_end(arguments);
}

static void print_row(int fd, const char *name, tn_held held)
{
    print_line(fd, "%-8s %12zu %12zu", name, held.bytes / TN_KIB, held.peak_bytes / TN_KIB);
}

void tn_usage_print(int fd)
{
    tn_usage usage = tn_usage_read();
    print_line(fd, "tenure: memory of %.100s (process %d)", program_invocation_short_name,
               (int)getpid());
    print_line(fd, "%-8s %12s %12s", "", "held KiB", "peak KiB");
    print_row(fd, "heap", usage.heap);
    print_row(fd, "zone", usage.zone);
    print_row(fd, "gc", usage.gc);
    print_row(fd, "total", usage.total);
    print_line(fd, "%-8s %12zu", "cushion", usage.cushion_bytes / TN_KIB);
    print_line(fd, "%-8s %12zu", "reserved", usage.reserved_bytes / TN_KIB);
}
