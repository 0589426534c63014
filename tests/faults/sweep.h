/* Fails each system call of a scenario in turn, and each allocation, once and from then on.
 *
 * A trial runs the scenario's work with one failure planned; then again with none, on what the
 * first run left; then the finish. If the work ends before the failure is due, the finish meets it
 * instead, and the whole scenario runs again. The second run must be refused nothing, and the
 * process must then hold no more than it does after a run with no failure. A sweep ends with the
 * first trial that nothing strikes.
 *
 * Each trial, or each batch of them, is a child of a process that has not used Tenure. */
#ifndef TESTS_FAULTS_SWEEP_H
#define TESTS_FAULTS_SWEEP_H

#include "plan.h"
#include "support/test.h"

typedef struct scenario {
    const char *name;
    const void *variant; /* for `start` */

    void (*start)(const void *variant); /* nothing fails here; may be NULL */
    void (*work)(void);                 /* takes any refusal in its stride, and checks the rest */
    void (*finish)(void);               /* frees all; may be NULL */

    /* The fewest failure points that each sweep must find. With 0 it is not made. */
    long least_calls, least_allocations;

    unsigned engine_kinds; /* that count as allocations, beside FAULT_CHARGE */
    bool has_code;         /* so that a refused mremap may fail a request */
    bool has_workers;
    bool is_sampled;
    void (*instead)(void); /* as in a plan */
} scenario;

/* Sweeps each as a test of cmocka's, and returns the exit status. */
int sweep_all(const scenario *subjects, size_t count);

/* Returns `is_granted`. A refusal is counted, and must have set errno to ENOMEM. */
#define granted(result) granted_at((errno = 0, (result)), __FILE__, __LINE__)
bool granted_at(bool is_granted, const char *file, int line);

/* Counts a refusal that the scenario has checked for itself. */
void note_refusal(void);

/* Runs a statement in which nothing fails or counts. */
#define UNHARMED(...) (sweep_spare(true), (__VA_ARGS__), sweep_spare(false))
void sweep_spare(bool spares);

#endif
