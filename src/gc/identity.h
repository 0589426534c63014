/* Ids for snapshots: odd, below 2^32, unique in a snapshot and the same in the next.
 *
 * An id is part of the object's hash, which moves with it, so only the exceptions need a table.
 * Those are the objects whose id another has taken, and those born since the last snapshot in a
 * block that was in it, whose hashes may be those of dead objects at the same addresses.
 *
 * One that has taken the place of an object that moved may share its hash with that. Such a twin is
 * followed by a weak anchor, whose node has its id.
 */
#ifndef TN_GC_IDENTITY_H
#define TN_GC_IDENTITY_H

#include "gc/graph.h"

/* Fills `exceptions`, by address, for the caller to destroy. Returns false if memory runs out. */
bool gc_ids_assign(const gc_graph *graph, tn_map *exceptions);

uint32_t gc_id_of(const tn_map *exceptions, gc_object *object);

#endif
