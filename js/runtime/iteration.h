/* The iteration protocol. */
#ifndef JS_RUNTIME_ITERATION_H
#define JS_RUNTIME_ITERATION_H

#include "runtime/array.h"

/* An iterator record. `iterator` is undefined once it is done. For an array that is iterated in
 * the built-in way no iterator is made: `iterator` is the array, and `next` an index as an int. */
typedef struct js_iteration {
    js_value iterator, next;
} js_iteration;

/* GetIterator, for a caller that never shows the iterator to a script. */
js_iteration js_iteration_open(js_runtime *rt, js_value iterable);

/* The same, but all zeros if it is not iterable. */
js_iteration js_try_iteration_open(js_runtime *rt, js_value iterable);

/* GetIteratorFromMethod, and GetIteratorDirect: `iterator` is the true one. */
js_iteration js_iteration_open_with(js_runtime *rt, js_value iterable, js_value method);
js_iteration js_iteration_of(js_runtime *rt, js_object *iterator);

/* IteratorStepValue: the hole at the end. Afterwards, or if it throws, the iteration is done. It
 * writes to `iteration` with plain stores, so that lies in no cell. */
js_value js_iteration_step(js_runtime *rt, js_iteration *iteration);

/* The same without reading the value. Returns false at the end. */
bool js_iteration_skip(js_runtime *rt, js_iteration *iteration);

/* IteratorClose, after a normal completion and after a throw. Nothing, if it is done. */
void js_iteration_close(js_runtime *rt, js_iteration iteration);
void js_iteration_close_quietly(js_runtime *rt, js_iteration iteration);

/* Calls `visit` with each value until it returns false. Closes the iterator if it does, or throws.
 */
typedef bool js_visitor(js_runtime *rt, js_value value, void *context);
void js_iterate(js_runtime *rt, js_iteration iteration, js_visitor *visit, void *context);

/* Appends all the values to an array that no script has seen. */
void js_iteration_drain(js_runtime *rt, js_iteration iteration, js_array *array);

/* Throws unless what an iterator returned is an object. */
js_object *js_require_result(js_runtime *rt, js_value result);

/* CreateIterResultObject. */
js_value js_new_result(js_runtime *rt, js_value value, bool is_done);

/* The result for what a class's `step` returned. */
js_value js_result_of_step(js_runtime *rt, js_value value_or_hole);

/* The object of JS_CLASS_ARRAY_ITERATOR, which closing an array's iteration may have to make. */
typedef enum js_iterated { JS_ITERATE_VALUES, JS_ITERATE_KEYS, JS_ITERATE_ENTRIES } js_iterated;

typedef struct js_array_iterator {
    js_object object;
    js_object *array; /* NULL once it is done */
    int64_t index;
    js_iterated kind;
} js_array_iterator;

#endif
