/* The state of a match, and its rarer steps, which the interpreter and machine code share. */
#ifndef JS_REGEXP_MACHINE_H
#define JS_REGEXP_MACHINE_H

#include "regexp/subject.h"

enum { JS_REGEXP_LOCAL_REGISTERS = 128, JS_REGEXP_LOCAL_FRAMES = 128 };

/* A choice, or, where `resume` is NULL, a register's old value. */
typedef struct js_regexp_frame {
    const void *resume; /* an instruction of the program, or of the CPU */
    union {
        struct {
            uint32_t position;
            uint32_t bound; /* how far a RETREAT may go, or how many an ADVANCE may still take */
        };
        struct {
            uint32_t slot;
            int32_t value;
        };
    };
} js_regexp_frame;

typedef struct js_regexp_machine {
    const js_regexp_host *host;
    js_regexp_frame *frames, *frames_end;
    int32_t *registers;
    size_t start, last_start;
    js_regexp_status failure; /* why the stack could not grow */
    int32_t local_registers[JS_REGEXP_LOCAL_REGISTERS];
    js_regexp_frame local_frames[JS_REGEXP_LOCAL_FRAMES];
} js_regexp_machine;

/* The stack is full. Returns its new top, or NULL. */
js_regexp_frame *js_regexp_grow_stack(js_regexp_machine *m);

/* Removes the choices from `from` up, and keeps the old values. Returns the new top. */
js_regexp_frame *js_regexp_drop_choices(js_regexp_frame *from, const js_regexp_frame *top);

/* Returns the position after the text captured in `ends`, or JS_REGEXP_NOWHERE. */
size_t js_regexp_match_again(unsigned flags, js_regexp_subject whole, size_t at,
                             const int32_t *ends, bool is_backward);

#endif
