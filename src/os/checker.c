#include "os/checker.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): present only under AddressSanitizer */
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);
__attribute__((weak)) void *__asan_region_is_poisoned(void *start, size_t size);
__attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);
/* NOLINTEND(bugprone-reserved-identifier) */

/* memcheck's first three requests, in the order of tn_access. */
#define MEMCHECK_REQUEST_BASE ((uintptr_t)'M' << 24 | (uintptr_t)'C' << 16)

bool tn_checker_is_present;

/* Valgrind takes these rotations, which undo each other, as a call. Returns 0 on a real CPU and
 * under its other tools, so that callgrind measures the heap as it normally runs. */
static uintptr_t ask_memcheck(const void *start, size_t size, tn_access access)
{
    uintptr_t words[6] = {MEMCHECK_REQUEST_BASE + access, (uintptr_t)start, size};
#if defined(__x86_64__)
    uintptr_t answer = 0;
    __asm__ volatile("rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi; rolq $51, %%rdi;"
                     "xchgq %%rbx, %%rbx"
                     : "+d"(answer)
                     : "a"(words)
                     : "cc", "memory");
#else
    register uintptr_t answer __asm__("x3") = 0;
    register uintptr_t *request __asm__("x4") = words;
    __asm__ volatile("ror x12, x12, 3; ror x12, x12, 13; ror x12, x12, 51; ror x12, x12, 61;"
                     "orr x10, x10, x10"
                     : "+r"(answer)
                     : "r"(request)
                     : "cc", "memory");
#endif
    return answer;
}

TN_STARTUP void tn_checker_find(void)
{
    tn_checker_is_present =
        __asan_poison_memory_region || ask_memcheck(&tn_checker_is_present, 1, TN_ACCESS_FULL);
}

void tn_checker_tell(const void *start, size_t size, tn_access access)
{
    if (!__asan_poison_memory_region)
        ask_memcheck(start, size, access);
    else if (access == TN_ACCESS_NONE)
        __asan_poison_memory_region(start, size);
    else
        __asan_unpoison_memory_region(start, size);
}

bool tn_checker_forbids(const void *start, size_t size)
{
    return __asan_region_is_poisoned && __asan_region_is_poisoned((void *)start, size);
}

void tn_checker_add_roots(const void *start, size_t size)
{
    if (__lsan_register_root_region)
        __lsan_register_root_region(start, size);
}
