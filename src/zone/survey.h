/* Zones in a survey (pool/survey.h). No lock guards a zone, and no list knows them all, so they are
 * found through their chunks, by reads that cannot fault. */
#ifndef TN_ZONE_SURVEY_H
#define TN_ZONE_SURVEY_H

#include "base/name.h"
#include "os/reader.h"
#include "pool/survey.h"

/* Visits each chunk of a zone's span. `name` is its zone's, or NULL in the chunk pool. */
void tn_zones_survey(tn_reader *reader, tn_plot span,
                     void (*visit)(void *context, tn_plot chunk, const char *name), void *context);

#endif
