/* What an operator's feedback says of its operands. */
#ifndef JS_JIT_BUILD_NUMBERS_H
#define JS_JIT_BUILD_NUMBERS_H

#include "jit/build/builder.h"

typedef enum jit_mode {
    JIT_ON_INTS,
    JIT_ON_WIDE, /* ints, with a result that is not */
    JIT_ON_DOUBLES,
    JIT_ON_ANYTHING
} jit_mode;

/* Turns null, undefined and booleans among the operands into numbers, unless it is on anything. */
jit_mode jit_prepare_operands(jit_builder *b, jit_node **left, jit_node **right);

#endif
