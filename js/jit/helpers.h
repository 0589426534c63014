/* What compiled code calls, besides the runtime's own functions. Arguments are whole words. */
#ifndef JS_JIT_HELPERS_H
#define JS_JIT_HELPERS_H

#include "runtime/site.h"
#include "runtime/stack.h"

enum { JIT_MOST_ARGUMENTS = 64 };

/* ---- Calls. `frame` has been written after rt->frame, but is not yet the innermost. ---- */

/* It has its code and all its parameters. */
js_value jit_interpret(js_runtime *rt, js_frame *frame);

/* It has no code, and its callee may be anything. */
js_value jit_call_other(js_runtime *rt, js_frame *frame);

js_object *jit_new_this(js_runtime *rt, js_object *new_target);

/* ---- Properties, for the instruction at `pc` ---- */

js_value jit_get_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base);
void jit_set_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base, js_value value);
js_value jit_get_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key);
void jit_set_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key, js_value value);

/* The object's elements, grown to reach `index`; or NULL if they should not be. */
js_elements *jit_reach_index(js_runtime *rt, js_object *object, uint64_t index);

/* Whether objects of that shape do, as a value; or the hole if a proxy would have to say, or an
 * interrupt has come. */
js_value jit_inherits(js_runtime *rt, const js_shape *shape, const js_object *prototype);

/* ---- Values ---- */

js_value jit_type_name(js_runtime *rt, js_value value);
js_value jit_as_case(js_runtime *rt, js_value value); /* an int, if it is === to one */
uint64_t jit_clamp(js_runtime *rt, js_value number);
uint64_t jit_wrap(js_runtime *rt, uint64_t bits_of_double);
void jit_flatten(js_runtime *rt, js_string *rope);
uint64_t jit_is_truthy(js_runtime *rt, js_value value);
uint64_t jit_are_same(js_runtime *rt, js_value a, js_value b);

/* Math.min and Math.max, where neither number is less than the other. */
js_value jit_least_of_tied(js_runtime *rt, js_value a, js_value b);
js_value jit_greatest_of_tied(js_runtime *rt, js_value a, js_value b);

/* ---- Memory ---- */

/* It may be written without a barrier until the next allocation. */
void *jit_allocate_cell(js_runtime *rt, uint64_t class, uint64_t count);
void jit_store_watched(js_runtime *rt, void *holder, js_value *slot, js_value value);

#endif
