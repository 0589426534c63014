/* musl declares these calls and leaves them out. This is as much of them as the tests' fibers use:
 * getcontext only prepares for makecontext, and a fiber takes at most one int and never returns. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <ucontext.h>

typedef struct __attribute__((may_alias)) place {
    jmp_buf registers;
    void (*entry)(void); /* NULL once it has started */
    uintptr_t stack_top;
    int argument;
} place;

_Static_assert(sizeof(place) <= sizeof(mcontext_t), "a place is kept where the registers would be");

static place *place_of(const ucontext_t *context)
{
    return (place *)&context->uc_mcontext;
}

static void start(place *fresh)
{
    void (*entry)(int) = (void (*)(int))fresh->entry;
    fresh->entry = NULL;
    entry(fresh->argument);
    abort();
}

int getcontext(ucontext_t *context)
{
    place_of(context)->entry = NULL;
    return 0;
}

void makecontext(ucontext_t *context, void (*entry)(void), int count, ...)
{
    uintptr_t end = (uintptr_t)context->uc_stack.ss_sp + context->uc_stack.ss_size;
    va_list arguments;
    va_start(arguments, count);
    *place_of(context) = (place){
        .entry = entry, .stack_top = end / 16 * 16, .argument = count ? va_arg(arguments, int) : 0};
    va_end(arguments);
}

/* A return address of 0 ends a trace of the new stack. */
int setcontext(const ucontext_t *context)
{
    place *to = place_of(context);
    if (!to->entry)
        longjmp(to->registers, 1);
#if defined(__x86_64__)
    __asm__ volatile("mov %0, %%rsp; push $0; jmp *%1"
                     :
                     : "r"(to->stack_top), "r"(start), "D"(to)
                     : "memory");
#else
    __asm__ volatile("mov sp, %0; mov x16, %1; mov x0, %2; mov x30, xzr; br x16"
                     :
                     : "r"(to->stack_top), "r"(start), "r"(to)
                     : "x0", "x16", "x30", "memory");
#endif
    __builtin_unreachable();
}

int swapcontext(ucontext_t *from, const ucontext_t *to)
{
    place_of(from)->entry = NULL;
    if (setjmp(place_of(from)->registers))
        return 0;
    return setcontext(to);
}
