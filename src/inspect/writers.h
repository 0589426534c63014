/* What fills each kind of file. The calls, the options and the signal all come to these. */
#ifndef TN_INSPECT_WRITERS_H
#define TN_INSPECT_WRITERS_H

#include "gc/inspection.h"
#include "inspect/output.h"

/* Collects each heap, as its last section. */
void tn_put_report(tn_output *out, bool is_json, gc_occasion occasion);

void tn_put_profile(tn_output *out);

/* These three are called within gc_inspect. */
void tn_put_snapshot(tn_output *out, tn_gc *gc);
void tn_put_why_alive(tn_output *out, tn_gc *gc, const gc_object *object);
void tn_put_retainers(tn_output *out, tn_gc *gc, const char *type_name);

#endif
