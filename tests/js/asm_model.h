/* What asm.h says that each call does, in C. */
#ifndef TESTS_JS_ASM_MODEL_H
#define TESTS_JS_ASM_MODEL_H

#include "asm_cases.h"

enum { ASM_MEMORY_BYTES = 48 };

typedef struct asm_state {
    uint64_t regs[JS_REG_COUNT]; /* with the stack pointer */
    uint8_t memory[ASM_MEMORY_BYTES];
    uint64_t has_jumped;
} asm_state;

uint64_t asm_address_in(const asm_state *state, js_address address);

/* Runs the case on `state`, whose memory lies at `memory_address`. Where asm.h leaves the outcome
 * open, takes that of `actual` if it is one of those allowed. */
void asm_model_run(const asm_case *c, asm_state *state, uint64_t memory_address,
                   const asm_state *actual);

#endif
