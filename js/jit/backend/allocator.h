/* Linear scan: one walk in order, which gives a register to each value as it is made or needed, and
 * takes it from the one whose next use is farthest. A value that ever loses its register has a slot
 * as well. Each join settles where its values are, and the ways into it move them there. */
#ifndef JS_JIT_BACKEND_ALLOCATOR_H
#define JS_JIT_BACKEND_ALLOCATOR_H

#include "jit/backend/placement.h"

typedef struct jit_allocator {
    jit_placement *placement;
    jit_block *block;
    uint32_t position;
    jit_holders holders;
    js_reg_set held;
    js_reg_set locked; /* by the node's operands */
} jit_allocator;

enum { JIT_NEVER = INT32_MAX };

/* ---- registers.c ---- */

js_reg_set jit_registers_for(const jit_allocator *a, const jit_node *value);

/* Where `value` is now, or JS_NO_REG. */
js_reg jit_register_of(const jit_allocator *a, const jit_node *value);

void jit_hold(jit_allocator *a, js_reg reg, jit_node *value);

/* Empties a register whose value is still needed. */
void jit_evict(jit_allocator *a, js_reg reg);

/* The position of its next use, counting those that the loop will come round to; or JIT_NEVER. */
uint32_t jit_next_use(const jit_allocator *a, const jit_node *value);

/* Of `among`, which are all held, the one whose value is needed last. */
js_reg jit_farthest(const jit_allocator *a, js_reg_set among);

/* The best of `among`, which are free and not none, for `value`. */
js_reg jit_pick(const jit_allocator *a, const jit_node *value, js_reg_set among, js_reg wish);

/* ---- joins.c ---- */

/* Settles the registers for the start of a->block. */
void jit_enter_block(jit_allocator *a);

#endif
