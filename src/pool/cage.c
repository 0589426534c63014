/* Cages. Each is an inaccessible reservation, which its pool opens from the low end as it grows. */
#include "base/check.h"
#include "base/options.h"
#include "os/memory.h"
#include "pool/pool.h"
#include "pool/pools.h"

#define GUARD_BYTES ((size_t)sizeof(uint64_t) << 32)
#define PAGE_MAX_BYTES (64 * TN_KIB)

enum { CAGE_COUNT = 2 };

static const tn_cage no_cage = {.mask = UINTPTR_MAX};

/* Each descriptor has a page here to itself, so that no writable pointer leads to it. */
static char descriptor_pages[(CAGE_COUNT + 1) * PAGE_MAX_BYTES];

static tn_pool pools[CAGE_COUNT];
static bool is_made[CAGE_COUNT];
static tn_lock lock;
static bool is_avoided;

void tn_cages_avoid(void)
{
    is_avoided = true;
}

void tn_cages_freeze(bool frozen)
{
    tn_lock_freeze(&lock, frozen);
}

/* Returns false, with nothing reserved, if the system refuses. */
static bool reserve(tn_cage *cage, tn_pool *pool, size_t size)
{
    char *base = tn_os_reserve(size + GUARD_BYTES, size);
    if (!base)
        return false;
    *cage = (tn_cage){.base = (uintptr_t)base, .mask = size - 1, .pool = pool};
    if (!tn_os_seal(cage, tn_os_page_size())) {
        tn_os_unmap(base, size + GUARD_BYTES);
        return false;
    }
    /* The lowest addresses stay closed, so that NULL still faults once it has been caged. */
    tn_pool_set_up(pool, TN_SOURCE_CAGE, base + TN_HUGE_PAGE_BYTES, base + size);
    return true;
}

static void make(tn_cage *cage, tn_pool *pool, const char *name)
{
    size_t mode = tn_option_get(TN_OPTION_CAGES), size = tn_option_get(TN_OPTION_CAGE_SIZE);
    bool is_wanted = mode == TN_CAGES_REQUIRED || (mode == TN_CAGES_ON && !is_avoided);
    if (is_wanted && size <= TN_SPAN_MAX_BYTES &&
        reserve(cage, pool, (size_t)2 << tn_log2(size - 1)))
        return;
    if (mode == TN_CAGES_REQUIRED)
        tn_fatal("cannot reserve %zu MiB of address space for the %s cage and its guard, and "
                 "TENURE_CAGES=required",
                 size / TN_MIB + GUARD_BYTES / TN_MIB, name);
    *cage = no_cage;
    tn_os_seal(cage, tn_os_page_size());
}

const tn_cage *tn_cage_of(tn_kind kind)
{
    if (kind == TN_KIND_PRIMARY)
        return &no_cage;
    size_t index = (size_t)kind - TN_KIND_PRIMITIVE;
    if (index >= CAGE_COUNT)
        tn_fatal("%d is not a tn_kind", (int)kind);
    tn_cage *cage =
        (tn_cage *)(void *)(tn_align_up(descriptor_pages, PAGE_MAX_BYTES) + index * PAGE_MAX_BYTES);
    /* Acquire: pairs with the release below. */
    if (TN_LIKELY(__atomic_load_n(&is_made[index], __ATOMIC_ACQUIRE)))
        return cage;
    tn_lock_acquire(&lock);
    if (!is_made[index])
        make(cage, &pools[index], kind == TN_KIND_PRIMITIVE ? "primitive" : "value");
    __atomic_store_n(&is_made[index], true, __ATOMIC_RELEASE);
    tn_lock_release(&lock);
    return cage;
}
