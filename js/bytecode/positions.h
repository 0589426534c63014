/* The table that js_unit_position reads. A record holds from its offset until the next. */
#ifndef JS_BYTECODE_POSITIONS_H
#define JS_BYTECODE_POSITIONS_H

#include "bytecode/job.h"

/* A record from which reading can start. */
typedef struct js_position_mark {
    uint32_t offset;
    uint32_t byte; /* among the records */
} js_position_mark;

typedef struct js_position_writer {
    JS_ARRAY(uint8_t) bytes;
    JS_ARRAY(js_position_mark) marks;
    uint32_t record_count; /* from the last mark on */
    uint32_t offset;
    js_position last;
} js_position_writer;

/* Offsets only grow. */
void js_positions_add(js_job *job, js_position_writer *writer, uint32_t offset,
                      js_position position);

/* Leaves the whole table in `bytes`. */
void js_positions_end(js_job *job, js_position_writer *writer);

#endif
