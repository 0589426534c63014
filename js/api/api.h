/* What the files behind tenure/js.h share. Each call that may throw is a task, which js_api_try
 * runs, and a wrapper that packs its arguments. The hole is TN_JS_EXCEPTION. */
#ifndef JS_API_API_H
#define JS_API_API_H

#include <tenure/js.h>

#include "builtins/library.h"
#include "runtime/module.h"

_Static_assert(TN_JS_EXCEPTION == JS_HOLE && TN_JS_NULL == JS_NULL && TN_JS_FALSE == JS_FALSE &&
                   TN_JS_TRUE == JS_TRUE && TN_JS_UNDEFINED == JS_UNDEFINED,
               "values cross the API as they are");

/* In the runtime's own heap. */
struct tn_js {
    js_runtime *rt;
    js_realm *first_realm; /* pinned, and kept by the bottom frame */
    tn_js_options options;
    bool has_exception; /* JS_HOST_EXCEPTION cannot tell, since undefined can be thrown */
};

/* The uses of roots.host. */
enum {
    JS_HOST_EXCEPTION,  /* for tn_js_catch */
    JS_HOST_REJECTIONS, /* an array of the promises that were rejected with no handler */
    JS_HOST_REALM_KEY,  /* the private name under which a later realm's global object has it */

    /* The first realm's, so that the shortest path to an object starts where a script's would. */
    JS_HOST_GLOBAL,
    JS_HOST_LEXICALS
};

/* The arguments of a task. */
typedef struct js_request {
    js_value subject, key, value;
    const char *text;
    const void *pointer;
    size_t count;
    void *result;
} js_request;

typedef js_value js_api_task(js_runtime *rt, const js_request *request);

/* Returns what `task` does, or the hole if it throws. */
js_value js_api_try(tn_js *js, js_api_task *task, const js_request *request);

/* The same, for a request whose `pointer` is to `count` values, which may include the hole. */
js_value js_api_try_with(tn_js *js, js_api_task *task, const js_request *request);

/* The reverse: returns what the host returned, or throws if that is TN_JS_EXCEPTION. */
js_value js_api_check(js_runtime *rt, tn_js_value result);

void js_api_clear_exception(tn_js *js);

JS_INLINE js_string *js_string_of_text(js_runtime *rt, const char *text)
{
    return js_string_of_utf8(rt, text, strlen(text));
}

/* Copies a caller's struct, which may be NULL or from another version, over a zeroed one. */
JS_INLINE void js_api_read_sized(void *copy, size_t size, const void *given, size_t given_size)
{
    if (given)
        memcpy(copy, given, JS_MIN(size, given_size));
}

extern const js_module_loader js_api_loader;
void js_api_track_rejection(js_runtime *rt, js_object *promise);

#endif
