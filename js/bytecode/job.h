/* One call of js_compile: its memory, which is a zone, and its failure, which is a longjmp. */
#ifndef JS_BYTECODE_JOB_H
#define JS_BYTECODE_JOB_H

#include <setjmp.h>

#include "bytecode/unit.h"
#include "syntax/parse.h"

typedef struct js_job {
    const js_compilation *compilation;
    js_compile_error *error;
    js_program *program;
    jmp_buf on_failure;
} js_job;

_Noreturn void js_job_fail(js_job *job, js_compile_fault fault, uint32_t position,
                           const char *message);

JS_INLINE void js_job_check_halt(js_job *job)
{
    if (js_is_halted(job->compilation->halt))
        js_job_fail(job, JS_FAULT_HALTED, 0, "interrupted");
}

/* Zeroed, and never NULL. */
void *js_job_allocate(js_job *job, size_t count, size_t size);

/* Doubles a full array. */
void *js_job_grow(js_job *job, void *items, uint32_t *capacity, size_t item_size);

#define JS_ARRAY(type)            \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* The address of one more item, which is not cleared. It moves when the array grows. */
#define JS_PUSH(job, array)                                                   \
    ((array).count == (array).capacity                                        \
         ? (array).items = js_job_grow(job, (array).items, &(array).capacity, \
                                       sizeof(__typeof__(*(array).items)))    \
         : 0,                                                                 \
     &(array).items[(array).count++])

js_chars js_concatenate(js_job *job, const js_chars *parts, uint32_t count);

#endif
