/* A shadow of one zone: the blocks and cleanups that it should hold, oldest first. */
#ifndef TESTS_ZONE_MODEL_H
#define TESTS_ZONE_MODEL_H

#include "fixture.h"

typedef struct model_entry {
    char *block; /* NULL for a cleanup, and for a block that was resized since */
    size_t size;
    uint64_t tag; /* rises with time, over all the models of a thread */
    bool is_cleanup_due;
} model_entry;

typedef struct zone_model {
    tn_zone *zone;
    bool may_fail;
    size_t count, failure_count;
    model_entry entries[512];
} zone_model;

/* Allocates, resizes or adds a cleanup. */
void zone_model_step(zone_model *model, rng *random);

/* Before the zone releases anything: checks the blocks, and starts a new order of cleanups. */
void model_prepare(const zone_model *model);

/* After it has released all but `count` entries: checks those, and which cleanups ran. */
void model_truncate(zone_model *model, size_t count);

#endif
