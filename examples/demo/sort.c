/* The collector's job: a merge sort, run by the Scheme interpreter. */
#include "jobs.h"
#include "scheme/scheme.h"

#include <stdlib.h>

enum { NUMBER_COUNT = 60000, LIMIT_BYTES = 64 << 20 };

static const char program[] =
    "(define (random-list n state numbers)\n"
    "  (if (= n 0) numbers\n"
    "      (let ((next (remainder (* state multiplier) modulus)))\n"
    "        (random-list (- n 1) next (cons next numbers)))))\n"
    "(define (reverse-onto items tail)\n"
    "  (if (null? items) tail (reverse-onto (cdr items) (cons (car items) tail))))\n"
    "(define (merge a b merged)\n"
    "  (cond ((null? a) (reverse-onto merged b))\n"
    "        ((null? b) (reverse-onto merged a))\n"
    "        ((< (car b) (car a)) (merge a (cdr b) (cons (car b) merged)))\n"
    "        (else (merge (cdr a) b (cons (car a) merged)))))\n"
    "(define (sort items)\n"
    "  (if (null? (cdr items)) items\n"
    "      (let deal ((items items) (a '()) (b '()))\n"
    "        (if (null? items) (merge (sort a) (sort b) '())\n"
    "            (deal (cdr items) (cons (car items) b) a)))))\n"
    "(define (checksum items sum)\n"
    "  (if (null? items) sum\n"
    "      (checksum (cdr items) (remainder (+ (* sum multiplier) (car items)) modulus))))\n"
    "(display (checksum (sort (random-list count 1 '())) 0))\n";

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static uint64_t checksum_in_c(void)
{
    uint32_t *numbers = TN_MUST(tn_calloc(NUMBER_COUNT, sizeof *numbers)), random = 1;
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        numbers[i] = next_random(&random);
    qsort(numbers, NUMBER_COUNT, sizeof *numbers, ascending);
    uint64_t sum = 0;
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        sum = (sum * RANDOM_MULTIPLIER + numbers[i]) % RANDOM_MODULUS;
    tn_free(numbers);
    return sum;
}

bool sort_in_scheme(char summary[SUMMARY_BYTES])
{
    char constants[100], printed[32] = "";
    snprintf(constants, sizeof constants,
             "(define count %d)(define multiplier %d)(define modulus %d)", NUMBER_COUNT,
             RANDOM_MULTIPLIER, RANDOM_MODULUS);
    FILE *output = TN_MUST(fmemopen(printed, sizeof printed, "w"));
    scheme *vm = TN_MUST(scheme_create(LIMIT_BYTES, output));
    const struct failure *error = scheme_run(vm, constants);
    if (!error)
        error = scheme_run(vm, program);
    fclose(output);

    tn_gc_stats stats = scheme_stats(vm);
    if (error)
        snprintf(summary, SUMMARY_BYTES, "line %u: %.150s", error->line, error->message);
    else
        snprintf(summary, SUMMARY_BYTES,
                 "sorted %d numbers in Scheme, allocating %zu MiB\n"
                 "      %zu young and %zu full collections took %.0f ms, the longest %.1f ms",
                 NUMBER_COUNT, (size_t)(stats.allocated_bytes >> 20),
                 (size_t)stats.young_collections, (size_t)stats.full_collections,
                 (double)stats.pause_total_ns / 1e6, (double)stats.pause_max_ns / 1e6);
    scheme_destroy(vm);
    return strtoull(printed, NULL, 10) == checksum_in_c();
}
