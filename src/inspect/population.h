/* How many objects of each class a collected heap has. */
#ifndef TN_INSPECT_POPULATION_H
#define TN_INSPECT_POPULATION_H

#include "inspect/ranking.h"

#include <tenure/gc.h>

/* Adds a heap's old objects by class, within gc_inspect or gc_glance. With a `stride` above 1, each
 * small object that it looks at stands for that many. */
void tn_rank_objects(tn_ranking *ranking, tn_gc *gc, size_t stride);

#endif
