/* What Iterator shares with the helpers that make iterators. */
#ifndef JS_BUILTINS_ITERATOR_H
#define JS_BUILTINS_ITERATOR_H

#include "runtime/runtime.h"

/* map, filter and the other methods of Iterator.prototype that work lazily. */
extern const js_member js_lazy_iterator_members[];

/* `this`, as an iteration whose `next` has not been read: it can only be closed. */
js_iteration js_this_iterator(js_runtime *rt, const js_frame *call);

/* The iteration of `this`, whose first argument must be callable. Closes it if that is not. */
js_iteration js_this_iterator_with_callback(js_runtime *rt, const js_frame *call);

/* GetIteratorFlattenable, for an object or a string. */
js_iteration js_iteration_flatten(js_runtime *rt, js_value source);

#endif
