/* A survey walks the page map, and so meets every span in address order, whoever holds it. It takes
 * no lock and reads no span's memory. What only a holder can tell, such as how full a span is, the
 * holder has noted in the span's entry beforehand, under its own locks. */
#ifndef TN_POOL_SURVEY_H
#define TN_POOL_SURVEY_H

#include "pool/pagemap.h"

/* X(name, its letter in a map, its name in a report) */
#define TN_PLOT_KINDS(X)                           \
    X(SMALL, 's', "small blocks")                  \
    X(MEDIUM, 'm', "medium blocks")                \
    X(LARGE, 'l', "large blocks")                  \
    X(ZONE, 'z', "zones")                          \
    X(CHUNK_POOL, 'd', "chunk pool")               \
    X(YOUNG, 'y', "generations 0 and 1")           \
    X(OLD, 'o', "generation 2")                    \
    X(LARGE_OBJECTS, 'b', "large objects")         \
    X(PINNED, 'b', "pinned objects")               \
    X(SPARE_BLOCKS, 'd', "spare collector blocks") \
    X(CODE, 'c', "code")                           \
    X(RECORDS, 'r', "records")                     \
    X(CUSHION, 'd', "cushion")                     \
    X(RETURNED, '.', "address space")

typedef enum tn_plot_kind {
#define X(name, letter, title) TN_PLOT_##name,
    TN_PLOT_KINDS(X)
#undef X
        TN_PLOT_KIND_COUNT
} tn_plot_kind;

/* A span, or a part of one: used_bytes <= committed_bytes <= size. */
typedef struct tn_plot {
    const char *start;
    size_t size, committed_bytes, used_bytes;
    tn_plot_kind kind;
} tn_plot;

/* The entry of an arena, of a collector's block or of a chunk of code. */
typedef struct tn_noted_span {
    tn_span span;
    uint64_t note;       /* its used bytes, a tn_plot_kind, and a check that it is a note */
    uint64_t holders[3]; /* the first is a code chunk's committed bytes */
} tn_noted_span;

static inline tn_noted_span *tn_noted_span_at(const void *start)
{
    return (tn_noted_span *)tn_entry_at(start);
}

/* Its holder keeps the span meanwhile. */
void tn_survey_note(const tn_plot *plot);

/* A copy of an entry, which may have been changing. */
typedef union tn_entry {
    tn_span span;
    tn_noted_span noted;
    uint64_t words[TN_ENTRY_BYTES / sizeof(uint64_t)];
} tn_entry;

/* A page of small blocks, or a span of a zone's, comes as if it were full. */
typedef void tn_plot_visitor(void *context, tn_plot plot, const tn_entry *entry);
void tn_survey(tn_plot_visitor *visit, void *context);

#endif
