/* Reading and printing the counts. */
#include <tenure/inspect.h>

#include "base/sized.h"
#include "heap/registry.h"
#include "pool/pools.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

/* More would bury the rest of the report. */
#define PRINTED_BUDGETS_MAX 200

static const size_t part_offsets[] = {[TN_PART_HEAP] = offsetof(tn_usage, heap),
                                      [TN_PART_ZONE] = offsetof(tn_usage, zone),
                                      [TN_PART_SCRATCH] = offsetof(tn_usage, scratch),
                                      [TN_PART_GC] = offsetof(tn_usage, gc),
                                      [TN_PART_CODE] = offsetof(tn_usage, code),
                                      [TN_PART_CHUNK_POOL] = offsetof(tn_usage, chunk_pool),
                                      [TN_PART_COUNT] = offsetof(tn_usage, total)};

static tn_held *part_of(tn_usage *usage, size_t part)
{
    return (tn_held *)(void *)((char *)usage + part_offsets[part]);
}

static tn_held read_gauge(const tn_gauge *gauge)
{
    size_t bytes = TN_PEEK(gauge->bytes);
    return (tn_held){.bytes = bytes, .peak_bytes = tn_max(bytes, TN_PEEK(gauge->peak_bytes))};
}

static void add_pool(tn_pool *pool, void *context)
{
    tn_usage *usage = context;
    tn_lock_acquire(&pool->lock);
    usage->cushion_bytes += pool->dirty.bytes;
    usage->reserved_bytes += pool->reserved_bytes + pool->mapping_bytes;
    tn_lock_release(&pool->lock);
}

static tn_usage read_usage(const tn_budget *budget)
{
    tn_tally tally = {0};
    tn_heaps_tally(budget, &tally);
    tn_usage usage = {.allocations = tally.allocations,
                      .frees = tally.frees,
                      .allocated_bytes = tally.allocated_bytes,
                      .freed_bytes = tally.freed_bytes,
                      .total = read_gauge(&budget->total)};
    for (size_t part = 0; part < TN_PART_COUNT; part++)
        *part_of(&usage, part) = read_gauge(&budget->parts[part]);
    tn_pools_visit(add_pool, &usage);
    return usage;
}

void tn_impl_usage_read(const tn_budget *budget, tn_usage *usage, size_t usage_size)
{
    tn_usage known = read_usage(tn_budget_or_root(budget));
    tn_copy_sized(usage, usage_size, &known, sizeof known);
}

static void print_count(int fd, const char *name, uint64_t blocks, uint64_t bytes)
{
    tn_print(fd, "%-12s %12" PRId64 " %16" PRId64, name, (int64_t)blocks, (int64_t)bytes);
}

static void print_counts(int fd, const tn_usage *usage)
{
    tn_print(fd, "%-12s %12s %16s", "", "blocks", "bytes");
    print_count(fd, "allocated", usage->allocations, usage->allocated_bytes);
    print_count(fd, "freed", usage->frees, usage->freed_bytes);
    print_count(fd, "live", usage->allocations - usage->frees,
                usage->allocated_bytes - usage->freed_bytes);
}

typedef struct budget_row {
    tn_name name;
    unsigned depth;
    size_t limit_bytes;
    tn_held held;
} budget_row;

typedef struct budget_table {
    size_t count;
    budget_row rows[PRINTED_BUDGETS_MAX];
} budget_table;

static void add_row(const tn_budget *budget, unsigned depth, void *context)
{
    budget_table *table = context;
    if (table->count++ < PRINTED_BUDGETS_MAX)
        table->rows[table->count - 1] = (budget_row){
            budget->name, depth, TN_PEEK(budget->limit_bytes), read_gauge(&budget->total)};
}

/* The rows are copied out first, since a write may block. */
static void print_budgets(int fd)
{
    budget_table table = {0};
    tn_budgets_visit(add_row, &table);
    tn_print(fd, "%12s %12s %12s  %s", "held KiB", "peak KiB", "limit KiB", "budget");
    for (size_t i = 0; i < tn_min(table.count, PRINTED_BUDGETS_MAX); i++) {
        const budget_row *row = &table.rows[i];
        char limit[24] = "-";
        if (row->limit_bytes)
            tn_text_add(&(tn_text){limit, sizeof limit}, "%zu", row->limit_bytes / TN_KIB);
        tn_print(fd, "%12zu %12zu %12s  %*s%s", row->held.bytes / TN_KIB,
                 row->held.peak_bytes / TN_KIB, limit, (int)tn_min(row->depth, 20) * 2, "",
                 row->name.text);
    }
    if (table.count > PRINTED_BUDGETS_MAX)
        tn_print(fd, "and %zu more budgets", table.count - PRINTED_BUDGETS_MAX);
}

void tn_usage_print(int fd)
{
    tn_usage usage = read_usage(&tn_root_budget);
    tn_print(fd, "tenure: memory of %.100s (process %d)", program_invocation_short_name,
             (int)getpid());
    print_counts(fd, &usage);
    tn_print(fd, "%-12s %12s %16s", "", "held KiB", "peak KiB");
    for (tn_part part = 0; part <= TN_PART_COUNT; part++) {
        const tn_held *held = part_of(&usage, part);
        tn_print(fd, "%-12s %12zu %16zu", tn_part_name(part), held->bytes / TN_KIB,
                 held->peak_bytes / TN_KIB);
    }
    tn_print(fd, "%-12s %12zu", "cushion", usage.cushion_bytes / TN_KIB);
    tn_print(fd, "%-12s %12zu", "reserved", usage.reserved_bytes / TN_KIB);
    print_budgets(fd);
}

void tn_impl_usage_print_change(int fd, const tn_usage *given_before, const tn_usage *given_after,
                                size_t usage_size)
{
    tn_usage before, after;
    tn_copy_sized(&before, sizeof before, given_before, usage_size);
    tn_copy_sized(&after, sizeof after, given_after, usage_size);
    tn_print(fd, "tenure: change between two readings");
    print_counts(fd, &(tn_usage){.allocations = after.allocations - before.allocations,
                                 .frees = after.frees - before.frees,
                                 .allocated_bytes = after.allocated_bytes - before.allocated_bytes,
                                 .freed_bytes = after.freed_bytes - before.freed_bytes});
    tn_print(fd, "%-12s %29s", "", "held bytes");
    for (tn_part part = 0; part <= TN_PART_COUNT; part++)
        tn_print(fd, "%-12s %+29" PRId64, tn_part_name(part),
                 (int64_t)(part_of(&after, part)->bytes - part_of(&before, part)->bytes));
}
