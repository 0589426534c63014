/* From the compiler's units to code that can run.
 *
 * Numbers, strings and sites are put in the pool at once. Any other entry's word holds that
 * js_pool_entry, hidden, until its instruction first runs and replaces it with what it needs.
 */
#ifndef JS_RUNTIME_LINK_H
#define JS_RUNTIME_LINK_H

#include "runtime/function.h"

JS_INLINE bool js_is_unlinked(js_value word)
{
    return js_is_int(word);
}

/* Takes the realm, `info`, `outer` and any shape from `model`. If `owns_unit`, the unit is freed
 * with the code, or at once if this throws. */
js_code *js_link(js_runtime *rt, js_unit *unit, bool owns_unit, js_source *source,
                 const js_routine *model);

/* For a function that `outer` lists. */
js_routine *js_new_routine(js_runtime *rt, js_code *outer, const js_function_info *info);

/* What all the natives of a realm have as their code. */
js_code *js_new_native_code(js_runtime *rt, js_realm *realm);

/* A closure of `text` compiled as a direct eval in the running function. */
js_function *js_compile_direct_eval(js_runtime *rt, js_string *text, js_scope *scope,
                                    const void *enclosing);

#endif
