/* What WeakRef and FinalizationRegistry need from whoever runs jobs. Neither needs a realm. */
#ifndef JS_BUILTINS_WEAK_REF_H
#define JS_BUILTINS_WEAK_REF_H

#include "runtime/state.h"

/* ClearKeptObjects, for when a script or a job has ended. It is cheap, and never throws. */
void js_clear_kept_objects(js_runtime *rt);

/* Calls one cleanup callback whose target has died, and returns false if none is due. What the
 * callback throws, this throws. It is for when no job is waiting. */
bool js_run_cleanup(js_runtime *rt);

#endif
