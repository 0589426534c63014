/* Sorts a typed array by its elements' bits, a byte at a time from the highest. It takes linear
 * time and no memory, and only swaps, so an interrupt loses no element. */
#include "builtins/typed_arrays.h"

enum { LONGEST_INSERTION_SORT = 48, DIGIT_COUNT = 256 };

typedef struct sorter {
    js_runtime *rt;
    void *bytes;
    uint64_t sign_bit;       /* or 0 for an unsigned kind */
    uint64_t magnitude_bits; /* of a float; or 0 */
} sorter;

/* An unsigned number in the elements' order, where -0 is below 0. */
JS_INLINE uint64_t key_of(const sorter *job, uint64_t bits)
{
    return bits ^ job->sign_bit ^ (bits & job->sign_bit ? job->magnitude_bits : 0);
}

JS_INLINE unsigned digit_of(const sorter *job, uint64_t bits, unsigned place)
{
    return (uint8_t)(key_of(job, bits) >> 8 * place);
}

JS_INLINE void insertion_sort(const sorter *job, unsigned shift, uint32_t start, uint32_t end)
{
    for (uint32_t done = start + 1; done < end; done++) {
        uint64_t next = js_load_bits(job->bytes, shift, done), key = key_of(job, next);
        uint32_t i = done;
        for (; i > start && key < key_of(job, js_load_bits(job->bytes, shift, i - 1)); i--)
            js_store_bits(job->bytes, shift, i, js_load_bits(job->bytes, shift, i - 1));
        js_store_bits(job->bytes, shift, i, next);
    }
}

/* Groups the range by one digit, and leaves in `ends` where each group ends. */
JS_INLINE void distribute(const sorter *job, unsigned shift, uint32_t start, uint32_t end,
                          unsigned place, uint32_t *ends)
{
    for (uint32_t i = start; i < end; i++) {
        js_poll(job->rt);
        ends[digit_of(job, js_load_bits(job->bytes, shift, i), place)]++;
    }
    uint32_t next[DIGIT_COUNT]; /* each group's first place that is not settled */
    for (unsigned digit = 0; digit < DIGIT_COUNT; digit++) {
        next[digit] = start;
        ends[digit] = start += ends[digit];
    }
    /* Each swap settles one element. What comes back waits for a later round, so that swaps do
     * not depend on one another. */
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        for (unsigned digit = 0; digit < DIGIT_COUNT; digit++) {
            for (uint32_t i = next[digit]; i < ends[digit]; i++) {
                uint64_t bits = js_load_bits(job->bytes, shift, i);
                uint32_t home = next[digit_of(job, bits, place)]++;
                js_store_bits(job->bytes, shift, i, js_load_bits(job->bytes, shift, home));
                js_store_bits(job->bytes, shift, home, bits);
                js_poll(job->rt);
            }
            is_settled &= next[digit] == ends[digit];
        }
    }
}

/* The keys in the range differ only in the bytes from `place` down. */
typedef void range_sort(const sorter *job, uint32_t start, uint32_t end, unsigned place);

JS_INLINE void sort_range(const sorter *shared, unsigned shift, range_sort *recurse, uint32_t start,
                          uint32_t end, unsigned place)
{
    const sorter job = *shared; /* a copy, which the stores cannot alias */
    if (end - start <= LONGEST_INSERTION_SORT) {
        insertion_sort(&job, shift, start, end);
        return;
    }
    js_check_stack(job.rt);
    uint32_t ends[DIGIT_COUNT] = {0};
    distribute(&job, shift, start, end, place, ends);
    for (unsigned digit = 0; place && digit < DIGIT_COUNT; start = ends[digit++])
        if (ends[digit] - start > 1)
            recurse(shared, start, ends[digit], place - 1);
}

#define RANGE_SORT(name, shift)                                                       \
    static void name(const sorter *job, uint32_t start, uint32_t end, unsigned place) \
    {                                                                                 \
        sort_range(job, shift, name, start, end, place);                              \
    }

RANGE_SORT(sort_8_bits, 0)
RANGE_SORT(sort_16_bits, 1)
RANGE_SORT(sort_32_bits, 2)
RANGE_SORT(sort_64_bits, 3)

/* Then every NaN is above infinity. */
static void make_nans_positive(const sorter *job, const js_typed_array *array)
{
    unsigned shift = js_element_shift(array->kind);
    uint64_t infinity = array->kind == JS_FLOAT32 ? 0x7f800000 : 0x7ff0000000000000;
    for (uint32_t i = 0; i < array->length; i++) {
        uint64_t magnitude = js_load_bits(job->bytes, shift, i) & job->magnitude_bits;
        if (magnitude > infinity)
            js_store_bits(job->bytes, shift, i, magnitude);
        js_poll(job->rt);
    }
}

void js_typed_sort(js_runtime *rt, js_typed_array *array)
{
    static range_sort *const sorts[] = {sort_8_bits, sort_16_bits, sort_32_bits, sort_64_bits};
    js_element_kind kind = array->kind;
    unsigned size = (unsigned)js_size_of_elements(kind, 1);
    bool is_float = kind == JS_FLOAT32 || kind == JS_FLOAT64;
    sorter job = {.rt = rt, .bytes = js_typed_bytes(rt, array)};
    if (is_float || kind == JS_INT8 || kind == JS_INT16 || kind == JS_INT32 || kind == JS_BIGINT64)
        job.sign_bit = (uint64_t)1 << (8 * size - 1);
    if (is_float) {
        job.magnitude_bits = job.sign_bit - 1;
        make_nans_positive(&job, array);
    }
    sorts[js_element_shift(kind)](&job, 0, array->length, size - 1);
}
