#include "tenant.h"

#include <errno.h>

#include "support/pattern.h"
#include "support/require.h"

typedef struct cell {
    struct cell *next;
    char bytes[];
} cell;

static void fill(cell *fresh, block_extent range, size_t size, size_t number)
{
    REQUIRE((char *)fresh >= range.start && (char *)fresh + size <= range.start + range.size);
    REQUIRE(pattern_is_zero(fresh, size));
    pattern_fill(fresh->bytes, size - sizeof *fresh, number);
}

static void check(const cell *list, block_extent range, size_t size, size_t count)
{
    for (; list; list = list->next) {
        REQUIRE((uintptr_t)list - (uintptr_t)range.start < range.size);
        REQUIRE(pattern_holds(list->bytes, size - sizeof *list, --count));
    }
    REQUIRE(count == 0);
}

static size_t fill_manually(tn_heap *heap, tn_zone *zone, block_extent range, size_t size,
                            size_t most)
{
    cell *list = NULL;
    size_t count = 0;
    for (cell *fresh; count < most; list = fresh) {
        errno = 0;
        fresh = heap ? tn_heap_calloc(heap, 1, size) : tn_zone_calloc(zone, 1, size);
        if (!fresh)
            break;
        fill(fresh, range, size, count++);
        fresh->next = list;
    }
    REQUIRE(count == most || errno == ENOMEM);
    check(list, range, size, count);
    return count;
}

size_t tenant_fill_heap(tn_pool *pool, block_extent range, size_t size, size_t most)
{
    tn_heap *heap = tn_heap_create(&(tn_heap_options){.pool = pool});
    size_t count = heap ? fill_manually(heap, NULL, range, size, most) : 0;
    tn_heap_destroy(heap);
    return count;
}

size_t tenant_fill_zone(tn_pool *pool, block_extent range, size_t size, size_t most)
{
    tn_zone *zone = tn_zone_create(&(tn_zone_options){.pool = pool});
    size_t count = zone ? fill_manually(NULL, zone, range, size, most) : 0;
    tn_zone_destroy(zone);
    return count;
}

size_t tenant_fill_gc(tn_pool *pool, block_extent range, size_t size, size_t most)
{
    tn_gc *gc = tn_gc_create(&(tn_gc_options){.pool = pool});
    tn_type_spec spec = {.size = sizeof(cell), .refs = TN_REF(cell, next), .tail = TN_TAIL_BYTES};
    tn_type type = gc ? tn_gc_define(gc, &spec) : 0;
    tn_mutator *mutator = type ? tn_gc_attach(gc) : NULL;
    cell *list = NULL;
    size_t count = 0;
    for (cell *fresh; mutator && count < most; list = fresh) {
        if (!(fresh = tn_new_array(mutator, type, size - sizeof(cell))))
            break;
        fill(fresh, range, size, count++);
        tn_store(mutator, fresh, &fresh->next, list);
    }
    if (mutator) {
        tn_gc_compact(mutator);
        REQUIRE(tn_gc_verify(mutator));
    }
    check(list, range, size, count);
    tn_gc_destroy(gc);
    return count;
}
