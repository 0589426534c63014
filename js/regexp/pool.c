#include "regexp/pool.h"

uint32_t js_regexp_pool_add(js_regexp_pool *pool, const void *bytes, size_t size)
{
    uint32_t offset = pool->size;
    size_t padded = (size + 3) & ~(size_t)3;
    if (!size)
        return offset;
    pool->bytes =
        js_regexp_reserve(pool->compiler, pool->bytes, &pool->capacity, offset + padded, 1);
    pool->size += (uint32_t)padded;
    memset(pool->bytes + offset, 0, padded);
    if (bytes)
        memcpy(pool->bytes + offset, bytes, size);
    return offset;
}

js_regexp_test js_regexp_pool_add_test(js_regexp_pool *pool, js_regexp_filter filter)
{
    for (uint32_t i = 0; i < JS_MIN(pool->test_count, JS_REGEXP_POOL_MEMORY); i++)
        if (!memcmp(&pool->tests[i].filter, &filter, sizeof filter))
            return pool->tests[i].test;

    js_regexp_test *test = &pool->last_test;
    uint32_t bit = pool->test_count % 8, entry = pool->test_count++ % JS_REGEXP_POOL_MEMORY;
    if (!bit)
        test->table = js_regexp_pool_add(pool, NULL, JS_REGEXP_SYMBOL_COUNT) &
                      (JS_REGEXP_MAX_SECTION_BYTES - 1);
    test->mask = (uint8_t)(1 << bit);
    pool->tests[entry].filter = filter;
    pool->tests[entry].test = *test;

    uint8_t *table = pool->bytes + test->table;
    for (uint32_t i = 0; i < JS_REGEXP_FILTER_WORDS; i++)
        for (uint64_t word = filter.words[i]; word; word &= word - 1)
            table[i * 64 + (uint32_t)__builtin_ctzll(word)] |= (uint8_t)(1 << bit);
    return *test;
}

uint32_t js_regexp_pool_add_wide_set(js_regexp_pool *pool, const js_regexp_set *set)
{
    uint32_t skipped = 0;
    while (skipped < set->count && set->ranges[skipped].last < JS_REGEXP_WIDE)
        skipped++;
    uint32_t count = set->count - skipped;
    uint32_t offset = js_regexp_pool_add(pool, &count, sizeof count);
    if (count) {
        js_regexp_pool_add(pool, set->ranges + skipped, count * sizeof *set->ranges);
        js_regexp_range *lowest = ((js_regexp_wide_set *)(pool->bytes + offset))->ranges;
        lowest->first = JS_MAX(lowest->first, JS_REGEXP_WIDE);
    }

    /* An earlier set of another size differs in its first word. */
    for (uint32_t i = 0; i < JS_MIN(pool->wide_set_count, JS_REGEXP_POOL_MEMORY); i++) {
        if (!memcmp(pool->bytes + pool->wide_sets[i], pool->bytes + offset, pool->size - offset)) {
            pool->size = offset;
            return pool->wide_sets[i];
        }
    }
    pool->wide_sets[pool->wide_set_count++ % JS_REGEXP_POOL_MEMORY] = offset;
    return offset;
}
