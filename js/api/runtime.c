/* Runtimes, realms and handles. */
#include <errno.h>

#include "api/api.h"
#include "jit/jit.h"
#include "naming/naming.h"
#include "platform/stack.h"

/* The frame that it leaves is the bottom one, for the runtime's whole life. */
static js_value start(js_runtime *rt, void *context)
{
    (void)context;
    js_push_realm(rt, js_new_realm(rt));
    return JS_UNDEFINED;
}

tn_js *tn_impl_js_create(const tn_js_options *given, size_t given_size)
{
    tn_js_options options = {0};
    js_api_read_sized(&options, sizeof options, given, given_size);
    js_jit_options jit = {0};
    if (options.jit && !js_parse_jit_options(options.jit, &jit)) {
        errno = EINVAL;
        return NULL;
    }
    js_runtime *rt = js_runtime_create(&js_standard_library,
                                       &(js_runtime_options){.limit_bytes = options.limit_bytes,
                                                             .stack_bytes = options.stack_bytes,
                                                             .pause_goal_us = options.pause_goal_us,
                                                             .name = options.name,
                                                             .budget = options.budget,
                                                             .pool = options.pool,
                                                             .survey_object = js_survey_object,
                                                             .name_object = js_name_object,
                                                             .name_frames = js_name_frames});
    if (!rt)
        return NULL;
    rt->jit_options = jit;
    rt->find_compiled = jit.is_off ? NULL : js_find_compiled;
    tn_js *js = tn_heap_alloc(rt->heap, sizeof *js);
    js_value thrown;
    if (!js || !js_try_all(rt, start, NULL, &thrown)) {
        js_runtime_destroy(rt);
        errno = ENOMEM;
        return NULL;
    }
    *js = (tn_js){.rt = rt, .first_realm = js_current_realm(rt), .options = options};
    rt->host = js;
    rt->roots.host[JS_HOST_GLOBAL] = js_cell(js->first_realm->global);
    rt->roots.host[JS_HOST_LEXICALS] = js_cell(js->first_realm->lexicals);
    rt->loader = options.load_module ? &js_api_loader : NULL;
    rt->track_rejection = js_api_track_rejection;
    rt->roots.host[JS_HOST_EXCEPTION] = JS_UNDEFINED;
    return js;
}

void tn_js_destroy(tn_js *js)
{
    if (!js)
        return;
    js->rt->mutator = tn_gc_current(js->rt->gc);
    js_stop_jit(js->rt);
    js_runtime_destroy(js->rt);
}

bool tn_js_enter(tn_js *js, const void *stack)
{
    js_runtime *rt = js->rt;
    tn_mutator *mutator = tn_gc_current(rt->gc);
    rt->mutator = mutator ? mutator : tn_gc_attach(rt->gc);
    rt->c_stack_limit = js_c_stack_limit(stack ? (uintptr_t)stack : js_stack_bottom());
    return rt->mutator;
}

void tn_js_leave(tn_js *js)
{
    tn_gc_detach(tn_gc_current(js->rt->gc));
    js->rt->mutator = NULL;
}

void *tn_js_context(const tn_js *js)
{
    return js->options.context;
}

tn_budget *tn_js_budget(const tn_js *js)
{
    return js->rt->budget;
}

tn_gc *tn_js_gc(const tn_js *js)
{
    return js->rt->gc;
}

void tn_js_collect(tn_js *js)
{
    tn_gc_collect(js->rt->mutator, 2);
}

void tn_js_interrupt(tn_js *js)
{
    js_interrupt(js->rt);
}

void tn_js_resume(tn_js *js)
{
    atomic_store_explicit(&js->rt->interrupt, 0, memory_order_relaxed);
    js_api_clear_exception(js);
}

/* ---- Realms ---- */

tn_js_value tn_js_global(tn_js *js)
{
    return js_cell(js_current_realm(js->rt)->global);
}

static js_key realm_key(js_runtime *rt)
{
    if (!rt->roots.host[JS_HOST_REALM_KEY]) {
        js_symbol *name = js_new_symbol(rt, JS_UNDEFINED);
        name->flags |= JS_SYMBOL_PRIVATE;
        rt->roots.host[JS_HOST_REALM_KEY] = js_cell(name);
    }
    return rt->roots.host[JS_HOST_REALM_KEY];
}

static js_value new_realm(js_runtime *rt, const js_request *request)
{
    (void)request;
    js_realm *realm = js_new_realm(rt);
    js_define(rt, realm->global, realm_key(rt), js_cell(realm), JS_HIDDEN);
    return js_cell(realm->global);
}

tn_js_value tn_js_new_realm(tn_js *js)
{
    return js_api_try(js, new_realm, NULL);
}

static js_realm *realm_of_global(js_runtime *rt, js_value global)
{
    js_realm *first = ((tn_js *)rt->host)->first_realm;
    if (global == js_cell(first->global))
        return first;
    js_descriptor found;
    if (!js_is_object(global) ||
        !js_ordinary_get_own(rt, js_as_object(global), realm_key(rt), &found))
        js_throw_type_error(rt, "%s is not a global object", js_describe_first(rt, global));
    return js_as_cell(found.value);
}

static js_value push_realm(js_runtime *rt, const js_request *request)
{
    js_push_realm(rt, realm_of_global(rt, request->subject));
    return JS_UNDEFINED;
}

bool tn_js_push_realm(tn_js *js, tn_js_value global)
{
    return global && js_api_try(js, push_realm, &(js_request){.subject = global});
}

void tn_js_pop_realm(tn_js *js)
{
    /* The bottom frame has no caller, and a host function's has a callee. */
    const js_frame *frame = js->rt->frame;
    if (!frame->callee && js_unhide(frame->caller))
        js_pop_frame(js->rt);
}

/* ---- Handles: each is the collector's, to a cell with the one value. ---- */

static js_value hold(js_runtime *rt, const js_request *request)
{
    js_value *cell = js_new_values(rt, 1);
    js_store(rt, cell, cell, request->value);
    return js_hide(js_require_memory(rt, tn_handle_create(rt->mutator, cell, TN_HANDLE_STRONG)));
}

tn_js_handle *tn_js_handle_create(tn_js *js, tn_js_value value)
{
    js_value handle = value ? js_api_try(js, hold, &(js_request){.value = value}) : JS_HOLE;
    return handle ? js_unhide(handle) : NULL;
}

tn_js_value tn_js_handle_get(tn_js *js, const tn_js_handle *handle)
{
    if (!handle)
        return TN_JS_EXCEPTION;
    return *(js_value *)tn_handle_get(js->rt->mutator, (const tn_handle *)handle);
}

void tn_js_handle_destroy(tn_js *js, tn_js_handle *handle)
{
    tn_handle_destroy(js->rt->mutator, (tn_handle *)handle);
}
