#include "os/vector.h"

#include "os/memory.h"

#include <string.h>

static void *enlarge(const tn_vector *vector, size_t size)
{
    void *items = vector->items ? tn_os_remap(vector->items, vector->mapped_bytes, size) : NULL;
    if (!items && (items = tn_os_map(size, 1)) && vector->items) { /* remapping may not move it */
        memcpy(items, vector->items, vector->mapped_bytes);
        tn_os_unmap(vector->items, vector->mapped_bytes);
    }
    return items;
}

void *tn_vector_extend(tn_vector *vector, size_t item_size, size_t count)
{
    size_t needed = (vector->count + count) * item_size;
    if (needed > vector->mapped_bytes || !vector->items) {
        size_t size = tn_round_up(tn_max(needed, 2 * vector->mapped_bytes + 1), tn_os_page_size());
        void *items = enlarge(vector, size);
        if (!items)
            return NULL;
        vector->items = items;
        vector->mapped_bytes = size;
    }
    vector->count += count;
    return (char *)vector->items + needed - count * item_size;
}

void tn_vector_destroy(tn_vector *vector)
{
    if (vector->items)
        tn_os_unmap(vector->items, vector->mapped_bytes);
    *vector = (tn_vector){0};
}
