/* What keeps objects alive from outside the heap, besides stacks. Nothing here is a safepoint. */
#ifndef TENURE_GC_ROOTS_H
#define TENURE_GC_ROOTS_H

#include <tenure/gc/objects.h>

/* ---- Slots and ranges ----
 *
 * They are written with plain stores by attached threads, are valid at every safepoint, and are
 * scanned whole in each collection: a large table belongs in a collected array. Any thread may add
 * and remove them. */

/* Makes `count` references, or values, outside any collected object a root, until it is removed.
 * Ranges may not overlap. Returns false with ENOMEM, or with EINVAL and a line on standard error.
 */
TN_API bool tn_gc_add_roots(tn_gc *gc, void *refs, size_t count);
TN_API bool tn_gc_add_value_roots(tn_gc *gc, tn_value *values, size_t count);

/* The same for the slots that `trace(context, tracer)` reports, such as a runtime's own stack. Each
 * `context` may be added once. Remove it before freeing it: finalizers and inspection may collect
 * inside tn_gc_destroy, and inspection at exit. */
TN_API bool tn_gc_add_traced_roots(tn_gc *gc, tn_trace_function *trace, void *context);

/* Removes the root that was added at `start`, or with that context. Returns false if none was,
 * which is no failure and leaves errno alone. */
TN_API bool tn_gc_remove_roots(tn_gc *gc, void *start);

/* ---- Handles ----
 *
 * A handle holds one reference, and can be kept anywhere. Young collections skip those whose
 * objects are old. Any attached thread may use one, and one at a time may change it. */

typedef enum tn_handle_kind {
    TN_HANDLE_STRONG,
    TN_HANDLE_WEAK,   /* becomes NULL when the object dies */
    TN_HANDLE_PINNING /* strong, and the object does not move */
} tn_handle_kind;

typedef struct tn_handle {
    void *impl_object;
} tn_handle;

/* `object` may be NULL. Returns NULL when memory runs out. */
TN_API tn_handle *tn_handle_create(tn_mutator *mutator, void *object, tn_handle_kind kind);

static inline void *tn_handle_get(tn_mutator *mutator, const tn_handle *handle)
{
    return tn_load_weak(mutator, &handle->impl_object);
}

TN_API void tn_handle_set(tn_mutator *mutator, tn_handle *handle, void *object);

/* `handle` may be NULL. */
TN_API void tn_handle_destroy(tn_mutator *mutator, tn_handle *handle);

/* ---- Pins ---- */

/* Keeps `object` alive and in place until it has been unpinned as often as pinned. Returns false
 * when memory runs out. For a long stay, tn_new_pinned is cheaper. */
TN_API __attribute__((warn_unused_result)) bool tn_pin(tn_mutator *mutator, void *object);

/* Ends the process if `object` is not pinned. */
TN_API void tn_unpin(tn_mutator *mutator, void *object);

#endif
