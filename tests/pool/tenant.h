/* Each fills what it makes on `pool`, checks that all lies in `range` and keeps its contents, and
 * destroys it. Each returns how many blocks of `size` it had, which is at most `most`. */
#ifndef TESTS_POOL_TENANT_H
#define TESTS_POOL_TENANT_H

#include <tenure/tenure.h>

#include "support/extents.h"

size_t tenant_fill_heap(tn_pool *pool, block_extent range, size_t size, size_t most);
size_t tenant_fill_zone(tn_pool *pool, block_extent range, size_t size, size_t most);
size_t tenant_fill_gc(tn_pool *pool, block_extent range, size_t size, size_t most);

#endif
