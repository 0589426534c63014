/* What the handlers call out of line. Each works on rt->frame, whose `pc` is just past the
 * instruction; `pc` here is the instruction's start.
 *
 * One marked "calls" may push the frame of an interpreted function and return the hole. The loop
 * then enters that frame, which returns to the instruction's last operand.
 */
#ifndef JS_INTERP_SLOW_PATHS_H
#define JS_INTERP_SLOW_PATHS_H

#include "interp/feedback.h"
#include "runtime/runtime.h"
#include "runtime/site.h"

/* ---- calls.c. A `list` is an operand of the form v: a count, and then registers. ---- */

/* These five call. The first takes JS_FRAME_DISCARDS in `flags`, or 0. */
js_value js_begin_call(js_runtime *rt, js_value callee, js_value this_value, uint32_t count,
                       const js_value *arguments, uint32_t flags);
js_value js_begin_construct(js_runtime *rt, js_value callee, js_value new_target, uint32_t count,
                            const js_value *arguments);
js_value js_begin_listed(js_runtime *rt, js_value callee, js_value receiver, const uint16_t *list,
                         bool constructs);
js_value js_call_other(js_runtime *rt, uint16_t *pc, js_value callee, js_value receiver,
                       const uint16_t *list);
js_value js_begin_eval(js_runtime *rt, js_value text, js_scope *scope, js_value pool_word);

JS_COLD void js_note_target(js_runtime *rt, js_value *site, js_value target);
void js_note_constructor(js_runtime *rt, js_value *site, js_value callee, js_value new_target);

/* The result of a derived constructor, or else it throws from outside the frame's handlers. */
js_value js_derived_result(js_runtime *rt, js_value value, js_value this_value);

/* ---- operations.c ---- */

/* `b` is the hole for an operator with one operand. */
js_value js_operate_noting(js_runtime *rt, uint16_t *pc, js_opcode operation, js_value a,
                           js_value b);
js_order js_compare_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b);
bool js_same_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b);
bool js_equal_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b);

/* ---- fields.c ---- */

/* Both call. The second serves set_field and define_field, and returns undefined if it is done. */
js_value js_get_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base);
js_value js_set_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base, js_value value);

/* ---- keyed.c ---- */

js_value js_get_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key);
void js_set_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key, js_value value);
js_value js_to_element_key(js_runtime *rt, js_value base, js_value key);
bool js_delete_element(js_runtime *rt, js_value base, js_value key, bool is_strict);
bool js_has_element(js_runtime *rt, js_value key, js_value base);
js_value js_get_super(js_runtime *rt, js_value base, js_value key, js_value receiver);
void js_set_super(js_runtime *rt, js_value base, js_value key, js_value receiver, js_value value,
                  bool is_strict);

/* ---- classes.c ---- */

js_object *js_make_class(js_runtime *rt, js_object *constructor, js_value heritage);
void js_define_member(js_runtime *rt, js_object *object, js_value key, js_value function,
                      unsigned flags);
void js_name_function(js_runtime *rt, js_object *function, js_key key, const char *prefix);
js_value js_new_private_name(js_runtime *rt, js_value description);
js_value js_get_private(js_runtime *rt, js_site *site, js_value base, js_key name);
void js_set_private(js_runtime *rt, js_site *site, js_value base, js_key name, js_value value);
void js_define_private(js_runtime *rt, js_object *object, js_key name, js_value value);
bool js_has_private(js_runtime *rt, js_value base, js_key name);

/* ---- literals.c. Each `word` is in the pool, and the first three link it. ---- */

void js_link_keys(js_runtime *rt, js_value *word);
void js_link_function(js_runtime *rt, js_value *word);
void js_link_template(js_runtime *rt, js_value *word);
js_object *js_new_regexp_at(js_runtime *rt, js_value *word);
void js_copy_listed(js_runtime *rt, js_object *target, js_value source, const uint16_t *excluded);
js_array *js_new_rest(js_runtime *rt, uint32_t first);

/* ---- bindings.c ---- */

js_value js_get_global_at(js_runtime *rt, js_value *site, bool may_be_missing);
void js_set_global_at(js_runtime *rt, js_value *site, js_value value, bool is_strict);
bool js_binds(js_runtime *rt, js_object *object, js_key name);
js_value js_get_binding(js_runtime *rt, js_object *object, js_key name);
void js_set_binding(js_runtime *rt, js_object *object, js_key name, js_value value, bool is_strict);
js_scope *js_copy_scope(js_runtime *rt, const js_scope *scope);

/* ---- iterators.c ---- */

js_iteration js_open_iteration(js_runtime *rt, js_value iterable);
js_iteration js_get_iterator(js_runtime *rt, js_value iterable);
js_iteration js_get_async_iterator(js_runtime *rt, js_value iterable);

/* ---- faults.c ---- */

/* The instruction's subject in the source, or if it has none a description of `value`. */
JS_COLD const char *js_subject(js_runtime *rt, js_value value);

/* "subject is not a function", for a `what` of "a function". */
JS_COLD _Noreturn void js_throw_subject_is_not(js_runtime *rt, js_value value, const char *what);
JS_COLD _Noreturn void js_throw_dead_zone(js_runtime *rt);
JS_COLD _Noreturn void js_throw_compiled_error(js_runtime *rt, js_thrown_kind kind,
                                               js_value message);
JS_COLD _Noreturn void js_throw_from_script(js_runtime *rt, js_value value);
JS_COLD _Noreturn void js_throw_class_called(js_runtime *rt);

#endif
