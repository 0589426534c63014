/* Programs for the tests to inspect. The first argument names one. It writes its files in the
 * working directory, and prints what only it can know. */
#ifndef TESTS_INSPECT_SCENARIO_H
#define TESTS_INSPECT_SCENARIO_H

#include "../../gc/fixture.h"
#include "support/opaque.h"
#include "support/require.h"

void scenario_add(const char *name, void (*run)(void));

#define SCENARIO(name)                                        \
    static void name(void);                                   \
    __attribute__((constructor)) static void add_##name(void) \
    {                                                         \
        scenario_add(#name, name);                            \
    }                                                         \
    static void name(void)

/* The program's further arguments. */
extern char **scenario_arguments;

/* A heap called "objects" that scans no stack, and has room to collect only when it is asked to.
 * Until then a local variable may hold a reference. */
fixture *calm_heap(tn_gc_options options);

/* Puts `object` in a slot of `holder`, and returns it. */
void *hold(fixture *heap, void *holder, size_t word, void *object);

#endif
