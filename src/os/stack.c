#include "os/stack.h"

#include "base/bits.h"
#include "base/check.h"
#include "os/checker.h"
#include "os/fault.h"

#include <errno.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): present only under AddressSanitizer */
__attribute__((weak)) void *__asan_get_current_fake_stack(void);
__attribute__((weak)) void *__asan_addr_is_in_fake_stack(void *fake_stack, void *address,
                                                         void **begin, void **end);
/* NOLINTEND(bugprone-reserved-identifier) */

/* For the main thread, musl gives only as much as the stack has grown to. That is the stack at
 * whose top the kernel left AT_RANDOM; a thread's id cannot tell, in the child of a fork. */
static size_t full_size(uintptr_t high, size_t size)
{
#ifndef __GLIBC__
    struct rlimit limit;
    uintptr_t mark = getauxval(AT_RANDOM);
    if (mark > high - size && mark < high + (size_t)getpagesize() &&
        getrlimit(RLIMIT_STACK, &limit) == 0)
        return tn_max(size, tn_min(limit.rlim_cur, high / 8)); /* it may have no limit */
#endif
    (void)high;
    return size;
}

int tn_os_stack_find(tn_stack *stack)
{
    /* For the main thread this reads /proc/self/maps, too slow to repeat at each attach. */
    static TN_THREAD_LOCAL char *high;
    static TN_THREAD_LOCAL size_t size;
    if (!size) {
        pthread_attr_t attributes;
        int error = tn_fault_strikes(TN_CALL_THREAD)
                        ? ENOMEM
                        : pthread_getattr_np(pthread_self(), &attributes);
        if (error)
            return error;
        void *low;
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
        high = (char *)low + size;
        size = full_size((uintptr_t)high, size);
    }
    *stack = (tn_stack){.low = high - size, .high = high};
    return 0;
}

/* Only callee-saved registers can hold anything across the call that led here. One that this
 * function has already reused is in its frame, above `saved`. setjmp would scramble some. */
TN_NOINLINE TN_UNSANITIZED void tn_os_stack_freeze(tn_stack *stack, void (*work)(void *),
                                                   void *argument)
{
#if defined(__x86_64__)
    uintptr_t saved[6];
    __asm__ volatile("mov %%rbx, 0(%1); mov %%rbp, 8(%1); mov %%r12, 16(%1);"
                     "mov %%r13, 24(%1); mov %%r14, 32(%1); mov %%r15, 40(%1)"
                     : "=m"(saved)
                     : "a"(saved));
#elif defined(__aarch64__)
    uintptr_t saved[20];
    __asm__ volatile("stp x19, x20, [%1]; stp x21, x22, [%1, 16]; stp x23, x24, [%1, 32];"
                     "stp x25, x26, [%1, 48]; stp x27, x28, [%1, 64]; stp x29, x30, [%1, 80];"
                     "stp d8, d9, [%1, 96]; stp d10, d11, [%1, 112]; stp d12, d13, [%1, 128];"
                     "stp d14, d15, [%1, 144]"
                     : "=m"(saved)
                     : "r"(saved));
#else
#error "Tenure supports x86-64 and AArch64"
#endif
    /* From the stack pointer, since on AArch64 a frame's saved registers lie below its locals. */
#if defined(__x86_64__)
    stack->top = (const char *)saved;
#else
    __asm__ volatile("mov %0, sp" : "=r"(stack->top));
#endif
    stack->fake_frames = __asan_get_current_fake_stack ? __asan_get_current_fake_stack() : NULL;
    work(argument);
    __asm__ volatile("" : : "m"(saved)); /* the frame outlives `work` */
    stack->top = NULL;
}

/* A stack has words that were never written, and memcheck would report each use of one. */
static TN_NOINLINE TN_UNSANITIZED uintptr_t vouch_for(uintptr_t word)
{
    tn_checker_tell(&word, sizeof word, TN_ACCESS_FULL);
    return word;
}

TN_UNSANITIZED void tn_os_stack_scan(const tn_stack *stack, void (*visit)(void *, uintptr_t),
                                     void *argument)
{
    if (stack->top < stack->low || stack->top >= stack->high)
        tn_fatal("a mutator was used off its thread's stack: a fiber needs tn_fiber_register, and "
                 "each switch tn_fiber_switch");
    for (const uintptr_t *at = (const void *)stack->top; (const char *)(at + 1) <= stack->high;
         at++) {
        uintptr_t word = *at;
        if (tn_checker_is_present && !stack->fake_frames)
            word = vouch_for(word);
        visit(argument, word);
        void *begin, *end;
        if (stack->fake_frames &&
            __asan_addr_is_in_fake_stack(stack->fake_frames, (void *)word, &begin, &end))
            for (const uintptr_t *local = begin; local < (const uintptr_t *)end; local++)
                visit(argument, *local);
    }
}
