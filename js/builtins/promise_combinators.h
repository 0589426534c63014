/* Promise.all, allSettled, any and race. */
#ifndef JS_BUILTINS_PROMISE_COMBINATORS_H
#define JS_BUILTINS_PROMISE_COMBINATORS_H

#include "runtime/state.h"

typedef enum js_combinator {
    JS_COMBINE_ALL,
    JS_COMBINE_ALL_SETTLED,
    JS_COMBINE_ANY,
    JS_COMBINE_RACE
} js_combinator;

/* The function's variant says which. */
js_value js_combine_promises(js_runtime *rt, js_frame *call);

#endif
