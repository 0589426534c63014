/* Evaluating a graph of modules, a cycle at a time, with top-level await. The steps and their order
 * are the specification's. */
#include <stdlib.h>

#include "runtime/module.h"
#include "runtime/promise.h"
#include "runtime/runtime.h"

static bool has_await(const js_module *module)
{
    return module->code->unit->flags & JS_FUNCTION_ASYNC;
}

static js_value execute(js_runtime *rt, void *module)
{
    return js_resume(rt, ((js_module *)module)->coroutine, JS_RESUME_NEXT, JS_UNDEFINED);
}

static uint32_t parent_count(const js_module *module)
{
    return module->async_parents ? module->async_parents->length : 0;
}

static js_module *parent_at(const js_module *module, uint32_t index)
{
    return js_as_cell(js_items(&module->async_parents->object)[index]);
}

static void mark_failed(js_runtime *rt, js_module *module, js_value error)
{
    js_store(rt, module, &module->error, error);
    module->status = JS_MODULE_EVALUATED;
}

/* ---- When an asynchronous module ends ---- */

/* AsyncModuleExecutionRejected. */
static void fail(js_runtime *rt, js_module *first, js_value error)
{
    js_list stack = {0};
    js_list_add(rt, &stack, js_cell(first));
    while (stack.count) {
        js_module *module = js_as_cell(stack.items[--stack.count]);
        if (module->status == JS_MODULE_EVALUATED)
            continue;
        mark_failed(rt, module, error);
        if (module->promise)
            js_reject_promise(rt, module->promise, error);
        for (uint32_t i = parent_count(module); i--;)
            js_list_add(rt, &stack, js_cell(parent_at(module, i)));
    }
}

static void succeed(js_runtime *rt, js_module *module)
{
    module->async_order = 0;
    module->status = JS_MODULE_EVALUATED;
    if (module->promise)
        js_fulfill_promise(rt, module->promise, JS_UNDEFINED);
}

static void add_ready_parents(js_runtime *rt, js_list *ready, const js_module *module)
{
    for (uint32_t i = 0; i < parent_count(module); i++) {
        js_module *parent = parent_at(module, i);
        if (!parent->error && !parent->cycle_root->error && !--parent->pending_count)
            js_list_add(rt, ready, js_cell(parent));
    }
}

static int by_async_order(const void *a, const void *b)
{
    const js_module *left = js_as_cell(*(const js_value *)a);
    const js_module *right = js_as_cell(*(const js_value *)b);
    return (left->async_order > right->async_order) - (left->async_order < right->async_order);
}

/* GatherAvailableAncestors, sorted. */
static js_list ready_ancestors(js_runtime *rt, const js_module *module)
{
    js_list ready = {0};
    add_ready_parents(rt, &ready, module);
    for (uint32_t i = 0; i < ready.count; i++)
        if (!has_await(js_as_cell(ready.items[i])))
            add_ready_parents(rt, &ready, js_as_cell(ready.items[i]));
    if (ready.count) {
        tn_will_change(rt->mutator, ready.items);
        qsort(ready.items, ready.count, sizeof *ready.items, by_async_order);
    }
    return ready;
}

static js_value execute_async(js_runtime *rt, void *module);

/* AsyncModuleExecutionFulfilled. */
static js_value on_fulfilled(js_runtime *rt, js_frame *call)
{
    js_module *module = js_as_cell(js_callee(call)->data[0]);
    if (module->status == JS_MODULE_EVALUATED)
        return JS_UNDEFINED;
    succeed(rt, module);
    js_list ready = ready_ancestors(rt, module);
    for (uint32_t i = 0; i < ready.count; i++) {
        js_module *next = js_as_cell(ready.items[i]);
        js_value thrown;
        if (next->status == JS_MODULE_EVALUATED)
            continue;
        if (!js_try(rt, has_await(next) ? execute_async : execute, next, &thrown))
            fail(rt, next, thrown);
        else if (!has_await(next))
            succeed(rt, next);
    }
    return JS_UNDEFINED;
}

static js_value on_rejected(js_runtime *rt, js_frame *call)
{
    fail(rt, js_as_cell(js_callee(call)->data[0]), js_argument(call, 0));
    return JS_UNDEFINED;
}

static js_value execute_async(js_runtime *rt, void *module)
{
    js_value fulfilled = js_new_native_closure(rt, on_fulfilled, 0, JS_ARGUMENTS(js_cell(module)));
    js_value rejected = js_new_native_closure(rt, on_rejected, 1, JS_ARGUMENTS(js_cell(module)));
    js_react(rt, js_as_object(execute(rt, module)), fulfilled, rejected, NULL);
    return JS_UNDEFINED;
}

/* ---- The walk ---- */

typedef struct evaluation {
    js_module *root;
    uint64_t started_at;
    js_list stack; /* the modules whose cycle is not yet complete */
} evaluation;

static void wait_for(js_runtime *rt, evaluation *walk, js_module *module, js_module *required)
{
    if (required->status != JS_MODULE_EVALUATING) {
        required = required->cycle_root;
        if (required->error)
            js_throw(rt, required->error);
    } else if (required->index > walk->started_at) {
        module->ancestor_index = JS_MIN(module->ancestor_index, required->ancestor_index);
    } else {
        return; /* it belongs to an outer evaluation, from which a host function began this one */
    }
    if (!required->async_order)
        return;
    if (!required->async_parents)
        js_store_cell(rt, required, &required->async_parents, js_new_array(rt, 1));
    js_array_push(rt, required->async_parents, js_cell(module));
    module->pending_count++;
}

static void close_cycle(js_runtime *rt, js_list *stack, js_module *root)
{
    js_module *member;
    do {
        member = js_as_cell(stack->items[--stack->count]);
        member->status = member->async_order ? JS_MODULE_EVALUATING_ASYNC : JS_MODULE_EVALUATED;
        js_store_cell(rt, member, &member->cycle_root, root);
    } while (member != root);
}

/* InnerModuleEvaluation. */
static void visit(js_runtime *rt, evaluation *walk, js_module *module)
{
    if (module->error)
        js_throw(rt, module->error);
    if (module->status != JS_MODULE_LINKED)
        return;
    js_check_stack(rt);
    js_list_add(rt, &walk->stack, js_cell(module));
    module->status = JS_MODULE_EVALUATING;
    module->index = module->ancestor_index = ++rt->module_clock;
    for (uint32_t i = 0; i < js_info_of(module)->request_count; i++) {
        visit(rt, walk, module->requested[i]);
        wait_for(rt, walk, module, module->requested[i]);
    }
    if (module->pending_count || has_await(module))
        module->async_order = ++rt->module_clock;
    if (!module->pending_count)
        (has_await(module) ? execute_async : execute)(rt, module);
    if (module->ancestor_index == module->index)
        close_cycle(rt, &walk->stack, module);
}

static js_value visit_root(js_runtime *rt, void *context)
{
    evaluation *walk = context;
    visit(rt, walk, walk->root);
    return JS_UNDEFINED;
}

js_object *js_evaluate_module(js_runtime *rt, js_module *module)
{
    if (module->cycle_root)
        module = module->cycle_root;
    if (module->promise)
        return module->promise;
    js_object *promise = js_new_promise(rt);
    evaluation walk = {.root = module, .started_at = rt->module_clock};
    js_value thrown;
    if (js_try_all(rt, visit_root, &walk, &thrown)) {
        js_store_cell(rt, module, &module->promise, promise);
        if (!module->async_order)
            js_fulfill_promise(rt, promise, JS_UNDEFINED);
        return promise;
    }
    /* A module that was interrupted can never finish. Later importers are told so, by a string that
     * takes no memory to find. */
    js_value error = thrown == JS_TERMINATION ? JS_KEY(rt, interrupted) : thrown;
    for (uint32_t i = 0; i < walk.stack.count; i++)
        mark_failed(rt, js_as_cell(walk.stack.items[i]), error);
    if (thrown == JS_TERMINATION)
        js_throw(rt, thrown);
    js_reject_promise(rt, promise, error);
    return promise;
}
