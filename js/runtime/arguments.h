/* `arguments` objects. */
#ifndef JS_RUNTIME_ARGUMENTS_H
#define JS_RUNTIME_ARGUMENTS_H

#include "runtime/array.h"
#include "runtime/function.h"

/* A mapped index is a hole among the elements, so that reading it comes here. When something other
 * than its value is first changed, every one becomes a stored property of a sparse object, whose
 * value is ignored while it stays mapped. */
typedef struct js_mapped_arguments {
    js_object object;
    js_scope *scope;
    uint32_t count;
    bool are_stored;
    uint16_t slots[]; /* in the scope, or JS_NO_SLOT */
} js_mapped_arguments;

/* The variable that an index is mapped to, or NULL. */
JS_INLINE js_value *js_mapped_variable(js_mapped_arguments *arguments, uint32_t index)
{
    return index < arguments->count && arguments->slots[index] != JS_NO_SLOT
               ? &arguments->scope->slots[arguments->slots[index]]
               : NULL;
}

/* Both are of the running frame. `slots` are those of the parameters. */
js_object *js_new_arguments(js_runtime *rt);
js_object *js_new_mapped_arguments(js_runtime *rt, js_scope *scope, const uint16_t *slots,
                                   uint32_t slot_count);

#endif
