#include "builtins/host_object.h"

#include "builtins/library.h"

static void release(tn_gc *gc, void *object)
{
    const js_host_object *self = object;
    tn_gc_add_external(gc, -(ptrdiff_t)self->external_bytes);
    if (self->finalize)
        self->finalize(self->data);
}

const js_class_spec js_host_object_class = {.type = {.name = "host object",
                                                     .slot_names = "slots",
                                                     .size = sizeof(js_host_object),
                                                     .refs = TN_REF(js_host_object, slots),
                                                     .release = release},
                                            .is_object = true};
