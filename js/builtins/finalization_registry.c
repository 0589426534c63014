/* FinalizationRegistry. It holds its targets in weak slots. Nothing is told when the collector
 * clears one: the registries are searched for them when no job is waiting. */
#include "builtins/library.h"
#include "builtins/weak_map.h"
#include "builtins/weak_ref.h"

typedef struct registration {
    void *target, *token; /* both weak */
    js_value held;        /* the hole once it has been cleaned up or unregistered */
    struct registration *next, *next_with_token, *next_due;
    struct registry *due_in; /* NULL until its target is found dead */
} registration;

typedef struct registry {
    js_object object;
    js_value callback;
    js_realm *realm;
    registration *first;
    js_weak_map *by_token; /* to a list each; made when needed, and dropped by each sweep */
    size_t count;          /* in the list */
    size_t spent_count;    /* of those, how many hold the hole */
} registry;

/* rt->roots.cleanup, a JS_CLASS_VALUES. */
typedef struct js_cleanup {
    js_weak_map *registries;
    registration *due;
    js_value full_collections, bytes_to_wait_for; /* numbers: when to search again */
} cleanup;

/* A young collection justifies a search only after this much allocation for each thing searched. */
enum { BYTES_PER_SEARCH_STEP = 64 };

/* Drops the registrations that are spent, and queues those whose targets have died. */
static void sweep(js_runtime *rt, registry *owner)
{
    cleanup *work = rt->roots.cleanup;
    void *holder = owner;
    for (registration **link = &owner->first, *each; (each = *link);) {
        if (!each->held) {
            js_store_cell(rt, holder, link, each->next);
            continue;
        }
        if (!each->due_in && !tn_load_weak(rt->mutator, &each->target)) {
            js_store_cell(rt, each, &each->due_in, owner);
            js_store_cell(rt, each, &each->next_due, work->due);
            js_store_cell(rt, work, &work->due, each);
        }
        holder = each;
        link = &each->next;
    }
    owner->count -= owner->spent_count;
    owner->spent_count = 0;
    js_store_cell(rt, owner, &owner->by_token, NULL);
}

static void search_if_worthwhile(js_runtime *rt, cleanup *work)
{
    tn_gc_stats stats = tn_gc_stats_read(rt->gc);
    js_value full_collections = js_double((double)stats.full_collections);
    if (full_collections == work->full_collections &&
        (double)stats.allocated_bytes < js_as_number(work->bytes_to_wait_for))
        return;

    size_t step_count = work->registries->capacity;
    for (uint32_t i = 0; i < work->registries->capacity; i++) {
        registry *each = js_weak_key_at(rt, work->registries, i);
        if (each) {
            sweep(rt, each);
            step_count += each->count;
        }
    }
    work->full_collections = full_collections;
    work->bytes_to_wait_for =
        js_double((double)(stats.allocated_bytes + step_count * BYTES_PER_SEARCH_STEP));
}

/* Returns its held value, or the hole if it was spent already. */
static js_value spend(js_runtime *rt, registry *owner, registration *entry)
{
    js_value held = entry->held;
    owner->spent_count += held != JS_HOLE;
    js_store(rt, entry, &entry->held, JS_HOLE);
    return held;
}

bool js_run_cleanup(js_runtime *rt)
{
    cleanup *work = rt->roots.cleanup;
    if (!work)
        return false;
    if (!work->due)
        search_if_worthwhile(rt, work);
    for (registration *entry; (entry = work->due);) {
        js_store_cell(rt, work, &work->due, entry->next_due);
        js_store_cell(rt, entry, &entry->next_due, NULL);
        registry *owner = entry->due_in;
        js_value held = spend(rt, owner, entry);
        if (held) {
            js_push_realm(rt, owner->realm);
            js_call(rt, owner->callback, JS_UNDEFINED, JS_ARGUMENTS(held));
            js_pop_frame(rt);
            return true;
        }
    }
    return false;
}

static cleanup *cleanup_of(js_runtime *rt)
{
    if (!rt->roots.cleanup) {
        cleanup *work = (cleanup *)js_new_values(rt, sizeof(cleanup) / sizeof(js_value));
        js_store_cell(rt, work, &work->registries, js_new_cell(rt, JS_CLASS_WEAK_SET));
        rt->roots.cleanup = work;
    }
    return rt->roots.cleanup;
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    js_value callback = js_require_callable(rt, js_argument(call, 0));
    registry *made = js_construct_builtin(rt, call, JS_FINALIZATION_REGISTRY);
    js_store(rt, made, &made->callback, callback);
    js_store_cell(rt, made, &made->realm, js_current_realm(rt));
    js_weak_map_put(rt, cleanup_of(rt)->registries, js_cell(made), JS_TRUE);
    return js_cell(made);
}

static void list_by_token(js_runtime *rt, js_weak_map *by_token, registration *entry)
{
    js_value token = js_cell(tn_load_weak(rt->mutator, &entry->token));
    if (!token)
        return;
    js_value others = js_weak_map_get(rt, by_token, token);
    js_store_cell(rt, entry, &entry->next_with_token, js_as_cell(others));
    js_weak_map_put(rt, by_token, token, js_cell(entry));
}

static js_value register_target(js_runtime *rt, js_frame *call)
{
    registry *self = js_this_of_class(rt, call, JS_CLASS_REGISTRY, "a FinalizationRegistry");
    js_value target = js_require_weak_key(rt, js_argument(call, 0), "The target");
    js_value held = js_argument(call, 1), token = js_argument(call, 2);
    if (held == target)
        js_throw_type_error(rt, "The held value cannot be the target, which it would keep alive");
    token = token == JS_UNDEFINED ? JS_HOLE : js_require_weak_key(rt, token, "A token");

    registration *entry = js_new_cell(rt, JS_CLASS_REGISTRATION);
    js_store_cell(rt, entry, &entry->target, js_as_cell(target));
    js_store_cell(rt, entry, &entry->token, js_as_cell(token));
    js_store(rt, entry, &entry->held, held);
    if (self->by_token)
        list_by_token(rt, self->by_token, entry);
    js_store_cell(rt, entry, &entry->next, self->first);
    js_store_cell(rt, self, &self->first, entry);
    self->count++;
    return JS_UNDEFINED;
}

static js_value unregister(js_runtime *rt, js_frame *call)
{
    registry *self = js_this_of_class(rt, call, JS_CLASS_REGISTRY, "a FinalizationRegistry");
    js_value token = js_require_weak_key(rt, js_argument(call, 0), "A token");
    if (self->spent_count > self->count / 2)
        sweep(rt, self);
    if (!self->by_token) {
        js_weak_map *by_token = js_new_cell(rt, JS_CLASS_WEAK_MAP);
        for (registration *each = self->first; each; each = each->next)
            list_by_token(rt, by_token, each);
        js_store_cell(rt, self, &self->by_token, by_token);
    }

    size_t spent_before = self->spent_count;
    registration *each = js_as_cell(js_weak_map_get(rt, self->by_token, token));
    for (; each; each = each->next_with_token)
        spend(rt, self, each);
    js_weak_map_delete(rt, self->by_token, token);
    return js_boolean(self->spent_count != spent_before);
}

/* ---- Tables ---- */

const js_class_spec js_registration_class = {
    .type = {.name = "registration",
             .slot_names = "target, token, held, next, next_with_token, next_due, due_in",
             .size = sizeof(registration),
             .weak = TN_REF(registration, target) | TN_REF(registration, token),
             .values = TN_REF(registration, held),
             .refs = TN_REF(registration, next) | TN_REF(registration, next_with_token) |
                     TN_REF(registration, next_due) | TN_REF(registration, due_in)}};

const js_class_spec js_registry_class = {.type = {.name = "FinalizationRegistry",
                                                  .slot_names = "callback, realm, first, by_token",
                                                  .size = sizeof(registry),
                                                  .values = TN_REF(registry, callback),
                                                  .refs = TN_REF(registry, realm) |
                                                          TN_REF(registry, first) |
                                                          TN_REF(registry, by_token)},
                                         .is_object = true};

static const js_member members[] = {JS_METHOD("register", register_target, 2),
                                    JS_METHOD("unregister", unregister, 1),
                                    JS_TAG("FinalizationRegistry"),
                                    {0}};

const js_builtin_spec js_finalization_registry_builtin = {.name = "FinalizationRegistry",
                                                          .is_global = true,
                                                          .instance_class = JS_CLASS_REGISTRY,
                                                          .construct = construct,
                                                          .length = 1,
                                                          .members = members};
