/* A module makes its scope and its hoisted functions as soon as it is compiled. So loading and
 * linking need no order, and go through a plain list of the modules that are not yet linked. */
#include "runtime/module.h"
#include "runtime/promise.h"
#include "runtime/runtime.h"

const js_class_spec js_module_class = {
    .type = {.name = "module",
             .slot_names = "code, coroutine, scope, imports, exports, namespace, meta, promise, "
                           "cycle_root, async_parents, error, sought",
             .size = sizeof(js_module),
             .refs = TN_REF(js_module, code) | TN_REF(js_module, coroutine) |
                     TN_REF(js_module, scope) | TN_REF(js_module, requested) |
                     TN_REF(js_module, exports) | TN_REF(js_module, namespace) |
                     TN_REF(js_module, meta) | TN_REF(js_module, promise) |
                     TN_REF(js_module, cycle_root) | TN_REF(js_module, async_parents),
             .values = TN_REF(js_module, error) | TN_REF(js_module, sought)}};

static js_object *index_exports(js_runtime *rt, const js_module_info *info)
{
    js_object *exports = js_new_object_with(rt, NULL);
    uint32_t locals = info->local_export_count;
    for (uint32_t i = 0; i < locals + info->indirect_export_count; i++) {
        const js_module_entry *entry =
            i < locals ? &info->local_exports[i] : &info->indirect_exports[i - locals];
        js_create(rt, exports, js_key_of_chars(rt, entry->export_name), js_int((int32_t)i));
    }
    return exports;
}

js_module *js_compile_module(js_runtime *rt, js_source *source)
{
    js_module *module = js_new_cell(rt, JS_CLASS_MODULE);
    js_store_cell(rt, source, &source->module, module);
    js_store_cell(rt, module, &module->code, js_compile_source(rt, source, JS_GOAL_MODULE));
    const js_module_info *info = js_info_of(module);
    js_store_cell(rt, module, &module->requested, js_new_values(rt, info->request_count));
    js_store_cell(rt, module, &module->exports, index_exports(rt, info));
    js_scope *scope;
    js_store_cell(rt, module, &module->coroutine, js_start_module(rt, module->code, &scope));
    js_store_cell(rt, module, &module->scope, scope);
    return module;
}

/* ---- Loading ---- */

/* The current realm's modules, by name. */
static js_object *known_modules(js_runtime *rt)
{
    js_realm *realm = js_current_realm(rt);
    if (!realm->slots[JS_REALM_MODULES])
        js_set_realm_slot(rt, JS_REALM_MODULES, js_cell(js_new_object_with(rt, NULL)));
    return js_as_object(realm->slots[JS_REALM_MODULES]);
}

static js_module *load(js_runtime *rt, js_string *specifier, const js_source *referrer)
{
    if (!rt->loader)
        js_throw_type_error(rt, "Cannot import %s: the host has no module loader",
                            js_describe(rt, js_cell(specifier)));
    js_string *name = rt->loader->resolve(rt, specifier, referrer ? referrer->name : NULL);
    js_key key = js_key_of_string(rt, name);
    js_value known = js_get(rt, known_modules(rt), key);
    if (known != JS_UNDEFINED)
        return js_as_cell(known);
    js_module *module = rt->loader->load(rt, name);
    js_create(rt, known_modules(rt), key, js_cell(module));
    return module;
}

static js_module *load_request(js_runtime *rt, js_module *module, uint32_t request)
{
    if (!module->requested[request]) {
        js_string *specifier = js_new_string(rt, js_info_of(module)->requests[request]);
        js_value loaded = js_cell(load(rt, specifier, module->code->source));
        js_store(rt, module->requested, (js_value *)&module->requested[request], loaded);
    }
    return module->requested[request];
}

static void note_if_unlinked(js_runtime *rt, js_list *unlinked, js_module *module, uint64_t walk)
{
    if (module->status == JS_MODULE_UNLINKED && module->loaded_at != walk) {
        module->loaded_at = walk;
        js_list_add(rt, unlinked, js_cell(module));
    }
}

static void load_and_link(js_runtime *rt, js_module *root)
{
    uint64_t walk = ++rt->module_clock;
    js_list unlinked = {0};
    note_if_unlinked(rt, &unlinked, root, walk);
    for (uint32_t i = 0; i < unlinked.count; i++) {
        js_poll(rt);
        js_module *module = js_as_cell(unlinked.items[i]);
        for (uint32_t request = 0; request < js_info_of(module)->request_count; request++)
            note_if_unlinked(rt, &unlinked, load_request(rt, module, request), walk);
    }
    /* The deepest first, so that an error names its first cause. */
    for (uint32_t i = unlinked.count; i--;)
        js_link_module(rt, js_as_cell(unlinked.items[i]));
    for (uint32_t i = 0; i < unlinked.count; i++) {
        js_module *module = js_as_cell(unlinked.items[i]);
        module->status = JS_MAX(module->status, JS_MODULE_LINKED); /* a loader may have run it */
    }
}

/* ---- Running ---- */

static js_value namespace_of(js_runtime *rt, js_value module)
{
    return js_namespace_scope(rt, js_as_cell(module))->slots[0];
}

static js_value give_namespace(js_runtime *rt, js_frame *call)
{
    return namespace_of(rt, js_callee(call)->data[0]);
}

/* Unlike import(), the host gets the namespace even if that has a `then`. */
static js_value fulfill_with_namespace(js_runtime *rt, js_frame *call)
{
    const js_value *data = js_callee(call)->data;
    js_fulfill_promise(rt, js_as_object(data[1]), namespace_of(rt, data[0]));
    return JS_UNDEFINED;
}

static js_value pass_rejection(js_runtime *rt, js_frame *call)
{
    js_reject_promise(rt, js_as_object(js_callee(call)->data[0]), js_argument(call, 0));
    return JS_UNDEFINED;
}

js_object *js_run_module(js_runtime *rt, js_module *module)
{
    js_key name = js_key_of_string(rt, module->code->source->name);
    js_create(rt, known_modules(rt), name, js_cell(module));
    load_and_link(rt, module);
    js_value result = js_cell(js_new_promise(rt));
    js_value on_fulfilled =
        js_new_native_closure(rt, fulfill_with_namespace, 0, JS_ARGUMENTS(js_cell(module), result));
    js_value on_rejected = js_new_native_closure(rt, pass_rejection, 1, JS_ARGUMENTS(result));
    js_react(rt, js_evaluate_module(rt, module), on_fulfilled, on_rejected, NULL);
    return js_as_object(result);
}

/* A JS_CLASS_VALUES. */
typedef struct import_request {
    js_value promise, specifier, referrer, realm;
} import_request;

static js_value continue_import(js_runtime *rt, void *context)
{
    const import_request *asked = context;
    js_push_realm(rt, js_as_cell(asked->realm));
    js_module *module = load(rt, js_as_string(asked->specifier), js_as_cell(asked->referrer));
    load_and_link(rt, module);
    js_value handler = js_new_native_closure(rt, give_namespace, 0, JS_ARGUMENTS(js_cell(module)));
    js_react(rt, js_evaluate_module(rt, module), handler, JS_UNDEFINED,
             &(js_capability){.promise = asked->promise});
    js_pop_frame(rt);
    return JS_UNDEFINED;
}

static void import_job(js_runtime *rt, js_value asked, js_value promise, js_value unused)
{
    (void)unused;
    js_value thrown;
    if (!js_try(rt, continue_import, js_as_cell(asked), &thrown))
        js_reject_promise(rt, js_as_object(promise), thrown);
}

static js_value convert_specifier(js_runtime *rt, void *specifier)
{
    return js_cell(js_to_string(rt, *(js_value *)specifier));
}

js_object *js_import(js_runtime *rt, js_source *source, js_value specifier)
{
    js_object *promise = js_new_promise(rt);
    js_value text;
    if (!js_try(rt, convert_specifier, &specifier, &text)) {
        js_reject_promise(rt, promise, text);
        return promise;
    }
    import_request words = {js_cell(promise), text, js_cell(source ? source->referrer : NULL),
                            js_cell(js_current_realm(rt))};
    js_value *asked = js_new_values(rt, sizeof words / sizeof *asked);
    js_store_values(rt, asked, asked, &words.promise, sizeof words / sizeof *asked);
    js_add_job(rt, import_job, js_cell(asked), js_cell(promise), JS_HOLE);
    return promise;
}

js_object *js_import_meta(js_runtime *rt, js_source *source)
{
    js_module *module = source->module;
    if (!module->meta)
        js_store_cell(rt, module, &module->meta, js_new_object_with(rt, NULL));
    return module->meta;
}
