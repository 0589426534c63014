#include "builtins/promise_combinators.h"
#include "builtins/library.h"
#include "runtime/promise.h"

/* What one call shares with the handlers of its promises: a JS_CLASS_VALUES. */
typedef struct tally {
    js_capability capability;
    js_value outcomes;   /* an array, with a hole for each promise that has yet to report */
    js_value combinator; /* an int */
    js_value remaining;  /* an int: the holes, and one more until the iteration ends */
} tally;

static js_combinator combinator_of(const tally *shared)
{
    return (js_combinator)js_as_int(shared->combinator);
}

static bool count_down(tally *shared)
{
    shared->remaining = js_int(js_as_int(shared->remaining) - 1);
    return shared->remaining == js_int(0);
}

/* A script may change the array, so it gets a copy. */
static js_value copy_outcomes(js_runtime *rt, const tally *shared)
{
    const js_array *outcomes = js_as_cell(shared->outcomes);
    return js_cell(js_new_array_of(rt, js_items(&outcomes->object), outcomes->length));
}

static js_value new_aggregate_error(js_runtime *rt, const tally *shared)
{
    js_object *error =
        js_new_error(rt, JS_AGGREGATE_ERROR, js_string_of_ascii(rt, "All promises were rejected"));
    js_define(rt, error, js_key_of_ascii(rt, "errors"), copy_outcomes(rt, shared), JS_HIDDEN);
    return js_cell(error);
}

static js_value conclude(js_runtime *rt, const tally *shared)
{
    if (combinator_of(shared) == JS_COMBINE_ANY)
        return js_call(rt, shared->capability.reject, JS_UNDEFINED,
                       JS_ARGUMENTS(new_aggregate_error(rt, shared)));
    return js_call(rt, shared->capability.resolve, JS_UNDEFINED,
                   JS_ARGUMENTS(copy_outcomes(rt, shared)));
}

static js_value describe_outcome(js_runtime *rt, bool is_success, js_value value)
{
    js_object *outcome = js_new_object(rt, 2);
    js_create(rt, outcome, js_key_of_ascii(rt, "status"),
              js_key_of_ascii(rt, is_success ? "fulfilled" : "rejected"));
    js_create(rt, outcome, is_success ? JS_KEY(rt, value) : js_key_of_ascii(rt, "reason"), value);
    return js_cell(outcome);
}

enum { HANDLER_TALLY, HANDLER_INDEX, HANDLER_IS_SUCCESS };

static js_value record(js_runtime *rt, js_frame *call)
{
    const js_value *data = js_callee(call)->data;
    tally *shared = js_as_cell(data[HANDLER_TALLY]);
    js_object *outcomes = js_as_object(shared->outcomes);
    int32_t index = js_as_int(data[HANDLER_INDEX]);
    if (js_items(outcomes)[index])
        return JS_UNDEFINED;
    js_value outcome = js_argument(call, 0);
    if (combinator_of(shared) == JS_COMBINE_ALL_SETTLED)
        outcome = describe_outcome(rt, data[HANDLER_IS_SUCCESS] == JS_TRUE, outcome);
    js_store(rt, outcomes->elements, &js_items(outcomes)[index], outcome);
    return count_down(shared) ? conclude(rt, shared) : JS_UNDEFINED;
}

/* For the promise that was added last. */
static js_value new_handler(js_runtime *rt, const tally *shared, bool is_success)
{
    js_combinator combinator = combinator_of(shared);
    if (combinator == JS_COMBINE_RACE ||
        combinator == (is_success ? JS_COMBINE_ANY : JS_COMBINE_ALL))
        return is_success ? shared->capability.resolve : shared->capability.reject;
    js_value index = js_int((int32_t)((js_array *)js_as_cell(shared->outcomes))->length - 1);
    return js_new_native_closure(rt, record, 1,
                                 JS_ARGUMENTS(js_cell(shared), index, js_boolean(is_success)));
}

typedef struct combination {
    tally *shared;
    js_value constructor, resolve, iterable;
} combination;

static bool add_promise(js_runtime *rt, js_value value, void *context)
{
    const combination *state = context;
    tally *shared = state->shared;
    js_value promise = js_call(rt, state->resolve, state->constructor, 1, &value);
    js_array_push(rt, js_as_cell(shared->outcomes), JS_HOLE);
    shared->remaining = js_int(js_as_int(shared->remaining) + 1);
    js_invoke(rt, promise, JS_KEY(rt, then),
              JS_ARGUMENTS(new_handler(rt, shared, true), new_handler(rt, shared, false)));
    return true;
}

static js_value add_all(js_runtime *rt, void *context)
{
    combination *state = context;
    state->resolve =
        js_require_callable(rt, js_get_from(rt, state->constructor, JS_KEY(rt, resolve)));
    js_iterate(rt, js_iteration_open(rt, state->iterable), add_promise, state);
    js_combinator combinator = combinator_of(state->shared);
    if (combinator == JS_COMBINE_RACE || !count_down(state->shared))
        return JS_UNDEFINED;
    if (combinator == JS_COMBINE_ANY)
        js_throw(rt, new_aggregate_error(rt, state->shared));
    return conclude(rt, state->shared);
}

js_value js_combine_promises(js_runtime *rt, js_frame *call)
{
    tally first = {.capability = js_new_capability(rt, js_this(call)),
                   .outcomes = js_cell(js_new_array(rt, 0)),
                   .combinator = js_int(js_callee(call)->variant),
                   .remaining = js_int(1)};
    js_value *words = js_new_values(rt, sizeof first / sizeof *words), thrown;
    js_store_values(rt, words, words, (const js_value *)&first, sizeof first / sizeof *words);
    combination state = {
        .shared = (tally *)words, .constructor = js_this(call), .iterable = js_argument(call, 0)};
    if (!js_try(rt, add_all, &state, &thrown))
        js_complete(rt, &first.capability, false, thrown);
    return first.capability.promise;
}
