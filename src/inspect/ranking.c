#include "inspect/ranking.h"

#include <string.h>

#define TOP_MOST_COUNT 100

size_t tn_ranking_add(tn_ranking *ranking, const char *name, tn_score more)
{
    size_t number = tn_catalog_add(&ranking->names, name, strlen(name));
    size_t missing_count = tn_excess(number + 1, ranking->scores.count);
    if (!number ||
        (missing_count && !tn_vector_extend(&ranking->scores, sizeof more, missing_count))) {
        ranking->has_failed = true;
        return 0;
    }
    tn_score *score = tn_ranking_score(ranking, number);
    *score = (tn_score){score->count + more.count, score->bytes + more.bytes,
                        score->other_bytes + more.other_bytes};
    return number;
}

size_t tn_top_insert(tn_pair *top, size_t count, size_t capacity, tn_pair entry)
{
    size_t at = count;
    for (; at && top[at - 1].key < entry.key; at--)
        if (at < capacity)
            top[at] = top[at - 1];
    if (at < capacity)
        top[at] = entry;
    return tn_min(count + 1, capacity);
}

size_t tn_ranking_top(const tn_ranking *ranking, size_t *numbers, size_t capacity, tn_score *rest)
{
    tn_pair top[TOP_MOST_COUNT];
    tn_score sum = {0};
    size_t count = 0;
    for (size_t number = 1; number < ranking->scores.count; number++) {
        const tn_score *score = tn_ranking_score(ranking, number);
        count = tn_top_insert(top, count, tn_min(capacity, TOP_MOST_COUNT),
                              (tn_pair){score->bytes, number});
        sum = (tn_score){sum.count + score->count, sum.bytes + score->bytes,
                         sum.other_bytes + score->other_bytes};
    }
    for (size_t i = 0; i < count; i++) {
        const tn_score *score = tn_ranking_score(ranking, numbers[i] = top[i].value);
        sum = (tn_score){sum.count - score->count, sum.bytes - score->bytes,
                         sum.other_bytes - score->other_bytes};
    }
    if (rest)
        *rest = sum;
    return count;
}

void tn_ranking_destroy(tn_ranking *ranking)
{
    tn_catalog_destroy(&ranking->names);
    tn_vector_destroy(&ranking->scores);
}
