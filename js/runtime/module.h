/* Modules: loading, linking and evaluating them. */
#ifndef JS_RUNTIME_MODULE_H
#define JS_RUNTIME_MODULE_H

#include "runtime/function.h"

/* What the slot of an import holds: a JS_CLASS_VALUES. */
typedef struct js_binding {
    js_scope *scope;
    js_value slot; /* an int */
} js_binding;

/* The host's part. Both throw if they cannot. */
struct js_module_loader {
    /* The one name of the module that `specifier` means, in the source named `referrer`, which is
     * NULL if there is none. A realm loads each name once. */
    js_string *(*resolve)(js_runtime *rt, js_string *specifier, js_string *referrer);
    js_source *(*load)(js_runtime *rt, js_string *name);
};

/* Compiles `source` as the module of its name, loads and links all that it imports, and evaluates
 * it. Throws if it cannot be linked; otherwise returns a promise of its namespace. */
js_object *js_run_module(js_runtime *rt, js_source *source);

/* import(), which returns a promise, and import.meta, for code from `source`. */
js_object *js_import(js_runtime *rt, js_source *source, js_value specifier);
js_object *js_import_meta(js_runtime *rt, js_source *source);

#endif
