/* C++'s twenty allocation operators, under their mangled names, so that the drop-in needs no C++
 * runtime. It finds the program's only when an allocation fails.
 *
 * A program may replace some operators, and the standard defines the rest in terms of those:
 * `new[]` calls `new`, sized `delete` calls plain `delete`. So the derived forms call through the
 * exported names, which lead to the program's own where it has them.
 */
#include "preload/export.h"

#include "base/check.h"

#include <dlfcn.h>

#define NAMED(symbol) __asm__(#symbol)

/* Weak, so that the compiler does not assume that these definitions are the ones in force. */
#define REPLACEABLE TN_EXPORT __attribute__((weak))

REPLACEABLE void *new_one(size_t size) NAMED(_Znwm);
REPLACEABLE void *new_array(size_t size) NAMED(_Znam);
REPLACEABLE void *new_one_aligned(size_t size, size_t alignment) NAMED(_ZnwmSt11align_val_t);
REPLACEABLE void *new_array_aligned(size_t size, size_t alignment) NAMED(_ZnamSt11align_val_t);
REPLACEABLE void delete_one(void *block) NAMED(_ZdlPv);
REPLACEABLE void delete_array(void *block) NAMED(_ZdaPv);
REPLACEABLE void delete_one_aligned(void *block, size_t alignment) NAMED(_ZdlPvSt11align_val_t);
REPLACEABLE void delete_array_aligned(void *block, size_t alignment) NAMED(_ZdaPvSt11align_val_t);

typedef void (*procedure)(void);

/* Looks in the usual runtimes too, since one that a C program opened may not be in global scope. */
static procedure find_in_runtime(void *scope, const char *symbol)
{
    static const char *const runtimes[] = {"libstdc++.so.6", "libc++.so.1"};
    void *found = dlsym(scope, symbol);
    for (size_t i = 0; !found && i < TN_COUNT_OF(runtimes); i++) {
        void *runtime = dlopen(runtimes[i], RTLD_LAZY | RTLD_NOLOAD);
        found = runtime ? dlsym(runtime, symbol) : NULL;
    }
    return __extension__(procedure) found;
}

static procedure current_new_handler(void)
{
    procedure get = find_in_runtime(RTLD_DEFAULT, "_ZSt15get_new_handlerv");
    return get ? ((procedure(*)(void))get)() : NULL;
}

static TN_NOINLINE void *new_slow(size_t size, size_t alignment)
{
    void *block;
    while (!(block = tn_primary_alloc_aligned(alignment, size))) {
        procedure next = current_new_handler();
        if (!next)
            next = find_in_runtime(RTLD_DEFAULT, "_ZSt17__throw_bad_allocv");
        if (!next)
            tn_fatal("out of memory: operator new(%zu), with no C++ runtime to throw from", size);
        next();
    }
    return block;
}

void *new_one(size_t size)
{
    void *block = tn_primary_alloc_fast(size);
    return TN_LIKELY(block) ? block : new_slow(size, 1);
}

void *new_one_aligned(size_t size, size_t alignment)
{
    return new_slow(size, alignment);
}

void *new_array(size_t size)
{
    return new_one(size);
}

void *new_array_aligned(size_t size, size_t alignment)
{
    return new_one_aligned(size, alignment);
}

void delete_one(void *block)
{
    tn_heap_free(block, &tn_libc_allocator);
}

void delete_one_aligned(void *block, size_t alignment)
{
    (void)alignment;
    tn_heap_free(block, &tn_libc_allocator);
}

void delete_array(void *block)
{
    delete_one(block);
}

void delete_array_aligned(void *block, size_t alignment)
{
    delete_one_aligned(block, alignment);
}

/* The sized and nothrow forms of delete drop their extra argument. */
#define FORWARD(name, symbol, parameters, call)   \
    TN_EXPORT void name parameters NAMED(symbol); \
    void name parameters                          \
    {                                             \
        (void)extra;                              \
        call;                                     \
    }

FORWARD(delete_one_sized, _ZdlPvm, (void *block, size_t extra), delete_one(block))
FORWARD(delete_array_sized, _ZdaPvm, (void *block, size_t extra), delete_array(block))
FORWARD(delete_one_nothrow, _ZdlPvRKSt9nothrow_t, (void *block, void *extra), delete_one(block))
FORWARD(delete_array_nothrow, _ZdaPvRKSt9nothrow_t, (void *block, void *extra), delete_array(block))
FORWARD(delete_one_sized_aligned, _ZdlPvmSt11align_val_t,
        (void *block, size_t extra, size_t alignment), delete_one_aligned(block, alignment))
FORWARD(delete_array_sized_aligned, _ZdaPvmSt11align_val_t,
        (void *block, size_t extra, size_t alignment), delete_array_aligned(block, alignment))
FORWARD(delete_one_aligned_nothrow, _ZdlPvSt11align_val_tRKSt9nothrow_t,
        (void *block, size_t alignment, void *extra), delete_one_aligned(block, alignment))
FORWARD(delete_array_aligned_nothrow, _ZdaPvSt11align_val_tRKSt9nothrow_t,
        (void *block, size_t alignment, void *extra), delete_array_aligned(block, alignment))

/* The nothrow forms of new must catch what a new-handler or a replaced operator throws, which C
 * cannot. When either is in play they leave it to the runtime's own form, which calls the throwing
 * one inside a try block. */

static bool is_ours(procedure function)
{
    extern TN_HIDDEN const char __ehdr_start[], __etext[]; /* NOLINT: the linker's names */
    return (uintptr_t)function >= (uintptr_t)__ehdr_start &&
           (uintptr_t)function < (uintptr_t)__etext;
}

typedef void *(*nothrow_new)(size_t size, size_t alignment_or_tag, const void *tag);

typedef struct nothrow_form {
    const char *symbol;
    procedure throwing, base; /* what it calls, and what that calls; `base` may be the same */
    nothrow_new in_runtime;
} nothrow_form;

static void *new_nothrow(nothrow_form *form, size_t size, size_t alignment, bool is_aligned)
{
    bool is_replaced = !is_ours(form->throwing) || !is_ours(form->base);
    void *block = is_replaced ? NULL : tn_primary_alloc_aligned(alignment, size);
    if (block || (!is_replaced && !current_new_handler()))
        return block;

    /* Acquire: pairs with the release below. Another thread may only just have loaded the runtime.
     */
    nothrow_new in_runtime = __atomic_load_n(&form->in_runtime, __ATOMIC_ACQUIRE);
    if (!in_runtime) {
        in_runtime = (nothrow_new)find_in_runtime(RTLD_NEXT, form->symbol);
        __atomic_store_n(&form->in_runtime, in_runtime, __ATOMIC_RELEASE);
    }
    if (in_runtime)
        return in_runtime(size, is_aligned ? alignment : (uintptr_t)form, form);
    return is_replaced ? ((nothrow_new)form->throwing)(size, alignment, NULL) : NULL;
}

#define NOTHROW(name, symbol, throwing, base, is_aligned)                                     \
    TN_EXPORT void *name(size_t size, size_t alignment) NAMED(symbol);                        \
    void *name(size_t size, size_t alignment)                                                 \
    {                                                                                         \
        static nothrow_form form = {#symbol, (procedure)(throwing), (procedure)(base), NULL}; \
        return new_nothrow(&form, size, (is_aligned) ? alignment : 1, is_aligned);            \
    }

NOTHROW(new_one_nothrow, _ZnwmRKSt9nothrow_t, new_one, new_one, false)
NOTHROW(new_array_nothrow, _ZnamRKSt9nothrow_t, new_array, new_one, false)
NOTHROW(new_one_aligned_nothrow, _ZnwmSt11align_val_tRKSt9nothrow_t, new_one_aligned,
        new_one_aligned, true)
NOTHROW(new_array_aligned_nothrow, _ZnamSt11align_val_tRKSt9nothrow_t, new_array_aligned,
        new_one_aligned, true)
