/* The fast paths, for a compiler that emits them. With `p` from tn_gc_fast_paths, and `m` a
 * mutator:
 *
 *   allocate  if (shape.footprint_bytes == 0) return p.allocate(m, type, count)
 *             cursor = load(m + p.cursor_offset); next = cursor + shape.footprint_bytes
 *             if (next > load(m + p.limit_offset), unsigned) return p.allocate(m, type, count)
 *             store(m + p.cursor_offset, next); store(cursor, shape.header)
 *             return cursor + p.header_bytes
 *
 *   store     if (load(holder - p.header_bytes) & p.barrier_mask)
 *                 p.store(m, holder, slot, word, is_value)
 *             else store(slot, word)
 *
 *   poll      if (load(m + p.limit_offset) == 0) p.poll(m)
 *
 * Each access is one aligned 64-bit word. The limit is loaded afresh each time. A store may skip
 * its test only into an object from the inline path, with no safepoint since, or where
 * tn_store_immediate would do. Where the test passes, a plain store will still do for a slot that
 * is not weak, if its value is an object and load(value - p.header_bytes) &
 * load(tn_gc_quiet_mask(gc)).
 */
#ifndef TENURE_GC_JIT_H
#define TENURE_GC_JIT_H

#include <tenure/gc/types.h>

typedef struct tn_fast_paths {
    size_t cursor_offset, limit_offset;
    size_t header_bytes;
    ptrdiff_t id_offset; /* from an object to the 16 bits that tn_id_of gives */
    uint64_t barrier_mask;
    void *(*allocate)(tn_mutator *mutator, tn_type type, size_t count);
    void (*store)(tn_mutator *mutator, void *holder, void *slot, uint64_t word, bool is_value);
    void (*poll)(tn_mutator *mutator);
} tn_fast_paths;

/* They are the same for every heap. */
TN_API __attribute__((const, returns_nonnull)) const tn_fast_paths *tn_gc_fast_paths(void);

/* Returns the address of a word that lasts as long as `gc`, and changes as cycles come and go. */
TN_API const uint64_t *tn_gc_quiet_mask(const tn_gc *gc);

typedef struct tn_blueprint {
    uint64_t header;
    size_t footprint_bytes; /* 0 when such objects are always allocated by the call */
} tn_blueprint;

/* Returns the constants for allocating a `type` with a tail of `count` elements. Any thread. */
TN_API tn_blueprint tn_blueprint_of(tn_gc *gc, tn_type type, size_t count);

#endif
