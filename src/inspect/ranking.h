/* Counts by name, and the names with the most. Zeroed memory is an empty ranking. */
#ifndef TN_INSPECT_RANKING_H
#define TN_INSPECT_RANKING_H

#include "os/vector.h"

typedef struct tn_score {
    uint64_t count, bytes;
    uint64_t other_bytes; /* its user's to define */
} tn_score;

typedef struct tn_ranking {
    tn_catalog names;
    tn_vector scores; /* by number in `names`, from 1 */
    bool has_failed;  /* memory ran out */
} tn_ranking;

/* Returns the name's number, or 0. */
size_t tn_ranking_add(tn_ranking *ranking, const char *name, tn_score more);

static inline tn_score *tn_ranking_score(const tn_ranking *ranking, size_t number)
{
    return (tn_score *)ranking->scores.items + number;
}

static inline const char *tn_ranking_name(const tn_ranking *ranking, size_t number)
{
    return tn_catalog_at(&ranking->names, number, NULL);
}

/* Stores the numbers with the most `bytes`, largest first, and returns how many. `rest` gets the
 * sum of the others, unless it is NULL. */
size_t tn_ranking_top(const tn_ranking *ranking, size_t *numbers, size_t capacity, tn_score *rest);

void tn_ranking_destroy(tn_ranking *ranking);

/* Keeps the entries with the largest keys, largest first. Returns the new count. */
size_t tn_top_insert(tn_pair *top, size_t count, size_t capacity, tn_pair entry);

#endif
