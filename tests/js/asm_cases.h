/* Single calls of the assembler, as data. */
#ifndef TESTS_JS_ASM_CASES_H
#define TESTS_JS_ASM_CASES_H

#include "asm/asm.h"
#include "support/random.h"

typedef enum asm_call {
    ASM_MOVE,
    ASM_CONSTANT,
    ASM_LOAD,
    ASM_STORE,
    ASM_ADDRESS,
    ASM_INTEGER,
    ASM_CHECKED,
    ASM_FLOAT,
    ASM_UNARY,
    ASM_TO_INT64,
    ASM_SET,
    ASM_BRANCH,
    ASM_BRANCH_ON
} asm_call;

/* A call ignores what it does not take. One with a single input has it in `left`, except that a
 * constant and a value to store are in `right`. */
typedef struct asm_case {
    asm_call call;
    unsigned op; /* or a condition */
    js_width width;
    js_reg to, left;
    js_operand right;
    js_access access;
    js_address address;
} asm_case;

void asm_case_emit(js_asm *a, const asm_case *c, js_label target);

/* Visits each operation with each way of drawing its registers from five: the first three of the
 * CPU, which x86-64 singles out, and two at random. The rest is random, with a liking for edges. */
void asm_cases_visit(rng *random, void (*visit)(void *context, const asm_case *c), void *context);

uint64_t asm_edge_integer(rng *random);
uint64_t asm_edge_double(rng *random);

#endif
