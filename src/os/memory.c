#include "os/memory.h"

#include "base/check.h"
#include "os/fault.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

static size_t pretended_page_size;

size_t tn_os_page_size(void)
{
    return pretended_page_size ? pretended_page_size : (size_t)getpagesize();
}

void tn_os_pretend_page_size(size_t size)
{
    pretended_page_size = size;
}

/* A kernel refuses such a start, which advice would never notice, and rounds such a size up. */
void tn_os_check_pages(const void *start, size_t size)
{
    if (pretended_page_size && ((uintptr_t)start | size) % pretended_page_size)
        tn_fatal("%zu bytes at %p are not whole pages", size, start);
    TN_ASSERT(((uintptr_t)start | size) % tn_os_page_size() == 0);
}

static char *map_anywhere(size_t size, int protection)
{
    if (tn_fault_strikes(TN_CALL_MAP))
        return NULL;
    int saved_errno = errno;
    void *start = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = saved_errno;
    return start == MAP_FAILED ? NULL : start;
}

static bool unmap(char *start, size_t size)
{
    if (tn_fault_strikes(TN_CALL_UNMAP))
        return false;
    int saved_errno = errno;
    bool done = munmap(start, size) == 0;
    errno = saved_errno;
    return done;
}

static void *map(size_t size, size_t alignment, int protection)
{
    tn_os_check_pages(NULL, size);
    size_t slack = tn_max(alignment, tn_os_page_size()) - (size_t)getpagesize();
    char *raw = map_anywhere(size + slack, protection);
    if (!raw || !slack)
        return raw;

    /* The kernel maps downward, so keeping the top lets this mapping merge with the last. Slack
     * that cannot be unmapped is never touched, and costs only address space. */
    char *start = tn_align_down(raw + slack, tn_max(alignment, tn_os_page_size()));
    size_t before = (size_t)(start - raw);
    if (before)
        unmap(raw, before);
    if (before < slack)
        unmap(start + size, slack - before);
    return start;
}

void *tn_os_map(size_t size, size_t alignment)
{
    return map(size, alignment, PROT_READ | PROT_WRITE);
}

void *tn_os_reserve(size_t size, size_t alignment)
{
    return map(size, alignment, PROT_NONE);
}

static bool protect(void *start, size_t size, int protection)
{
    tn_os_check_pages(start, size);
    if (tn_fault_strikes(TN_CALL_PROTECT))
        return false;
    int saved_errno = errno;
    bool done = mprotect(start, size, protection) == 0;
    errno = saved_errno;
    return done;
}

bool tn_os_open(void *start, size_t size)
{
    return protect(start, size, PROT_READ | PROT_WRITE);
}

bool tn_os_seal(void *start, size_t size)
{
    return protect(start, size, PROT_READ);
}

bool tn_os_unmap(void *start, size_t size)
{
    tn_os_check_pages(start, size);
    return unmap(start, size);
}

/* Left to itself, the kernel would not keep a pretended page's alignment. */
static void *move_to_pretended_pages(void *start, size_t size, size_t new_size)
{
    char *to = map(new_size, 1, PROT_NONE);
    void *moved =
        to ? mremap(start, size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, to) : MAP_FAILED;
    if (to && moved == MAP_FAILED)
        unmap(to, new_size);
    return moved;
}

void *tn_os_remap(void *start, size_t size, size_t new_size)
{
    tn_os_check_pages(start, size | new_size);
    if (tn_fault_strikes(TN_CALL_REMAP))
        return NULL;
    bool may_move = !TN_UNDER_TSAN; /* which does not follow a move */
    int saved_errno = errno;
    void *moved =
        mremap(start, size, new_size, may_move && !pretended_page_size ? MREMAP_MAYMOVE : 0);
    if (moved == MAP_FAILED && may_move && pretended_page_size)
        moved = move_to_pretended_pages(start, size, new_size);
    errno = saved_errno;
    return moved == MAP_FAILED ? NULL : moved;
}

static bool advise(tn_call call, void *start, size_t size, int advice)
{
    tn_os_check_pages(start, size);
    if (tn_fault_strikes(call))
        return false;
    int saved_errno = errno;
    bool done = madvise(start, size, advice) == 0;
    errno = saved_errno;
    return done;
}

bool tn_os_discard(void *start, size_t size)
{
    return advise(TN_CALL_DISCARD, start, size, MADV_DONTNEED);
}

/* Returns 0 or an errno. */
static int probe(const void *start, size_t size, unsigned char *residency)
{
    if (tn_fault_strikes(TN_CALL_PROBE))
        return EAGAIN;
    int saved_errno = errno;
    int error = mincore(tn_align_down(start, (size_t)getpagesize()), size, residency) ? errno : 0;
    errno = saved_errno;
    return error;
}

bool tn_os_may_be_mapped(const void *address)
{
    unsigned char residency;
    return probe(address, 1, &residency) != ENOMEM;
}

size_t tn_os_resident_bytes(const void *start, size_t size)
{
    unsigned char residency[TN_PROBE_BYTES / (4 * TN_KIB)];
    size_t page_size = (size_t)getpagesize(), bytes = 0;
    const uintptr_t first = (uintptr_t)start, end = first + size;
    for (uintptr_t at = tn_round_down(first, page_size); at < end; at += TN_PROBE_BYTES) {
        size_t length = tn_min(end - at, TN_PROBE_BYTES);
        if (probe((const void *)at, length, residency))
            continue;
        for (uintptr_t page = at, i = 0; page < at + length; page += page_size, i++)
            if (residency[i] & 1)
                bytes += tn_min(page + page_size, end) - tn_max(page, first);
    }
    return bytes;
}

bool tn_os_is_mostly_resident(const void *start)
{
    return tn_os_resident_bytes(start, TN_PROBE_BYTES) >= TN_PROBE_BYTES / 4 * 3;
}

void tn_os_prefault(void *start, size_t size)
{
    char *first = tn_align_down(start, tn_os_page_size());
    char *end = tn_align_up((char *)start + size, tn_os_page_size());
    advise(TN_CALL_ADVISE, first, (size_t)(end - first), MADV_POPULATE_WRITE);
}

void tn_os_allow_huge(void *start, size_t size, bool allowed)
{
    advise(TN_CALL_ADVISE, start, size, allowed ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}
