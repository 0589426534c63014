/* Leaving compiled code for the interpreter: the table that the back end writes, and its reader. */
#ifndef JS_JIT_EXITS_H
#define JS_JIT_EXITS_H

#include "runtime/compiled.h"

/* A location is one of these in its top four bits, and a number. The first two are followed by one
 * for each further jit_rep. */
typedef enum jit_location_kind {
    JIT_IN_REGISTER = 0,
    JIT_IN_SLOT = 4,
    JIT_IN_FRAME = 8, /* a word of the outermost */
    JIT_IN_CELLS,
    JIT_IN_WORDS,
    JIT_IN_OBJECTS
} jit_location_kind;

enum { JIT_LOCATION_BITS = 12, JIT_MOST_OBJECTS = 64 };

typedef struct jit_exit_frame {
    js_code *code;
    uint32_t start_bytes, end_bytes, argument_count, flags, return_offset;
    uint32_t caller;
} jit_exit_frame;

/* Its data are a count of the cells to make, and for each its class, its tail's count and a list;
 * and then a list for the stack. A list is a count, and that many pairs of a place and a location.
 */
typedef struct jit_exit_point {
    uint32_t data;
    uint16_t frame, offset;               /* where the interpreter goes on */
    uint16_t origin_frame, origin_offset; /* the instruction that guessed wrongly */
    uint8_t reason;
    bool is_hoisted, is_forced, has_failed;
} jit_exit_point;

/* One block. Each member is an offset in it. */
typedef struct jit_exits {
    uint32_t frames, words, points, data;
} jit_exits;

/* Rebuilds the frames. Returns the hole for a hosted frame, or else runs it to its result. The
 * machine's registers are at `saved`, by number. */
js_value jit_take_exit(js_runtime *rt, uint64_t number, js_compiled *compiled, js_frame *frame,
                       const uint64_t *slots, const uint64_t *saved);

#endif
