/* $262, the object through which the conformance suite reaches its host. */
#include "shell.h"

static tn_js_value create_realm(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    if (!tn_js_push_realm(js, tn_js_new_realm(js)))
        return TN_JS_EXCEPTION;
    return define_test262(js, define_globals(js));
}

static tn_js_value detach(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_detach(js, tn_js_argument(arguments, 0)) ? TN_JS_NULL : TN_JS_EXCEPTION;
}

static tn_js_value eval_script(tn_js *js, const tn_js_arguments *arguments)
{
    size_t size;
    const char *text = tn_js_to_text(js, tn_js_argument(arguments, 0), &size);
    return text ? tn_js_eval(js, text, &(tn_js_source_options){.size = size}) : TN_JS_EXCEPTION;
}

static tn_js_value collect(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    tn_js_collect(js);
    return TN_JS_UNDEFINED;
}

static const method methods[] = {{"createRealm", create_realm, NULL},
                                 {"detachArrayBuffer", detach, NULL},
                                 {"evalScript", eval_script, NULL},
                                 {"gc", collect, NULL},
                                 {0}};

tn_js_value define_test262(tn_js *js, tn_js_value global)
{
    tn_js_value host = define_methods(js, tn_js_new_object(js), methods);
    host = tn_js_define(js, host, "global", global);
    return tn_js_define(js, global, "$262", host) ? host : TN_JS_EXCEPTION;
}
