/* WeakRef. It holds its target in a weak slot. */
#include "builtins/weak_ref.h"
#include "builtins/library.h"
#include "builtins/weak_map.h"

/* One that has been made or read in this job holds its target strongly too, and is in the list that
 * starts at rt->roots.kept_alive. */
typedef struct js_weak_ref {
    js_object object;
    void *target, *kept;
    struct js_weak_ref *next_kept;
} weak_ref;

static void keep(js_runtime *rt, weak_ref *ref, void *target)
{
    if (ref->kept)
        return;
    js_store_cell(rt, ref, &ref->kept, target);
    js_store_cell(rt, ref, &ref->next_kept, rt->roots.kept_alive);
    rt->roots.kept_alive = ref;
}

void js_clear_kept_objects(js_runtime *rt)
{
    for (weak_ref *ref; (ref = rt->roots.kept_alive);) {
        rt->roots.kept_alive = ref->next_kept;
        js_store_cell(rt, ref, &ref->kept, NULL);
        js_store_cell(rt, ref, &ref->next_kept, NULL);
    }
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    void *target = js_as_cell(js_require_weak_key(rt, js_argument(call, 0), "A WeakRef's target"));
    weak_ref *ref = js_construct_builtin(rt, call, JS_WEAK_REF);
    js_store_cell(rt, ref, &ref->target, target);
    keep(rt, ref, target);
    return js_cell(ref);
}

static js_value deref(js_runtime *rt, js_frame *call)
{
    weak_ref *ref = js_this_of_class(rt, call, JS_CLASS_WEAK_REF, "a WeakRef");
    void *target = tn_load_weak(rt->mutator, &ref->target);
    if (target)
        keep(rt, ref, target);
    return js_cell_or(target, JS_UNDEFINED);
}

const js_class_spec js_weak_ref_class = {
    .type = {.name = "WeakRef",
             .size = sizeof(weak_ref),
             .weak = TN_REF(weak_ref, target),
             .refs = TN_REF(weak_ref, kept) | TN_REF(weak_ref, next_kept)},
    .is_object = true};

static const js_member members[] = {JS_METHOD("deref", deref, 0), JS_TAG("WeakRef"), {0}};

const js_builtin_spec js_weak_ref_builtin = {.name = "WeakRef",
                                             .is_global = true,
                                             .instance_class = JS_CLASS_WEAK_REF,
                                             .construct = construct,
                                             .length = 1,
                                             .members = members};
