/* Copies whose size a script decides. They go in steps, between which an interrupt may stop them,
 * and none allocates. */
#ifndef JS_BUILTINS_BULK_H
#define JS_BUILTINS_BULK_H

#include "runtime/runtime.h"

/* How many bytes or elements a tight loop may go through between calls of js_poll. */
enum { JS_BULK_STEP = 1 << 16 };

/* Both as memmove. */
void js_move_bytes(js_runtime *rt, void *to, const void *from, size_t size);
void js_move_values(js_runtime *rt, void *holder, js_value *to, const js_value *from, size_t count);

/* Fills `size` bytes with copies of the first `pattern_size` of them, which is not 0. */
void js_repeat_bytes(js_runtime *rt, void *bytes, size_t pattern_size, size_t size);

#endif
