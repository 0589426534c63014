/* Scratch areas. A scope is just a mark, held by its caller, so opening one changes nothing here,
 * unless it turns to the area's other zone or the debug checks keep a record of it (checks.h). */
#ifndef TN_ZONE_AREA_H
#define TN_ZONE_AREA_H

#include "zone/state.h"

#include <tenure/scratch.h>

struct tn_scratch {
    tn_zone_state zones[2];
    size_t side; /* which of them the innermost scope is on */

    struct tn_scope_record *innermost;
    size_t scope_depth; /* the length of that chain */
    size_t ban_depth;
    const char *ban_name; /* the outermost's */
};

/* Returns the area that the calling thread is using. */
tn_scratch *tn_area_current(void);

void tn_area_exit_thread(void);

#endif
