/* A runtime for the scenarios of the engine, none of whose allocations escapes the plan. */
#ifndef TESTS_FAULTS_ENGINE_H
#define TESTS_FAULTS_ENGINE_H

#include "js/limits_runs.h"
#include "sweep.h"

extern tn_js *runtime;

/* Makes every allocation from a zone leave the inline code. Call it before making the runtime. */
void watch_zones(void);

/* Runs `source`, which must give `expected` or be cut short. If a failure strikes, verifies the
 * heap. */
void run_script(const char *source, const char *expected);

void destroy_runtime(void);

/* For a scenario's `instead`. */
void interrupt_runtime(void);

#endif
