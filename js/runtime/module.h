/* Modules: loading, linking and evaluating them. */
#ifndef JS_RUNTIME_MODULE_H
#define JS_RUNTIME_MODULE_H

#include "runtime/array.h"
#include "runtime/coroutine.h"
#include "runtime/function.h"

/* What the slot of an import holds: a JS_CLASS_VALUES. */
typedef struct js_binding {
    js_scope *scope;
    js_value slot; /* an int */
} js_binding;

typedef enum js_module_status {
    JS_MODULE_UNLINKED,
    JS_MODULE_LINKED, /* as is all that it imports */
    JS_MODULE_EVALUATING,
    JS_MODULE_EVALUATING_ASYNC,
    JS_MODULE_EVALUATED
} js_module_status;

typedef struct js_module {
    js_code *code;
    js_coroutine *coroutine;
    js_scope *scope;
    struct js_module **requested; /* a JS_CLASS_VALUES, by request; NULL where not yet loaded */
    js_object *exports;           /* each name's place in the local exports and then the indirect */
    js_scope *namespace;          /* whose one slot has the object; NULL until that is needed */
    js_object *meta; /* import.meta; NULL until it is needed, unless the host gives it */

    /* For evaluation, as the specification has them. */
    js_object *promise; /* of a cycle's root, once it has been asked for */
    struct js_module *cycle_root;
    js_array *async_parents;
    js_value error;

    js_key sought; /* the first name that the walk `seen_at` asked it for */

    /* Times on rt->module_clock. */
    uint64_t loaded_at, seen_at, index, ancestor_index;
    uint64_t async_order; /* 0 unless its evaluation is asynchronous and has yet to succeed */

    uint32_t pending_count;
    js_module_status status;
} js_module;

JS_INLINE const js_module_info *js_info_of(const js_module *module)
{
    return module->code->unit->module;
}

/* The host's part. Both throw if they cannot. */
struct js_module_loader {
    /* The one name of the module that `specifier` means, in the source named `referrer`, which is
     * NULL if there is none. A realm loads each name once. */
    js_string *(*resolve)(js_runtime *rt, js_string *specifier, js_string *referrer);
    js_module *(*load)(js_runtime *rt, js_string *name);
};

/* For the current realm. Loads nothing. */
js_module *js_compile_module(js_runtime *rt, js_source *source);

/* Makes it the module of its source's name, loads and links all that it imports, and evaluates it.
 * Throws if it cannot be linked; otherwise returns a promise of its namespace. */
js_object *js_run_module(js_runtime *rt, js_module *module);

/* import(), which returns a promise, and import.meta, for code from `source`. */
js_object *js_import(js_runtime *rt, js_source *source, js_value specifier);
js_object *js_import_meta(js_runtime *rt, js_source *source);

/* ---- The steps of those ---- */

/* Fills the slots of its imports, or throws a SyntaxError. All that it leads to is loaded. */
void js_link_module(js_runtime *rt, js_module *module);

/* Evaluate, for a linked module: returns a promise of undefined. */
js_object *js_evaluate_module(js_runtime *rt, js_module *module);

/* GetExportedNames, as keys. One may be repeated. */
js_list js_exported_names(js_runtime *rt, js_module *module);

/* ResolveExport: NULL if the name is absent or ambiguous. */
js_binding *js_resolve_export(js_runtime *rt, js_module *module, js_key name);

/* module->namespace, made if need be. */
js_scope *js_namespace_scope(js_runtime *rt, js_module *module);

#endif
