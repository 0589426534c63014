/* A runtime's machine code. Nothing here throws or collects. For the thread that is using the
 * runtime, though any thread may then use the space. */
#ifndef JS_RUNTIME_MACHINE_CODE_H
#define JS_RUNTIME_MACHINE_CODE_H

#include "runtime/state.h"

/* Returns the runtime's space, made on first use, which outlives the collected heap. Returns NULL
 * if the JIT is off, the CPU is too old, the system refuses executable memory, or memory is short.
 */
tn_code *js_code_space(js_runtime *rt);

/* Returns a copy of `bytes` that is ready to run, for tn_code_free; or NULL. `name` is for
 * profilers. */
void *js_install_code(js_runtime *rt, const uint8_t *bytes, size_t size, const char *name);

/* That in two steps. Any thread may take the first, which sets errno for the second if it fails. */
void *js_publish_code(tn_code *space, const uint8_t *bytes, size_t size);
void js_note_publishing(js_runtime *rt, int error, const void *code, size_t size, const char *name);

#endif
