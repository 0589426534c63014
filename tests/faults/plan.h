/* Which call fails. The kinds are those of os/fault.h, and these. */
#ifndef TESTS_FAULTS_PLAN_H
#define TESTS_FAULTS_PLAN_H

#include "os/fault.h"

enum {
    FAULT_FILE = 1 << 16,   /* opening, reading, writing, closing, renaming */
    FAULT_STATUS = 1 << 17, /* fstat */
    SYSTEM_CALLS = TN_CALL_ANY | FAULT_FILE | FAULT_STATUS,

    FAULT_CHARGE = 1 << 18, /* any span, mapping, chunk, page of code, record or table */

    /* What the engine asks for. */
    FAULT_BLOCK = 1 << 19, /* from a heap or from libc */
    FAULT_ZONE = 1 << 20,
    FAULT_OBJECT = 1 << 21
};

/* What fails after the first failure. */
typedef enum sequel { NOTHING_MORE, THE_SAME_KIND, EVERY_KIND } sequel;

typedef struct plan {
    unsigned kinds;
    long nth; /* of the calls of those kinds, from 1 */
    sequel sequel;
    void (*instead)(void); /* if not NULL, is called in place of each failure */
} plan;

void plan_start(plan wanted);

/* No call fails or counts while it is paused. */
void plan_pause(bool is_paused);

/* Returns whether this call is to fail. */
bool plan_strikes(unsigned kind);

/* The kinds of the calls that have failed. */
unsigned plan_struck(void);

/* At the start of a line, sends the calls of `name` from every other file to __wrap_name, which
 * can call __real_name. */
#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

#endif
