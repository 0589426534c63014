/* Promises, jobs and unhandled rejections, for the host. */
#include "api/api.h"
#include "builtins/weak_ref.h"
#include "runtime/promise.h"

static js_value new_promise(js_runtime *rt, const js_request *request)
{
    js_capability *made = request->result;
    *made = js_capability_of(rt, js_new_promise(rt));
    return made->promise;
}

tn_js_value tn_js_new_promise(tn_js *js, tn_js_value *resolve, tn_js_value *reject)
{
    js_capability made = {0};
    js_api_try(js, new_promise, &(js_request){.result = &made});
    *resolve = made.resolve;
    *reject = made.reject;
    return made.promise;
}

bool tn_js_is_settled(tn_js *js, tn_js_value promise, tn_js_value *result)
{
    if (!promise || !js_has_class(promise, JS_CLASS_PROMISE)) {
        *result = promise;
        return true;
    }
    js_promise *self = js_as_cell(promise);
    if (self->state == JS_PENDING)
        return false;
    self->is_handled = true;
    *result = self->state == JS_FULFILLED ? self->result : tn_js_throw(js, self->result);
    return true;
}

static void call_job(js_runtime *rt, js_value function, js_value b, js_value c)
{
    (void)b, (void)c;
    js_call(rt, function, JS_UNDEFINED, 0, NULL);
}

static js_value add_job(js_runtime *rt, const js_request *request)
{
    js_add_job(rt, call_job, js_require_callable(rt, request->subject), JS_HOLE, JS_HOLE);
    return JS_UNDEFINED;
}

tn_js_value tn_js_add_job(tn_js *js, tn_js_value function)
{
    return function ? js_api_try(js, add_job, &(js_request){.subject = function}) : function;
}

/* ---- Rejections ---- */

/* Drops those that have been handled, so that a long run of jobs does not keep them all. */
static void prune(js_runtime *rt, js_array *rejections)
{
    js_object *object = &rejections->object;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rejections->length; i++)
        if (!((js_promise *)js_as_cell(js_items(object)[i]))->is_handled)
            js_store(rt, object->elements, &js_items(object)[kept++], js_items(object)[i]);
    js_array_resize(rt, rejections, kept);
    js_reserve_elements(rt, object, (uint64_t)kept * 2);
}

void js_api_track_rejection(js_runtime *rt, js_object *promise)
{
    if (!rt->roots.host[JS_HOST_REJECTIONS])
        rt->roots.host[JS_HOST_REJECTIONS] = js_cell(js_new_array(rt, 1));
    js_array *rejections = js_as_cell(rt->roots.host[JS_HOST_REJECTIONS]);
    if (rejections->length == rejections->object.elements->capacity)
        prune(rt, rejections);
    js_array_push(rt, rejections, js_cell(promise));
}

/* Reports the oldest, and returns false if there is none. */
static bool report_rejection(js_runtime *rt)
{
    js_array *rejections = js_as_cell(rt->roots.host[JS_HOST_REJECTIONS]);
    if (!rejections || !rejections->length)
        return false;
    const js_promise *promise = js_as_cell(js_items(&rejections->object)[0]);
    js_array_drop_front(rt, rejections, 1);
    if (promise->is_handled || promise->state != JS_REJECTED)
        return true;
    tn_js *js = rt->host;
    if (!js->options.on_unhandled_rejection)
        js_throw(rt, promise->result);
    js->options.on_unhandled_rejection(js, js_cell(promise), promise->result);
    return true;
}

static js_value run_jobs(js_runtime *rt, const js_request *request)
{
    (void)request;
    js_poll(rt);
    do {
        while (js_run_job(rt))
            continue;
        js_clear_kept_objects(rt);
    } while (report_rejection(rt) || js_run_cleanup(rt));
    return JS_UNDEFINED;
}

tn_js_value tn_js_run_jobs(tn_js *js)
{
    return js_api_try(js, run_jobs, NULL);
}
