#include "os/executable.h"

#include "os/fault.h"
#include "os/memory.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A filter may refuse with any errno that it likes. */
static int cause_of_failure(void)
{
    return errno == ENOMEM || errno == EAGAIN ? ENOMEM : EPERM;
}

int tn_os_make_executable(void *start, size_t size)
{
    tn_os_check_pages(start, size);
    if (tn_fault_strikes(TN_CALL_PROTECT))
        return ENOMEM;
    __builtin___clear_cache(start, (char *)start + size);
    return mprotect(start, size, PROT_READ | PROT_EXEC) ? cause_of_failure() : 0;
}

void tn_os_announce_code(void *start, size_t size)
{
    tn_os_check_pages(start, size);
    if (mprotect(start, size, PROT_READ | PROT_EXEC) == 0)
        mprotect(start, size, PROT_NONE);
}

/* The kernel keeps the address space locked from unmapping `to` until the pages have arrived, and
 * a fault waits for that lock. */
int tn_os_move_over(void *to, void *from, size_t size)
{
    tn_os_check_pages(to, size);
    tn_os_check_pages(from, size);
    if (tn_fault_strikes(TN_CALL_REMAP))
        return ENOMEM;
    void *moved = mremap(from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to);
    return moved == MAP_FAILED ? cause_of_failure() : 0;
}

#if defined(__aarch64__)
/* From linux/membarrier.h, which a libc need not ship. */
enum { MEMBARRIER_SYNC_CORE = 1 << 5, MEMBARRIER_REGISTER_SYNC_CORE = 1 << 6 };

/* Cache maintenance reaches every core, but each must also drop what it has already fetched. The
 * barrier is refused until the process has registered for it. */
void tn_os_show_code(void *start, size_t size)
{
    __builtin___clear_cache(start, (char *)start + size);
    if (syscall(SYS_membarrier, MEMBARRIER_SYNC_CORE, 0, 0) != 0 &&
        syscall(SYS_membarrier, MEMBARRIER_REGISTER_SYNC_CORE, 0, 0) == 0)
        syscall(SYS_membarrier, MEMBARRIER_SYNC_CORE, 0, 0);
}
#else
/* x86-64 keeps instruction caches coherent, and a change of mapping interrupts the other cores. */
void tn_os_show_code(void *start, size_t size)
{
    (void)start;
    (void)size;
}
#endif
