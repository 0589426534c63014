/* A zone's job: the syntax trees of generated source files, one file to a phase. */
#include "jobs.h"
#include "scheme/read.h"

#include <stdio.h>

enum { FILE_COUNT = 3, FILE_BYTES = 5 << 20, DEPTH = 8, FORM_BYTES = 32 << DEPTH };

typedef struct tally {
    uint64_t node_count;
    int64_t sum; /* of the numbers */
} tally;

static char *write_expression(char *out, uint32_t *random, unsigned depth, tally *written)
{
    static const char *const operators[] = {"+", "cons", "append", "vector-ref"};
    uint32_t choice = next_random(random);
    written->node_count++;
    if (!depth || choice % 8 == 0) {
        written->sum += choice % 1000;
        return out + sprintf(out, " %u", choice % 1000);
    }
    written->node_count++;
    out += sprintf(out, " (%s", operators[choice / 8 % 4]);
    out = write_expression(out, random, depth - 1, written);
    out = write_expression(out, random, depth - 1, written);
    *out++ = ')';
    return out;
}

static const char *write_source(tn_zone *zone, uint32_t *random, tally *written)
{
    char *source = TN_MUST(tn_zone_alloc(zone, FILE_BYTES + FORM_BYTES)), *out = source;
    while (out - source < FILE_BYTES) {
        out = write_expression(out, random, DEPTH, written);
        *out++ = '\n';
    }
    *out = '\0';
    return source;
}

static void count_nodes(const datum *form, tally *found)
{
    for (; form; form = form->next) {
        found->node_count++;
        if (form->kind == DATUM_NUMBER)
            found->sum += form->number;
        else if (form->kind == DATUM_LIST)
            count_nodes(form->first, found);
    }
}

static bool parse_file(tn_zone *zone, const char *source, tally *found)
{
    struct failure failure;
    failure_init(&failure);
    if (setjmp(failure.exit))
        return false;
    reader in = reader_start(zone, &failure, source);
    datum *forms;
    for (datum **link = &forms; (*link = reader_next(&in));)
        link = &(*link)->next;
    count_nodes(forms, found);
    return true;
}

bool parse_source(char summary[SUMMARY_BYTES])
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    tally written = {0}, found = {0};
    uint32_t random = 1;
    int parsed_count = 0;
    for (int i = 0; i < FILE_COUNT; i++) {
        parsed_count += parse_file(zone, write_source(zone, &random, &written), &found);
        tn_zone_reset(zone);
    }
    tn_zone_destroy(zone);

    snprintf(summary, SUMMARY_BYTES, "parsed %d source files of %d MiB into %zu nodes",
             parsed_count, FILE_BYTES >> 20, (size_t)found.node_count);
    return found.node_count == written.node_count && found.sum == written.sum;
}
