#include "gc/types.h"

#include "base/check.h"
#include "base/sized.h"
#include "gc/heap.h"
#include "pool/metadata.h"

#include <errno.h>

/* Returns what is wrong with the spec, or NULL. */
static const char *fault_in(const tn_type_spec *spec)
{
    uint64_t slots = spec->refs | spec->values;
    if (spec->size > GC_OBJECT_MAX_BYTES)
        return "its size is 32 GiB or more";
    if (slots && (tn_log2(slots) + 1) * GC_WORD > spec->size)
        return "a field in .refs or .values lies beyond .size";
    if (spec->refs & spec->values)
        return "a field is in both .refs and .values";
    if ((unsigned)spec->tail > TN_TAIL_VALUES)
        return ".tail is not a tn_tail";
    if (spec->tail >= TN_TAIL_REFS && spec->size % GC_WORD)
        return "a tail of references or values needs a .size that is a multiple of 8";
    if (spec->id > TN_TYPE_ID_MAX)
        return ".id is above TN_TYPE_ID_MAX";
    return NULL;
}

static bool is_taken(const gc_types *types, size_t id)
{
    return id < types->capacity && types->by_id[id].header;
}

static tn_type refuse(const tn_type_spec *spec, const char *fault)
{
    tn_message("cannot define type \"%.100s\": %s", spec->name, fault);
    errno = EINVAL;
    return 0;
}

static tn_type header_for(const tn_type_spec *spec, size_t id)
{
    bool has_slots = spec->refs || spec->values || spec->tail >= TN_TAIL_REFS;
    return tn_impl_resize((uint64_t)id << TN_IMPL_ID_SHIFT |
                              (uint64_t)spec->tail << TN_IMPL_TAIL_SHIFT |
                              (has_slots ? GC_TRACED : 0),
                          spec->size);
}

static tn_type add(tn_gc *gc, const tn_type_spec *spec)
{
    gc_types *types = &gc->types;
    while (!types->taken_below || is_taken(types, types->taken_below))
        types->taken_below++;
    size_t id = spec->id ? spec->id : types->taken_below;
    if (id > TN_TYPE_ID_MAX)
        return refuse(spec, "every id is taken");
    if (is_taken(types, id))
        return refuse(spec, "another type has its .id");

    bool has_room = true;
    while (has_room && id >= types->capacity)
        has_room = tn_metadata_grow(&gc->account, &types->by_id, &types->capacity, sizeof(gc_type));
    size_t name_size = strlen(spec->name) + 1;
    char *name = has_room ? tn_metadata_alloc(&gc->account, name_size) : NULL;
    if (!name) {
        errno = ENOMEM;
        return 0;
    }
    types->by_id[id] = (gc_type){.refs = spec->refs,
                                 .values = spec->values,
                                 .header = header_for(spec, id),
                                 .name = memcpy(name, spec->name, name_size)};
    return types->by_id[id].header;
}

tn_type tn_impl_gc_define(tn_gc *gc, const tn_type_spec *given, size_t given_size)
{
    tn_type_spec spec;
    tn_copy_sized(&spec, sizeof spec, given, given_size);
    if (!spec.name)
        spec.name = "(unnamed)";
    const char *fault = given ? fault_in(&spec) : "the spec is NULL";
    if (fault)
        return refuse(&spec, fault);
    tn_lock_acquire(&gc->lock);
    tn_type type = add(gc, &spec);
    tn_lock_release(&gc->lock);
    return type;
}

void gc_types_destroy(tn_gc *gc)
{
    gc_types *types = &gc->types;
    for (size_t id = 0; id < types->capacity; id++)
        if (is_taken(types, id))
            tn_metadata_free(&gc->account, types->by_id[id].name,
                             strlen(types->by_id[id].name) + 1);
    tn_metadata_free(&gc->account, types->by_id, types->capacity * sizeof(gc_type));
}
