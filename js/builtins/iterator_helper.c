/* map, filter, flatMap, take and drop: iterators that draw on another as they are asked. */
#include "builtins/iterator.h"
#include "builtins/library.h"
#include "builtins/properties.h"

typedef enum helper_kind { MAP, FILTER, FLAT_MAP, TAKE, DROP } helper_kind;
typedef enum helper_state { NOT_STARTED, SUSPENDED, RUNNING, DONE } helper_state;

typedef struct helper {
    js_object object;
    js_iteration source;
    js_iteration inner; /* of flatMap; its iterator is undefined between two */
    js_value callback;
    double count; /* of the values that the callback has seen, or that are left to take or drop */
    helper_kind kind;
    helper_state state;
} helper;

/* One resumption. It has copies of the iterations, since a step writes to them. After a throw, one
 * that is not done is to be closed. */
typedef struct turn {
    helper *helper;
    js_iteration source, inner;
} turn;

static void store_iteration(js_runtime *rt, helper *self, js_iteration *to, js_iteration from)
{
    js_store(rt, self, &to->iterator, from.iterator);
    js_store(rt, self, &to->next, from.next);
}

static js_value apply_callback(js_runtime *rt, helper *self, js_value value)
{
    js_value arguments[] = {value, js_number(self->count++)};
    return js_call(rt, self->callback, JS_UNDEFINED, 2, arguments);
}

static js_value next_mapped(js_runtime *rt, turn *t)
{
    js_value value = js_iteration_step(rt, &t->source);
    return value ? apply_callback(rt, t->helper, value) : JS_HOLE;
}

static js_value next_filtered(js_runtime *rt, turn *t)
{
    for (;;) {
        js_value value = js_iteration_step(rt, &t->source);
        if (!value || js_to_boolean(apply_callback(rt, t->helper, value)))
            return value;
    }
}

static js_value next_flattened(js_runtime *rt, turn *t)
{
    for (;;) {
        js_value value =
            t->inner.iterator == JS_UNDEFINED ? JS_HOLE : js_iteration_step(rt, &t->inner);
        if (value)
            return value;
        js_value mapped = next_mapped(rt, t);
        if (!mapped)
            return JS_HOLE;
        js_require_object(rt, mapped, "What flatMap's callback returns");
        t->inner = js_iteration_flatten(rt, mapped);
        store_iteration(rt, t->helper, &t->helper->inner, t->inner);
    }
}

static js_value close_once(js_runtime *rt, js_iteration *iteration)
{
    js_iteration open = *iteration;
    iteration->iterator = JS_UNDEFINED;
    js_iteration_close(rt, open);
    return JS_HOLE;
}

static js_value next_taken(js_runtime *rt, turn *t)
{
    return t->helper->count-- > 0 ? js_iteration_step(rt, &t->source) : close_once(rt, &t->source);
}

static js_value next_after_dropped(js_runtime *rt, turn *t)
{
    while (t->helper->count > 0) {
        js_poll(rt);
        t->helper->count--;
        if (!js_iteration_skip(rt, &t->source))
            return JS_HOLE;
    }
    return js_iteration_step(rt, &t->source);
}

static js_value advance(js_runtime *rt, void *context)
{
    turn *t = context;
    switch (t->helper->kind) {
    case MAP:
        return next_mapped(rt, t);
    case FILTER:
        return next_filtered(rt, t);
    case FLAT_MAP:
        return next_flattened(rt, t);
    case TAKE:
        return next_taken(rt, t);
    case DROP:
        return next_after_dropped(rt, t);
    }
    JS_UNREACHABLE();
}

static js_value close_both(js_runtime *rt, void *context)
{
    turn *t = context;
    close_once(rt, &t->inner);
    return close_once(rt, &t->source);
}

static js_value close_after_throw(js_runtime *rt, void *context)
{
    js_iteration_close_quietly(rt, ((turn *)context)->source);
    return JS_UNDEFINED;
}

/* Runs `task` with the helper in state `meanwhile`. It is done afterwards unless a value came. */
static js_value resume(js_runtime *rt, helper *self, js_task *task, helper_state meanwhile)
{
    js_check_stack(rt);
    if (self->state == RUNNING)
        js_throw_type_error(rt, "The iterator helper is already running");
    if (self->state == DONE)
        return JS_HOLE;

    turn t = {self, self->source, self->inner};
    js_value result, interrupt;
    self->state = meanwhile;
    if (JS_LIKELY(js_try_all(rt, task, &t, &result))) {
        self->state = result ? SUSPENDED : DONE;
        return result;
    }
    if (result != JS_TERMINATION && !js_try_all(rt, close_after_throw, &t, &interrupt))
        result = interrupt;
    self->state = DONE;
    js_throw(rt, result);
}

static js_value step(js_runtime *rt, js_object *self)
{
    return resume(rt, (helper *)self, advance, RUNNING);
}

static void *this_helper(js_runtime *rt, const js_frame *call)
{
    return js_this_of_class(rt, call, JS_CLASS_ITERATOR_HELPER, "an iterator helper");
}

static js_value next(js_runtime *rt, js_frame *call)
{
    return js_result_of_step(rt, step(rt, this_helper(rt, call)));
}

static js_value return_early(js_runtime *rt, js_frame *call)
{
    helper *self = this_helper(rt, call);
    resume(rt, self, close_both, self->state == NOT_STARTED ? DONE : RUNNING);
    return js_result_of_step(rt, JS_HOLE);
}

/* ---- Making them ---- */

static helper *new_helper(js_runtime *rt, const js_frame *call, js_iteration source)
{
    helper *made = js_new_builtin(rt, JS_ITERATOR_HELPER);
    store_iteration(rt, made, &made->source, source);
    made->inner.iterator = JS_UNDEFINED;
    made->kind = (helper_kind)js_callee(call)->variant;
    return made;
}

static js_value with_callback(js_runtime *rt, js_frame *call)
{
    helper *made = new_helper(rt, call, js_this_iterator_with_callback(rt, call));
    js_store(rt, made, &made->callback, js_argument(call, 0));
    return js_cell(made);
}

static js_value read_limit(js_runtime *rt, void *call)
{
    js_value number = js_number(js_to_number(rt, js_argument(call, 0)));
    double limit = trunc(js_as_number(number));
    if (!(limit >= 0) || (limit > (double)JS_MAX_SAFE_INTEGER && isfinite(limit)))
        js_throw_range_error(rt, "The limit must be from 0 to 2^53 - 1, or Infinity, not %s",
                             js_describe(rt, number));
    return js_double(limit);
}

static js_value with_limit(js_runtime *rt, js_frame *call)
{
    js_iteration unread = js_this_iterator(rt, call);
    js_value limit;
    if (!js_try(rt, read_limit, call, &limit)) {
        js_iteration_close_quietly(rt, unread);
        js_throw(rt, limit);
    }
    helper *made = new_helper(rt, call, js_iteration_of(rt, js_as_object(unread.iterator)));
    made->count = js_as_double(limit);
    return js_cell(made);
}

const js_member js_lazy_iterator_members[] = {
    JS_METHOD("drop", with_limit, 1, .variant = DROP),
    JS_METHOD("take", with_limit, 1, .variant = TAKE),
    JS_METHOD("filter", with_callback, 1, .variant = FILTER),
    JS_METHOD("flatMap", with_callback, 1, .variant = FLAT_MAP),
    JS_METHOD("map", with_callback, 1, .variant = MAP),
    {0}};

const js_class_spec js_iterator_helper_class = {
    .type = {.name = "Iterator Helper",
             .size = sizeof(helper),
             .values = TN_REF(helper, source.iterator) | TN_REF(helper, source.next) |
                       TN_REF(helper, inner.iterator) | TN_REF(helper, inner.next) |
                       TN_REF(helper, callback)},
    .is_object = true,
    .next = next,
    .step = step};

static const js_member members[] = {JS_METHOD("next", next, 0),
                                    JS_METHOD("return", return_early, 0),
                                    JS_TAG("Iterator Helper"),
                                    {0}};

const js_builtin_spec js_iterator_helper_builtin = {.name = "Iterator Helper",
                                                    .parent = JS_ITERATOR,
                                                    .instance_class = JS_CLASS_ITERATOR_HELPER,
                                                    .members = members};
