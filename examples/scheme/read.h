/* The reader: text to syntax trees in a zone. It knows nothing of the collector. */
#ifndef SCHEME_READ_H
#define SCHEME_READ_H

#include "failure.h"

#include <tenure/zone.h>

typedef struct datum {
    enum { DATUM_NUMBER, DATUM_BOOLEAN, DATUM_STRING, DATUM_NAME, DATUM_DOT, DATUM_LIST } kind;
    unsigned line;
    struct datum *next; /* in the enclosing list */
    union {
        int64_t number; /* or boolean */
        const char *text;
        struct datum *first;
    };
} datum;

typedef struct reader {
    tn_zone *zone;
    struct failure *failure;
    const char *at;
    unsigned line;
} reader;

reader reader_start(tn_zone *zone, struct failure *failure, const char *source);

/* Returns the next form, valid until the zone is reset, or NULL at the end of the source. */
datum *reader_next(reader *in);

#endif
