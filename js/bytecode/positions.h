/* The table that js_unit_position reads. A record holds from its offset until the next. */
#ifndef JS_BYTECODE_POSITIONS_H
#define JS_BYTECODE_POSITIONS_H

#include "bytecode/draft.h"

typedef struct js_position_writer {
    JS_ARRAY(uint8_t) bytes;
    uint32_t offset;
    js_position last;
} js_position_writer;

/* Offsets only grow. */
void js_positions_add(js_job *job, js_position_writer *writer, uint32_t offset,
                      js_position position);
void js_positions_end(js_job *job, js_position_writer *writer);

#endif
