/* Compilations under way. */
#ifndef JS_JIT_JOBS_H
#define JS_JIT_JOBS_H

#include "runtime/compiled.h"

/* Makes rt->jit, if need be. Returns false if there can be none now. */
bool jit_start(js_runtime *rt);

/* Whether so many wait for a worker that there is no use in more. */
bool jit_is_busy(const js_runtime *rt);

/* Starts to compile, and adds a js_compiled to `code`. If it cannot, it counts that as a discard.
 */
void jit_request(js_runtime *rt, js_code *code, uint32_t entry);

/* Makes ready those that the worker has finished. */
void jit_install_finished(js_runtime *rt);

#endif
