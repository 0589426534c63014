#include "footprint.h"

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <tenure/tenure.h>

#include "os/memory.h"
#include "plan.h"
#include "pool/pool.h"
#include "pool/sampler.h"
#include "support/require.h"

_Atomic ptrdiff_t libc_block_count;
static _Atomic size_t unpaid_bytes, mapped_bytes;

/* ---- Counting ---- */

WRAP(tn_budget_charge);
tn_budget *__wrap_tn_budget_charge(tn_budget *budget, const tn_budget *top, tn_part part,
                                   size_t bytes)
{
    if (budget != top && plan_strikes(FAULT_CHARGE))
        return budget;
    unpaid_bytes += budget ? 0 : bytes;
    return __real_tn_budget_charge(budget, top, part, bytes);
}

WRAP(tn_budget_refund);
void __wrap_tn_budget_refund(tn_budget *budget, const tn_budget *top, tn_part part, size_t bytes)
{
    unpaid_bytes -= budget ? 0 : bytes;
    __real_tn_budget_refund(budget, top, part, bytes);
}

/* The page map keeps its leaves, and how many it needs depends on where the kernel maps. */
static size_t unless_leaf(size_t size)
{
    return size == tn_round_up(sizeof(tn_leaf), tn_os_page_size()) ? 0 : size;
}

WRAP(mmap);
void *__wrap_mmap(void *at, size_t size, int protection, int flags, int fd, off_t offset)
{
    if (fd >= 0 && plan_strikes(FAULT_FILE)) {
        errno = ENOMEM;
        return MAP_FAILED;
    }
    void *start = __real_mmap(at, size, protection, flags, fd, offset);
    mapped_bytes += start == MAP_FAILED ? 0 : unless_leaf(size);
    return start;
}

WRAP(munmap);
int __wrap_munmap(void *start, size_t size)
{
    int result = __real_munmap(start, size);
    mapped_bytes -= result ? 0 : unless_leaf(size);
    return result;
}

/* A move to a fixed place takes that of what was mapped there. */
WRAP(mremap);
void *__wrap_mremap(void *start, size_t size, size_t new_size, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    void *to = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    void *moved = __real_mremap(start, size, new_size, flags, to);
    mapped_bytes += moved == MAP_FAILED ? 0 : (to ? 0 : new_size) - size;
    return moved;
}

/* ---- Reading ---- */

static ptrdiff_t descriptor_count(void)
{
    DIR *folder = opendir("/proc/self/fd");
    REQUIRE(folder);
    ptrdiff_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static size_t bytes_of(const tn_catalog *catalog)
{
    return catalog->bytes.mapped_bytes + catalog->places.mapped_bytes +
           catalog->by_hash.pairs.mapped_bytes;
}

/* The profile keeps every stack that it has met. */
static void add_samples(const tn_samples *samples, void *context)
{
    footprint *sum = context;
    TN_VECTOR_EACH (const tn_site, site, &samples->sites)
        sum->of[SAMPLED] += (ptrdiff_t)site->in_use.bytes;
    sum->of[MAPPED] -= (ptrdiff_t)(bytes_of(&samples->stacks) + bytes_of(&samples->functions) +
                                   samples->sites.mapped_bytes);
}

/* A worker's spare chunks are its own to trim. */
footprint footprint_take(void)
{
    tn_trim();
    tn_pool *pool = &tn_system_pool;
    tn_pool_check(pool);
    tn_usage usage = tn_usage_read(NULL);
    footprint sum = {{
        [CHARGED] = (ptrdiff_t)(usage.total.bytes - usage.chunk_pool.bytes),
        [UNPAID] = (ptrdiff_t)unpaid_bytes,
        [SPANS] = (ptrdiff_t)(tn_pool_used(pool) - usage.chunk_pool.bytes),
        [BLOCKS] = (ptrdiff_t)(usage.allocations - usage.frees),
        [LIBC_BLOCKS] = libc_block_count,
        [MAPPED] = (ptrdiff_t)(mapped_bytes - pool->reserved_bytes),
        [DESCRIPTORS] = descriptor_count(),
    }};
    tn_sampler_read(add_samples, &sum);
    return sum;
}

void footprint_require_within(footprint now, footprint most, unsigned struck)
{
    static const char *const texts[] = {
#define X(name, text) text,
        FIGURES(X)
#undef X
    };
    /* A descriptor that cannot be examined may have become the program's, so it is left open. */
    static const unsigned excuses[FIGURE_COUNT] = {
        [MAPPED] = TN_CALL_UNMAP, [DESCRIPTORS] = FAULT_STATUS};
    for (figure i = 0; i < FIGURE_COUNT; i++) {
        if (now.of[i] > most.of[i] && !(struck & excuses[i])) {
            (void)fprintf(stderr, "leaked: %td %s\n", now.of[i] - most.of[i], texts[i]);
            abort();
        }
    }
}
