#include <tenure/list.h>

#include "zone/state.h"

#include <string.h>

#define FIRST_BYTES 64

tn_impl_list tn_impl_list_make(tn_allocator allocator)
{
    return (tn_impl_list){.allocator = allocator,
                          .guard = tn_scope_guard_make(tn_zone_of_allocator(allocator))};
}

/* A size that overflows is asked for as the largest there is, so that the allocator refuses it in
 * its own way. */
static size_t bytes_of(size_t count, size_t item_size)
{
    size_t size;
    return __builtin_mul_overflow(count, item_size, &size) ? SIZE_MAX : size;
}

bool tn_impl_list_grow(tn_impl_list *list, void *items_address, size_t count, size_t extra_count,
                       size_t item_size, size_t alignment)
{
    if (!list->allocator.resize)
        tn_fatal("a list has no allocator: initialize it with TN_LIST_ON");
    tn_scope_guard_check(&list->guard);
    size_t needed = extra_count > SIZE_MAX - count ? SIZE_MAX : count + extra_count;
    size_t capacity = tn_max(needed, tn_max(2 * list->capacity, FIRST_BYTES / item_size));
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = tn_resize(list->allocator, items, list->capacity * item_size,
                      bytes_of(capacity, item_size), alignment);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    list->capacity = capacity;
    return true;
}

void tn_impl_list_bad_index(size_t index, size_t count)
{
    tn_fatal("index %zu is outside a list of %zu items", index, count);
}
