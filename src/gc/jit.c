#include "gc/heap.h"

const tn_fast_paths *tn_gc_fast_paths(void)
{
    static const tn_fast_paths paths = {.cursor_offset = offsetof(tn_mutator, impl_cursor),
                                        .limit_offset = offsetof(tn_mutator, impl_limit),
                                        .header_bytes = GC_WORD,
                                        .id_offset = TN_IMPL_ID_SHIFT / 8 - (ptrdiff_t)GC_WORD,
                                        .barrier_mask = GC_WATCHED,
                                        .allocate = tn_impl_new,
                                        .store = tn_impl_store,
                                        .poll = tn_impl_poll};
    return &paths;
}

const uint64_t *tn_gc_quiet_mask(const tn_gc *gc)
{
    return &gc->quiet_mask;
}

tn_blueprint tn_blueprint_of(tn_gc *gc, tn_type token, size_t count)
{
    const gc_type *type = gc_type_of_token(gc, token);
    uint64_t header = gc_header_for(type, count);
    bool is_inline = header && !type->release && !(header & GC_ALIGNED) &&
                     tn_impl_size(header) < gc->large_bytes;
    return (tn_blueprint){header, is_inline ? gc_footprint(header) : 0};
}
